/* In each substep, after the links: a hand steers what it holds toward its place. Both the speed
 * that it asks for and the impulse that it gives are bounded. pull.wgsl is its twin. */
#include "bodies/grabs/grabs.h"
#include "bodies/rigid/piece.h"

#include "bodies/grabs/pull.wgsl.h"

/* The velocity that it wants of a point whose offset has been taken off. It closes in no faster
 * than half its strength can stop. */
static skirl_vec3 wanted(const skl_body_work *work, const skl_hand *hand, skirl_vec3 point) {
    const skl_body_tick *tick = work->tick;
    skirl_vec3 place =
        skl_add_scaled(hand->position, hand->velocity, work->turn.share * tick->seconds);
    skirl_vec3 lag = skl_sub(place, point);
    float distance = skl_max(skl_length(lag), SKL_LEAST_LENGTH);
    float rate = skl_min(1 / skl_max(SKL_GRAB_SECONDS, tick->substep_seconds),
                         sqrtf(hand->strength / distance));
    return skl_at_most(skl_add_scaled(hand->velocity, lag, rate), hand->top_speed);
}

static void pull_piece(const skl_body_work *work, const skl_hand *hand, const skl_grasp *grasp,
                       float most) {
    skl_piece *piece = &work->at.pieces[grasp->piece];
    if (piece->state == SKL_PIECE_ABSENT) {
        return;
    }
    piece->state = SKL_PIECE_AWAKE;
    piece->still_seconds = piece->calm_seconds = 0;
    piece->spin =
        skl_scale(piece->spin, 1 / (1 + SKL_GRAB_STEADYING * work->tick->substep_seconds));
    skirl_vec3 lever = skl_rotate(piece->rotation, grasp->point);
    skirl_vec3 point =
        skl_between(piece->base, skl_add(piece->offset, lever), grasp->fingers[0].offset, SKL_ZERO);
    skirl_vec3 change = skl_sub(wanted(work, hand, point), skl_piece_velocity_at(piece, lever));
    float give = skl_piece_give(piece, lever, skl_normalize(change, SKL_UP));
    skirl_vec3 impulse = skl_at_most(skl_scale(change, 1 / give), most);
    piece->velocity = skl_add_scaled(piece->velocity, impulse, piece->inverse_mass);
    piece->spin = skl_add(piece->spin, skl_piece_turn(piece, skl_cross(lever, impulse)));
}

static void pull(const skl_body_work *work, uint32_t group) {
    (void)group;
    const skl_arrays *at = &work->at;
    const skl_hand *hand = &at->hands[work->turn.given.x];
    const skl_grasp *grasp = &at->grasps[work->turn.given.x];
    const skl_body *body = &at->bodies[grasp->body];
    if (grasp->kind == SKL_NO_BODY || grasp->kind != body->kind || grasp->seed != body->seed) {
        return;
    }
    float most = hand->strength * grasp->share * work->tick->substep_seconds;
    if (grasp->kind == SKL_RIGID) {
        pull_piece(work, hand, grasp, most);
        return;
    }
    at->states[grasp->body].is_stirred = 1;
    for (const skl_finger *finger = grasp->fingers; finger < grasp->fingers + SKL_FINGERS;
         finger++) {
        if (finger->particle != SKL_NO_PARTICLE) {
            const skl_body_place *place = &at->places[finger->particle];
            skirl_vec3 *velocity = &at->goings[finger->particle].velocity;
            skirl_vec3 point = skl_between(place->base, place->offset, finger->offset, SKL_ZERO);
            skirl_vec3 change = skl_sub(wanted(work, hand, point), *velocity);
            *velocity = skl_add(*velocity, skl_at_most(change, most * place->inverse_mass));
        }
    }
}

const skl_body_pass skl_pull_pass = {"grab: pull",
                                     skl_bodies_grabs_pull_wgsl,
                                     {SKL_HANDS, SKL_GRASPS, SKL_BODIES, SKL_PLACES,
                                      SKL_WRITE(SKL_GOINGS), SKL_WRITE(SKL_STATES),
                                      SKL_WRITE(SKL_PIECES)},
                                     pull};
