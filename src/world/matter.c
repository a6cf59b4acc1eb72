/* A tick of the bodies and the fluids. The world runs each substep, so that they can meet between
 * them. */
#include "bodies/wet/wet.h"
#include "world/world.h"

typedef struct matter_tick {
    skl_fluid_outline *fluids[SKIRL_MAX_FLUIDS];
    uint32_t fluid_substeps[SKIRL_MAX_FLUIDS];
    uint32_t fluid_count;
    uint32_t body_substeps;
    uint32_t exchanges; /* Each count of substeps is a multiple of it. */
} matter_tick;

skirl_result skl_world_refit_matter(skirl_world *world) {
    if (!skl_fluids_outline(world->fluids, 0)) {
        return SKIRL_OK;
    }
    SKL_TRY(skl_bodies_prepare_to_meet(world->bodies));
    return skl_fluids_make_room(world->fluids, skl_bodies_room(world->bodies));
}

static uint32_t round_up(uint32_t count, uint32_t multiple) {
    return skl_divide_up(count, multiple) * multiple;
}

/* They meet after every substep of the busiest fluid, or after every second one, whichever costs
 * the bodies less. */
static uint32_t exchanges_for(uint32_t of_fluid, uint32_t of_bodies) {
    uint32_t half = skl_divide_up(of_fluid, 2);
    return round_up(of_bodies, half) <= round_up(of_bodies, of_fluid) ? half : of_fluid;
}

/* Returns the most substeps that any needs. */
static uint32_t plan_fluids(skirl_world *world, const skl_moment *moment, matter_tick *tick) {
    uint32_t most = 0;
    skl_fluid_outline *fluid = NULL;
    skl_bodies_clear_tanks(world->bodies);
    while ((fluid = skl_fluids_outline(world->fluids, tick->fluid_count))) {
        if (fluid->boundary == SKIRL_BOUNDARY_TANK && fluid->type == SKIRL_FLUID_LIQUID) {
            skl_bodies_add_tank(world->bodies, fluid->corner, fluid->walls);
        }
        most = skl_max_u32(most, skl_fluid_plan_tick(fluid, moment));
        tick->fluids[tick->fluid_count++] = fluid;
    }
    return most;
}

static void run_fluids(const matter_tick *tick, uint32_t exchange) {
    for (uint32_t i = 0; i < tick->fluid_count; i++) {
        uint32_t count = tick->fluid_substeps[i] / tick->exchanges;
        for (uint32_t number = exchange * count; number < (exchange + 1) * count; number++) {
            skl_fluid_substep(tick->fluids[i], number);
        }
    }
}

static void run_bodies(skl_bodies *bodies, const matter_tick *tick, uint32_t exchange) {
    uint32_t count = tick->body_substeps / tick->exchanges;
    for (uint32_t number = exchange * count; number < (exchange + 1) * count; number++) {
        skl_bodies_substep(bodies, number);
    }
}

static void meet_each(skl_bodies *bodies, const matter_tick *tick,
                      void (*meet)(skl_bodies *bodies, skl_shore shore)) {
    for (uint32_t i = 0; i < tick->fluid_count; i++) {
        meet(bodies, skl_fluid_shore(tick->fluids[i]));
    }
}

static void run_together(skl_bodies *bodies, const matter_tick *tick) {
    meet_each(bodies, tick, skl_bodies_enter_fluid);
    for (uint32_t exchange = 0; exchange < tick->exchanges; exchange++) {
        run_fluids(tick, exchange);
        meet_each(bodies, tick, skl_bodies_feel_fluid);
        run_bodies(bodies, tick, exchange);
        meet_each(bodies, tick, skl_bodies_answer_fluid);
    }
}

void skl_world_run_matter(skirl_world *world, const skl_moment *moment) {
    if (moment->seconds == 0) {
        return;
    }
    skl_bodies *bodies = world->bodies;
    skl_bodies_tick_grabs(bodies, moment);
    matter_tick tick = {.body_substeps = skl_bodies_substeps(bodies)};
    uint32_t most = plan_fluids(world, moment, &tick);
    bool they_meet = most > 0 && skl_bodies_meet_fluids(bodies);
    tick.exchanges = they_meet ? exchanges_for(most, tick.body_substeps) : 1;
    tick.body_substeps = round_up(tick.body_substeps, tick.exchanges);
    for (uint32_t i = 0; i < tick.fluid_count; i++) {
        tick.fluid_substeps[i] = skl_fluid_begin_tick(tick.fluids[i], moment, tick.exchanges);
        if (they_meet) {
            skl_fluid_open_berth(tick.fluids[i], skl_bodies_anchor(bodies), tick.exchanges);
        }
    }
    if (!they_meet) {
        run_fluids(&tick, 0);
    }
    if (tick.body_substeps == 0) {
        return;
    }
    skl_bodies_begin_tick(bodies, moment, tick.body_substeps, they_meet);
    if (they_meet) {
        run_together(bodies, &tick);
    } else {
        run_bodies(bodies, &tick, 0);
    }
    skl_bodies_end_tick(bodies, moment);
}
