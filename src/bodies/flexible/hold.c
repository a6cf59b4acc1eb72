/* As a tick begins, a fixed pin takes its particle's mass away and aims it at the pin's next place.
 * hold.wgsl is its twin. */
#include "bodies/particles/free.h"

#include "bodies/flexible/hold.wgsl.h"

static void hold_pins(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    for (uint32_t number = 0; number < run.count; number++) {
        const skl_pin *pin = &at->pins[run.first + number];
        skl_body_place *place = &at->places[pin->particle];
        if (at->rests[pin->particle].holder != number + 1) {
            continue;
        }
        at->near[pin->particle].body =
            run.body | (pin->state == SKL_PIN_LOOSE ? 0 : SKL_PINNED_BIT);
        if (pin->state == SKL_PIN_FIXED) {
            skirl_vec3 lag = skl_between(pin->base, pin->offset, place->base, place->offset);
            place->inverse_mass = 0;
            at->goings[pin->particle].velocity =
                skl_add_scaled(pin->velocity, lag, 1 / work->tick->seconds);
        } else if (place->inverse_mass == 0) {
            place->inverse_mass = 1 / at->rests[pin->particle].mass;
        }
    }
}

const skl_body_pass skl_hold_pass = {"hold pins",
                                     skl_bodies_flexible_hold_wgsl,
                                     {SKL_RUNS, SKL_PINS, SKL_RESTS, SKL_WRITE(SKL_PLACES),
                                      SKL_WRITE(SKL_GOINGS), SKL_WRITE(SKL_NEAR)},
                                     hold_pins,
                                     512};
