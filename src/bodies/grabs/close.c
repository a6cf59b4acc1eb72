/* A hand closes on the nearest free particle or piece. Ties go to the lowest index, and particles
 * come before pieces. close.wgsl is its twin. */
#include "bodies/grabs/grabs.h"
#include "bodies/rigid/piece.h"

#include "bodies/grabs/close.wgsl.h"

typedef struct nearest {
    float gap;
    uint32_t item; /* A particle, a piece with SKL_PIECE_ITEM, or SKL_NO_PARTICLE. */
} nearest;

static bool may_take(const skl_hand *hand, uint32_t body) {
    return hand->body == SKL_ANY_BODY || hand->body == body;
}

static void consider(nearest *best, float gap, uint32_t item) {
    if (gap < best->gap) {
        *best = (nearest){gap, item};
    }
}

static bool is_loose(const skl_arrays *at, uint32_t particle) {
    return at->shown[particle].radius > 0 &&
           at->bodies[at->rests[particle].body].kind <= SKL_GRAINS &&
           at->places[particle].inverse_mass > 0;
}

static uint32_t find_nearest(const skl_body_work *work, const skl_hand *hand) {
    const skl_arrays *at = &work->at;
    nearest best = {hand->reach, SKL_NO_PARTICLE};
    for (uint32_t i = 0; i < work->turn.given.y; i++) {
        if (is_loose(at, i) && may_take(hand, at->rests[i].body)) {
            float distance = skl_length(skl_sub(at->shown[i].position, hand->position));
            consider(&best, distance - at->shown[i].radius, i);
        }
    }
    for (uint32_t i = 0; i < work->tick->piece_end; i++) {
        const skl_piece *piece = &at->pieces[i];
        if (piece->state != SKL_PIECE_ABSENT && piece->inverse_mass > 0 &&
            may_take(hand, piece->body)) {
            float gap = skl_near_piece(at, piece, hand->position, SKL_ZERO).gap;
            consider(&best, gap, SKL_PIECE_ITEM | i);
        }
    }
    return best.item;
}

static void take_piece(const skl_arrays *at, const skl_hand *hand, uint32_t index,
                       skl_grasp *grasp) {
    const skl_piece *piece = &at->pieces[index];
    skl_nearness near = skl_near_piece(at, piece, hand->position, SKL_ZERO);
    skirl_vec3 offset = skl_scale(near.normal, -skl_max(near.gap, 0));
    grasp->body = piece->body;
    grasp->piece = index;
    grasp->point = skl_rotate(skl_quat_inverse(piece->rotation), skl_add(near.lever, offset));
    grasp->share = piece->mass;
    grasp->fingers[0].offset = offset;
}

static void take_particles(const skl_arrays *at, const skl_hand *hand, uint32_t middle,
                           skl_grasp *grasp) {
    grasp->body = at->rests[middle].body;
    const skl_body *body = &at->bodies[grasp->body];
    uint32_t first = body->first[SKL_PER_PARTICLE];
    uint32_t count = 0;
    for (uint32_t finger = 0; finger < SKL_FINGERS; finger++) {
        nearest best = {hand->radius, SKL_NO_PARTICLE};
        for (uint32_t i = first + finger; i < first + body->count[SKL_PER_PARTICLE];
             i += SKL_FINGERS) {
            if (is_loose(at, i)) {
                skirl_vec3 span = skl_sub(at->shown[i].position, at->shown[middle].position);
                consider(&best, skl_length(span), i);
            }
        }
        grasp->fingers[finger] = (skl_finger){SKL_ZERO, best.item};
        if (best.item != SKL_NO_PARTICLE) {
            grasp->fingers[finger].offset = skl_sub(at->shown[best.item].position, hand->position);
            count++;
        }
    }
    grasp->share = body->kind == SKL_GRAINS ? at->rests[middle].mass : body->mass / (float)count;
}

static void close_hand(const skl_body_work *work, uint32_t group) {
    (void)group;
    const skl_arrays *at = &work->at;
    const skl_hand *hand = &at->hands[work->turn.given.x];
    skl_grasp *grasp = &at->grasps[work->turn.given.x];
    uint32_t item = find_nearest(work, hand);
    if (item != SKL_NO_PARTICLE) {
        (item & SKL_PIECE_ITEM ? take_piece : take_particles)(at, hand, item & ~SKL_PIECE_ITEM,
                                                              grasp);
        grasp->kind = at->bodies[grasp->body].kind;
        grasp->seed = at->bodies[grasp->body].seed;
    }
}

const skl_body_pass skl_close_pass = {"grab: close",
                                      skl_bodies_grabs_close_wgsl,
                                      {SKL_HANDS, SKL_BODIES, SKL_RESTS, SKL_SHOWN, SKL_PLACES,
                                       SKL_PIECES, SKL_HULLS, SKL_WRITE(SKL_GRASPS)},
                                      close_hand};
