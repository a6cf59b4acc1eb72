/* What the passes of rigid pieces share. piece_pass.wgsl is its twin. */
#ifndef SKL_BODIES_PIECE_PASS_H
#define SKL_BODIES_PIECE_PASS_H

#include "bodies/rigid/piece.h"
#include "bodies/rigid/piece_rules_shared.h"

/* A group of these has SKL_PIECE_GROUP pieces. The first is given the end of the sensors' sums, to
 * clear. */
extern const skl_body_pass skl_piece_begin_pass, skl_piece_move_pass, skl_piece_review_pass,
    skl_piece_show_pass;
/* A group of this has SKL_SEARCH_GROUP... */
extern const skl_body_pass skl_pair_search_pass;
/* ...and of these SKL_PAIR_GROUP. The solve is given whether it is the round's first, and whether
 * it may run on several threads. */
extern const skl_body_pass skl_pair_touch_pass, skl_pair_solve_pass;

/* piece_force.c, for a pair with a sensor. The impulse and torque are those on its owner, in this
 * substep. A sleeper goes on pressing as it did in its last tick awake. */
void skl_feel_pair(const skl_body_work *work, skl_pair *pair, skirl_vec3 impulse,
                   skirl_vec3 torque);
void skl_feel_sleeper(const skl_body_work *work, const skl_pair *pair);

static inline uint32_t skl_group_end(const skl_body_work *work, uint32_t group, uint32_t size) {
    return skl_min_u32((group + 1) * size, work->tick->piece_end);
}

typedef void skl_piece_visit(const skl_body_work *work, uint32_t index);

/* Each that is there. */
static inline void skl_each_piece(const skl_body_work *work, uint32_t group, uint32_t size,
                                  skl_piece_visit *visit) {
    for (uint32_t i = group * size; i < skl_group_end(work, group, size); i++) {
        if (work->at.pieces[i].state != SKL_PIECE_ABSENT) {
            visit(work, i);
        }
    }
}

/* Each that has an other, of a piece that is there. */
static inline void skl_each_pair(const skl_body_work *work, uint32_t group,
                                 skl_piece_visit *visit) {
    for (uint32_t i = group * SKL_PAIR_GROUP; i < skl_group_end(work, group, SKL_PAIR_GROUP); i++) {
        const skl_piece *piece = &work->at.pieces[i];
        uint32_t end =
            i * SKL_PAIR_SLOTS + (piece->state == SKL_PIECE_ABSENT ? 0 : piece->pair_end);
        for (uint32_t pair = i * SKL_PAIR_SLOTS; pair < end; pair++) {
            if (work->at.pairs[pair].other != SKL_NO_OTHER) {
                visit(work, pair);
            }
        }
    }
}

static inline skirl_vec3 skl_piece_centre(const skl_piece *piece) {
    return skl_add(piece->base, piece->offset);
}

/* From the frame of the whole body's mesh to the solver's. */
static inline skirl_quat skl_mesh_rotation(const skl_piece *piece) {
    return skl_quat_mul(piece->rotation, skl_quat_inverse(piece->axes));
}

/* From a whole body's centre to that of a fragment within it. */
static inline skirl_vec3 skl_fragment_lever(const skl_arrays *at, uint32_t whole,
                                            uint32_t fragment) {
    return skl_rotate(skl_mesh_rotation(&at->pieces[whole]),
                      skl_sub(at->poses[fragment].pivot, at->poses[whole].pivot));
}

/* How far a piece of that radius may come toward another in a round, beyond what is foreseen. */
static inline float skl_pair_margin(const skl_body_tick *tick, float radius) {
    return skl_min(SKL_MARGIN_SPEED * tick->round_seconds, SKL_MARGIN_SHARE * radius);
}

/* How far its spin may bring its surface out in a round. */
static inline float skl_piece_sweep(const skl_body_tick *tick, const skl_piece *piece) {
    float turn = skl_min(skl_length(piece->spin) * tick->round_seconds, 1);
    return turn * (piece->radius - piece->rounding);
}

/* A wall's normal, and how far a position is inside it. */
static inline skl_surface skl_wall_surface(const skl_body_tick *tick, uint32_t wall,
                                           skirl_vec3 base, skirl_vec3 offset) {
    const skl_tank *tank = &tick->tanks[wall / SKL_TANK_WALLS];
    uint32_t side = wall % SKL_TANK_WALLS;
    float sign = side < 3 ? 1.0F : -1.0F;
    skirl_vec3 normal = {side % 3 == 0 ? sign : 0, side == 1, side == 2 || side == 4 ? sign : 0};
    skirl_vec3 corner = skl_row_vector(side < 3 ? tank->low : tank->high);
    return (skl_surface){normal, skl_dot(normal, skl_add(skl_sub(base, corner), offset))};
}

/* How a point of the owner moved past one of the other in the last substep.
 * `other` is NULL for a solid or a wall. */
static inline skirl_vec3 skl_pair_shift(const skl_pair *pair, const skl_piece *piece,
                                        const skl_piece *other, skirl_vec3 lever,
                                        skirl_vec3 other_lever, float seconds) {
    skirl_vec3 moved = other ? other->moved : skl_scale(pair->solid_velocity, seconds);
    skirl_vec3 turned = other ? other->turned : skl_scale(pair->solid_spin, seconds);
    return skl_add(skl_sub(piece->moved, moved),
                   skl_sub(skl_cross(piece->turned, lever), skl_cross(turned, other_lever)));
}

static inline const skl_piece *skl_other_piece(const skl_arrays *at, const skl_pair *pair) {
    return pair->other & SKL_OTHER_PIECE ? &at->pieces[pair->other & SKL_OTHER_INDEX] : NULL;
}

#endif
