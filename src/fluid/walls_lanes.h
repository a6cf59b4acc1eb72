/* The twin of walls.c. Each wall meets several groups in turn, which share the cost of finding it.
 * In a lane that does not meet it, all that it adds is zero. */
#ifndef SKL_FLUID_WALLS_LANES_H
#define SKL_FLUID_WALLS_LANES_H

#include "fields/solids_lanes.h"
#include "fluid/tick_lanes.h"

typedef struct wide_wall {
    wide3 normal;
    wide gap;
    wide3 velocity;
    wide_bits is_met;
    float bulge;
} wide_wall;

SKL_WIDE wide3 wide_stop(const skl_fluid_tick *tick, const wide_wall *met, wide_meeting *state) {
    wide parting = wide3_dot(wide3_sub(state->touch.velocity, met->velocity), met->normal);
    wide least =
        wide_min(wide_div(wide_sub(wide_of(SKL_WALL_SKIN), met->gap), wide_of(tick->travel)),
                 wide_of(SKL_WALL_ESCAPE));
    wide_bits is_too_fast = bits_and(met->is_met, wide_greater(least, parting));
    if (!bits_lanes(is_too_fast)) {
        return wide3_zero();
    }
    wide change = wide_where(is_too_fast, wide_sub(least, parting));
    wide_bits is_stopped = wide_greater(change, wide_of(SKL_LEAST_STOP));
    state->was_stopped = bits_or(state->was_stopped, is_stopped);
    state->carrier = wide3_select(is_stopped, met->velocity, state->carrier);
    wide3 impulse = wide3_scale(met->normal, change);
    state->touch.velocity = wide3_add(state->touch.velocity, impulse);
    return impulse;
}

SKL_WIDE wide wide_shade(const wide_wall *met, wide_meeting *state) {
    wide far_share = wide_min(
        wide_times(1 / SKL_WALL_REACH, wide_plus(met->bulge, wide_positive(met->gap))), wide_of(1));
    wide near_share = wide_where(met->is_met, wide_rest(far_share));
    wide cube = wide_mul(wide_mul(near_share, near_share), near_share);
    wide solid = wide_mul(wide_mul(wide_times(0.5F, cube), near_share),
                          wide_plus(1, wide_times(SKL_WALL_SHAPE, far_share)));
    wide slope = wide_mul(wide_times(0.5F / SKL_WALL_REACH, cube),
                          wide_plus(4 - SKL_WALL_SHAPE, wide_times(5 * SKL_WALL_SHAPE, far_share)));
    wide known = wide_min(wide_positive(wide3_dot(state->shade, met->normal)), solid);
    wide novelty = wide_div(wide_sub(solid, known), wide_max(solid, wide_of(SKL_SWEEP_TINY)));
    state->shade = wide3_add_scaled(state->shade, met->normal, wide_sub(solid, known));
    state->touch.openness =
        wide_mul(state->touch.openness, wide_div(wide_rest(solid), wide_rest(known)));
    state->touch.lean = wide3_add_scaled(state->touch.lean, met->normal,
                                         wide_div(wide_mul(novelty, slope), wide_rest(solid)));
    return novelty;
}

SKL_WIDE wide3 wide_press(const skl_fluid_tick *tick, const wide_wall *met, wide novelty,
                          wide_meeting *state) {
    wide3 relative = wide3_sub(state->touch.velocity, met->velocity);
    wide parting = wide3_dot(relative, met->normal);
    wide ahead = wide_add(met->gap, wide_times(SKL_WALL_LOOK_AHEAD * tick->travel, parting));
    wide known = wide_positive(wide3_dot(state->depth, met->normal));
    wide depth =
        wide_where(bits_and(met->is_met, wide_greater(met->gap, wide_of(0))),
                   wide_positive(wide_sub(wide_sub(wide_of(tick->standoff), ahead), known)));
    state->depth = wide3_add_scaled(state->depth, met->normal, depth);

    wide closeness =
        wide_clamp(wide_sub(wide_of(1.5F), wide_div(met->gap, wide_of(tick->spacing))), 0, 1);
    wide3 sliding = wide3_sub_scaled(relative, met->normal, parting);
    wide force = wide_min(wide_times(tick->spring, depth), wide_of(1));
    wide3 push = wide3_scale(met->normal, force);
    wide3 arm =
        wide3_scale(met->normal,
                    wide_times(-SKL_WALL_LEVER, wide_min(met->gap, wide_of(0.5F * tick->spacing))));
    wide3 *leverage = state->touch.leverage;
    leverage[0] = wide3_add_scaled(leverage[0], push, arm.x);
    leverage[1] = wide3_add_scaled(leverage[1], push, arm.y);
    leverage[2] = wide3_add_scaled(leverage[2], push, arm.z);
    wide speed = wide_max(wide3_length(sliding), wide_of(SKL_SWEEP_TINY));
    wide fading = wide_plus(1, wide_div(speed, wide_of(tick->creep_speed)));
    wide grip = wide_div(wide_times(tick->grip, force), wide_mul(speed, fading));
    wide friction = wide_plus(tick->friction, wide_times(tick->skin_friction, speed));
    friction = wide_min(wide_add(friction, grip), wide_of(1));
    wide3 impulse =
        wide3_sub_scaled(push, sliding, wide_mul(wide_mul(friction, closeness), novelty));
    state->touch.kick = wide3_add(state->touch.kick, impulse);
    return impulse;
}

SKL_WIDE wide3 wide_meet(const skl_fluid_tick *tick, wide_wall met, bool is_first_round,
                         wide_meeting *state) {
    met.is_met = bits_and(met.is_met, wide_greater(wide_of(SKL_WALL_REACH), met.gap));
    if (!bits_lanes(met.is_met)) {
        return wide3_zero();
    }
    wide3 impulse = wide_stop(tick, &met, state);
    if (is_first_round) {
        impulse = wide3_add(impulse, wide_press(tick, &met, wide_shade(&met, state), state));
    }
    return impulse;
}

/* Groups of one block, in one round. */
typedef struct wide_round_of_walls {
    const skl_surroundings *around;
    wide_group *groups, *end;
    bool is_first;
} wide_round_of_walls;

/* A bit for each of the tank's walls, low then high along each axis, that a block may meet. */
static uint32_t tank_walls_near(const skl_fluid_tick *tick, const uint32_t block[3]) {
    const uint32_t high[] = {tick->high_walls.x, tick->high_walls.y, tick->high_walls.z};
    const int64_t reach = (int64_t)(SKL_WALL_REACH * SKL_CELL_UNITS);
    uint32_t walls = 0;
    for (uint32_t axis = 0; axis < 3 && !tick->is_open; axis++) {
        int64_t least = (int64_t)(block[axis] * SKL_PAGE_SIDE + 1) << SKL_CELL_BITS;
        int64_t most = least + ((SKL_TILE_SIDE - 2) << SKL_CELL_BITS);
        walls |= (uint32_t)(least - SKL_LOW_WALL < reach) << 2 * axis;
        walls |= (uint32_t)(high[axis] - most < reach) << (2 * axis + 1);
    }
    return walls;
}

static void wide_meet_tank(const wide_round_of_walls *round, uint32_t wall) {
    static const skirl_vec3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                         {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    const skl_fluid_tick *tick = round->around->tick;
    const uint32_t planes[] = {SKL_LOW_WALL,       tick->high_walls.x, SKL_LOW_WALL,
                               tick->high_walls.y, SKL_LOW_WALL,       tick->high_walls.z};
    float scale = (wall % 2 ? -1 : 1) / SKL_CELL_UNITS;
    for (wide_group *group = round->groups; group < round->end; group++) {
        wide_bits units = bits_sub(group->position[wall / 2], bits_of(planes[wall]));
        wide_wall met = {wide3_of(normals[wall]), wide_times(scale, wide_from_bits(units)),
                         wide3_zero(), group->meeting.takes_part};
        wide_meet(tick, met, round->is_first, &group->meeting);
    }
}

SKL_WIDE void wide_react(int64_t sums[SKL_REACTION_SUMS], wide3 lever, wide3 impulse) {
    wide size = wide_add(wide_add(wide_abs(impulse.x), wide_abs(impulse.y)), wide_abs(impulse.z));
    if (!bits_lanes(wide_greater(size, wide_of(0)))) {
        return;
    }
    wide3 turning = wide3_cross(lever, impulse);
    const wide parts[] = {impulse.x, impulse.y, impulse.z, turning.x, turning.y, turning.z};
    for (uint32_t i = 0; i < SKL_REACTION_SUMS; i++) {
        float units[SKL_LANES];
        wide_store(units, wide_times(SKL_REACTION_UNITS, parts[i]));
        for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
            sums[i] -= (int64_t)units[lane];
        }
    }
}

SKL_WIDE wide3 wide_offset_of(const skl_fluid_tick *tick, wide3 place) {
    return wide3_add_scaled(wide3_of(tick->corner_error), place, wide_of(tick->cell_size));
}

/* The lanes for which skl_next_leaf would skip the leaf. */
SKL_WIDE wide_bits wide_is_apart(const skl_fluid_tick *tick, const skl_vec4 *leaf, wide3 offset) {
    wide3 centre = wide3_add(wide3_of(tick->corner), offset);
    wide side = wide_of(SKL_WALL_REACH * tick->cell_size);
    wide3 min = wide3_sub(centre, (wide3){side, side, side});
    wide3 max = wide3_add(centre, (wide3){side, side, side});
    wide_bits x =
        bits_or(wide_greater(min.x, wide_of(leaf[1].x)), wide_greater(wide_of(leaf[0].x), max.x));
    wide_bits y =
        bits_or(wide_greater(min.y, wide_of(leaf[1].y)), wide_greater(wide_of(leaf[0].y), max.y));
    wide_bits z =
        bits_or(wide_greater(min.z, wide_of(leaf[1].z)), wide_greater(wide_of(leaf[0].z), max.z));
    return bits_or(bits_or(x, y), z);
}

static void wide_meet_collider(const wide_round_of_walls *round, const skl_vec4 *leaf) {
    const skl_surroundings *around = round->around;
    const skl_fluid_tick *tick = around->tick;
    const skl_vec4 *solid = skl_leaf_solid(around->colliders, leaf);
    skl_posed_solid posed = skl_pose_solid(solid, tick->corner, around->substep.share);
    float bulge = skl_bulge_of(solid, tick->cell_size);
    uint32_t sensor = (uint32_t)solid[SKL_SOLID_CENTRE_ERROR].w;
    for (wide_group *group = round->groups; group < round->end; group++) {
        wide3 offset = wide_offset_of(tick, group->place);
        wide_bits is_near =
            bits_without(group->meeting.takes_part, wide_is_apart(tick, leaf, offset));
        if (!bits_lanes(is_near)) {
            continue;
        }
        wide_nearness found = wide_solid_near(&posed, offset, bits_lanes(is_near));
        wide_wall met = {found.normal, wide_div(found.gap, wide_of(tick->cell_size)),
                         wide3_scale(found.velocity, wide_of(1 / tick->top_speed)), is_near, bulge};
        wide3 impulse = wide_meet(tick, met, round->is_first, &group->meeting);
        if (sensor > 0) {
            wide_react(around->tally->reactions[sensor - 1],
                       wide3_scale(found.lever, wide_of(1 / tick->cell_size)), impulse);
        }
    }
}

/* Holds the box that each of the particles would search by itself. */
static skl_box wide_reach_of(const wide_round_of_walls *round) {
    const skl_fluid_tick *tick = round->around->tick;
    wide3 low = round->groups->place;
    wide3 high = low;
    for (const wide_group *group = round->groups + 1; group < round->end; group++) {
        wide3 place = group->place;
        low = (wide3){wide_min(low.x, place.x), wide_min(low.y, place.y), wide_min(low.z, place.z)};
        high = (wide3){wide_max(high.x, place.x), wide_max(high.y, place.y),
                       wide_max(high.z, place.z)};
    }
    low = wide3_add(wide3_of(tick->corner), wide_offset_of(tick, low));
    high = wide3_add(wide3_of(tick->corner), wide_offset_of(tick, high));
    skl_box box = {wide3_lane(&low, 0), wide3_lane(&high, 0)};
    for (uint32_t lane = 1; lane < SKL_LANES; lane++) {
        box = skl_box_union(box, (skl_box){wide3_lane(&low, lane), wide3_lane(&high, lane)});
    }
    float side = SKL_WALL_REACH * tick->cell_size;
    return (skl_box){skl_sub(box.min, (skirl_vec3){side, side, side}),
                     skl_add(box.max, (skirl_vec3){side, side, side})};
}

static void wide_meet_colliders(const wide_round_of_walls *round) {
    const skl_surroundings *around = round->around;
    skl_box box = wide_reach_of(round);
    uint32_t node = around->nodes.first;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(around->colliders, &node, around->nodes.end, box.min, box.max))) {
        wide_meet_collider(round, leaf);
    }
}

/* False if no particle needs another round. */
SKL_WIDE bool wide_begin_round(const wide_round_of_walls *round) {
    wide_bits any = bits_of(0);
    for (wide_group *group = round->groups; group < round->end; group++) {
        any = bits_or(any, group->meeting.was_stopped);
        group->meeting.takes_part = group->meeting.was_stopped;
        group->meeting.was_stopped = bits_of(0);
    }
    return bits_lanes(any) != 0;
}

SKL_WIDE void wide_begin_meeting(wide_group *group, wide3 velocity) {
    const wide3 zero = wide3_zero();
    group->meeting = (wide_meeting){{velocity, zero, {zero, zero, zero}, wide_of(1), zero},
                                    zero,
                                    zero,
                                    zero,
                                    group->is_live,
                                    group->is_live};
}

/* Few particles are near a body, and each has a wall of its own, so they go one by one. */
static void wide_meet_guests(const skl_surroundings *around, wide_group *group) {
    wide_meeting *all = &group->meeting;
    uint32_t position[3][SKL_LANES];
    for (int axis = 0; axis < 3; axis++) {
        bits_store(position[axis], group->position[axis]);
    }
    uint32_t live = bits_lanes(group->is_live);
    for (uint32_t lane = 0; lane < SKL_LANES; lane++) {
        const uint32_t *marks =
            skl_marks_of(around->berth, position[0][lane], position[1][lane], position[2][lane]);
        if (!(marks[SKL_PIECE_MARK] | marks[SKL_FACE_MARK]) || !(live >> lane & 1)) {
            continue;
        }
        skl_meeting own = {.touch = {wide3_lane(&all->touch.velocity, lane), .openness = 1}};
        skl_meet_guests(around, marks, group->ids[lane], wide3_lane(&group->place, lane), &own);
        wide3_set_lane(&all->touch.velocity, lane, own.touch.velocity);
        wide3_set_lane(&all->touch.kick, lane, own.touch.kick);
        for (int axis = 0; axis < 3; axis++) {
            wide3_set_lane(&all->touch.leverage[axis], lane, own.touch.leverage[axis]);
        }
        wide_set_lane(&all->touch.openness, lane, own.touch.openness);
        wide3_set_lane(&all->touch.lean, lane, own.touch.lean);
        wide3_set_lane(&all->shade, lane, own.shade);
        wide3_set_lane(&all->depth, lane, own.depth);
    }
}

/* Completes the meeting that each group has begun. */
static void wide_touch_walls(const skl_surroundings *around, uint32_t tank_walls,
                             wide_group *groups, wide_group *end) {
    wide_round_of_walls round = {around, groups, end};
    for (wide_group *group = groups; around->berth && group < end; group++) {
        wide_meet_guests(around, group);
    }
    for (uint32_t number = 0; number < SKL_WALL_ROUNDS; number++) {
        if (!wide_begin_round(&round)) {
            return;
        }
        round.is_first = number == 0;
        for (uint32_t wall = 0; tank_walls >> wall != 0; wall++) {
            if (tank_walls >> wall & 1) {
                wide_meet_tank(&round, wall);
            }
        }
        if (around->nodes.end > 0) {
            wide_meet_colliders(&round);
        }
    }
    for (wide_group *group = groups; group < end; group++) {
        wide_meeting *state = &group->meeting;
        state->touch.velocity =
            wide3_select(state->was_stopped, state->carrier, state->touch.velocity);
    }
}

#endif
