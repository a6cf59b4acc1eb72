/* Pins on pieces. A joint keeps the particle at its point of the piece. Light particles cannot
 * carry a heavy piece in one iteration, so a span also keeps that point within reach of the pin
 * that it hangs from. hang.wgsl is its twin. */
#include "bodies/particles/free.h"
#include "bodies/rigid/piece.h"

#include "bodies/flexible/hang.wgsl.h"

/* A pin's point, where it will be as the substep ends. */
typedef struct hold {
    skirl_vec3 base, offset;
    skirl_vec3 lever;
    const skl_piece *piece; /* NULL for a fixed pin. */
    float sharers;          /* 0 if it does not give way. */
} hold;

static bool is_on_piece(const skl_arrays *at, const skl_pin *pin) {
    return pin->state == SKL_PIN_PIECE && at->pieces[pin->piece].state != SKL_PIECE_ABSENT;
}

static hold hold_of(const skl_arrays *at, const skl_pin *pin, float seconds) {
    if (pin->state == SKL_PIN_FIXED) {
        const skl_body_place *place = &at->places[pin->particle];
        return (hold){place->base,
                      skl_add_scaled(place->offset, at->goings[pin->particle].velocity, seconds)};
    }
    const skl_piece *piece = &at->pieces[pin->piece];
    skirl_vec3 lever = skl_rotate(piece->rotation, pin->offset);
    return (hold){
        piece->base,
        skl_add_scaled(skl_add(piece->offset, lever), skl_piece_velocity_at(piece, lever), seconds),
        lever, piece, piece->state == SKL_PIECE_AWAKE ? pin->sharers : 0};
}

static float give_of(const hold *held, skirl_vec3 along) {
    return held->piece ? held->sharers * skl_piece_give(held->piece, held->lever, along) : 0;
}

/* The impulse on the pin's own piece. */
static skirl_vec3 pull_span(const skl_arrays *at, const skl_pin *pin, const skl_pin *partner,
                            hold *own, float seconds) {
    hold other = hold_of(at, partner, seconds);
    skirl_vec3 span = skl_between(own->base, own->offset, other.base, other.offset);
    skirl_vec3 along = skl_normalize(span, SKL_UP);
    float stretch = skl_length(span) - pin->reach;
    float give = give_of(own, along) + give_of(&other, along);
    if (stretch <= 0 || give == 0) {
        return SKL_ZERO;
    }
    float compliance =
        pin->break_force > 0 ? SKL_BREAKING_STRAIN * pin->reach / pin->break_force : 0;
    float pull = stretch / (give + compliance / (seconds * seconds));
    own->offset = skl_add_scaled(own->offset, along, -pull * give_of(own, along));
    if (other.piece) {
        skl_push_piece(&at->piece_sums[partner->piece], other.piece, other.lever,
                       skl_scale(along, pull / seconds));
    }
    return skl_scale(along, -pull / seconds);
}

static skirl_vec3 pull_joint(const skl_arrays *at, const skl_pin *pin, const hold *own,
                             float seconds) {
    const skl_body_place *place = &at->places[pin->particle];
    skirl_vec3 miss = skl_sub(
        skl_ahead(place, at->goings[pin->particle].velocity, own->base, seconds), own->offset);
    float give = place->inverse_mass + give_of(own, skl_normalize(miss, SKL_UP));
    skirl_vec3 impulse = skl_scale(miss, 1 / (seconds * skl_max(give, SKL_LEAST_LENGTH)));
    skl_add_to_sum(&at->sums[pin->particle], skl_scale(impulse, -place->inverse_mass));
    return impulse;
}

static void hang_pins(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    skl_body_state *state = &at->states[run.body];
    float seconds = work->tick->substep_seconds;
    for (uint32_t number = 0; number < run.count; number++) {
        const skl_pin *pin = &at->pins[run.first + number];
        const skl_pin *partner = &at->pins[run.first + pin->partner];
        if (!is_on_piece(at, pin)) {
            continue;
        }
        hold own = hold_of(at, pin, seconds);
        bool spans = partner != pin && !state->is_torn &&
                     (partner->state == SKL_PIN_FIXED || is_on_piece(at, partner));
        skirl_vec3 impulse = spans ? pull_span(at, pin, partner, &own, seconds) : SKL_ZERO;
        impulse = skl_add(impulse, pull_joint(at, pin, &own, seconds));
        skl_push_piece(&at->piece_sums[pin->piece], own.piece, own.lever, impulse);
        state->is_snapped |=
            spans && pin->break_force > 0 && skl_length(impulse) > pin->break_force * seconds;
        state->is_stirred |=
            own.piece->state == SKL_PIECE_AWAKE && own.piece->still_seconds < SKL_RESTLESS_SECONDS;
        at->piece_sums[pin->piece].is_stirred |= state->still_seconds < SKL_RESTLESS_SECONDS;
    }
}

const skl_body_pass skl_hang_pass = {"hang",
                                     skl_bodies_flexible_hang_wgsl,
                                     {SKL_RUNS, SKL_PINS, SKL_PLACES, SKL_GOINGS, SKL_PIECES,
                                      SKL_WRITE(SKL_BODY_SUMS), SKL_WRITE(SKL_PIECE_SUMS),
                                      SKL_WRITE(SKL_STATES)},
                                     hang_pins};
