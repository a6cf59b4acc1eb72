/* A tank's walls and the colliders act on particles, not on nodes. So a wall stands exactly where
 * it is put, holds however thin it is, and knows the impulse that it gives.
 *
 * A spring holds a particle half a spacing away, and carries the pressure. A stop behind it keeps
 * the particle from ever crossing. Each wall gives only what earlier ones have not, so two that
 * coincide act as one. */
#include "fluid/tick.h"

/* The change of velocity that keeps the particle out. */
static skirl_vec3 stop(const skl_fluid_tick *tick, const skl_wall *met, skl_meeting *state) {
    float parting = skl_dot(skl_sub(state->touch.velocity, met->velocity), met->normal);
    float least = skl_min((SKL_WALL_SKIN - met->gap) / tick->travel, SKL_WALL_ESCAPE);
    float change = skl_max(least - parting, 0);
    if (change > SKL_LEAST_STOP) {
        state->was_stopped = true;
        state->carrier = met->velocity;
    }
    skirl_vec3 impulse = skl_scale(met->normal, change);
    state->touch.velocity = skl_add(state->touch.velocity, impulse);
    return impulse;
}

/* Takes the wall out of the particle's surroundings, and returns how much of it is new. The curve
 * is within 0.004 of the tail of a quintic B-spline, which is what a transfer to the grid and back
 * makes of a point. */
static float shade(const skl_wall *met, skl_meeting *state) {
    float far_share = skl_min((skl_max(met->gap, 0) + met->bulge) * (1 / SKL_WALL_REACH), 1);
    float near_share = 1 - far_share;
    float cube = near_share * near_share * near_share;
    float solid = 0.5F * cube * near_share * (1 + SKL_WALL_SHAPE * far_share);
    float slope =
        (0.5F / SKL_WALL_REACH) * cube * (4 - SKL_WALL_SHAPE + 5 * SKL_WALL_SHAPE * far_share);
    float known = skl_clamp(skl_dot(state->shade, met->normal), 0, solid);
    float novelty = (solid - known) / skl_max(solid, SKL_SWEEP_TINY);
    state->shade = skl_add_scaled(state->shade, met->normal, solid - known);
    state->touch.openness *= (1 - solid) / (1 - known);
    state->touch.lean =
        skl_add_scaled(state->touch.lean, met->normal, novelty * slope / (1 - solid));
    return novelty;
}

/* A spring must push the grid as if at the wall. If it pushed at the particle, the layer along a
 * wall would need no pressure, and would slide down it. */
static skirl_vec3 press(const skl_fluid_tick *tick, const skl_wall *met, float novelty,
                        skl_meeting *state) {
    skirl_vec3 relative = skl_sub(state->touch.velocity, met->velocity);
    float parting = skl_dot(relative, met->normal);
    float ahead = met->gap + SKL_WALL_LOOK_AHEAD * tick->travel * parting;
    float known = skl_max(skl_dot(state->depth, met->normal), 0);
    float depth = met->gap > 0 ? skl_max(tick->standoff - ahead - known, 0) : 0;
    state->depth = skl_add_scaled(state->depth, met->normal, depth);

    float closeness = skl_clamp(1.5F - met->gap / tick->spacing, 0, 1);
    skirl_vec3 sliding = skl_add_scaled(relative, met->normal, -parting);
    float force = skl_min(depth * tick->spring, 1);
    skirl_vec3 push = skl_scale(met->normal, force);
    skirl_vec3 arm =
        skl_scale(met->normal, -SKL_WALL_LEVER * skl_min(met->gap, 0.5F * tick->spacing));
    skirl_vec3 *leverage = state->touch.leverage;
    leverage[0] = skl_add_scaled(leverage[0], push, arm.x);
    leverage[1] = skl_add_scaled(leverage[1], push, arm.y);
    leverage[2] = skl_add_scaled(leverage[2], push, arm.z);
    float speed = skl_max(skl_length(sliding), SKL_SWEEP_TINY);
    float grip = tick->grip * force / (speed * (1 + speed / tick->creep_speed));
    float friction = skl_min(tick->friction + tick->skin_friction * speed + grip, 1);
    skirl_vec3 impulse = skl_add_scaled(push, sliding, -(friction * closeness * novelty));
    state->touch.kick = skl_add(state->touch.kick, impulse);
    return impulse;
}

skirl_vec3 skl_meet_wall(const skl_fluid_tick *tick, const skl_wall *met, skl_meeting *state) {
    if (met->gap >= SKL_WALL_REACH) {
        return (skirl_vec3){0, 0, 0};
    }
    skirl_vec3 impulse = stop(tick, met, state);
    if (state->is_first_round) {
        impulse = skl_add(impulse, press(tick, met, shade(met, state), state));
    }
    return impulse;
}

static void meet_tank(const skl_fluid_tick *tick, const skl_fluid_particle *particle,
                      skl_meeting *state) {
    const uint32_t place[] = {particle->x, particle->y, particle->z};
    const uint32_t high[] = {tick->high_walls.x, tick->high_walls.y, tick->high_walls.z};
    static const skirl_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int axis = 0; axis < 3; axis++) {
        float above = (float)(int32_t)(place[axis] - SKL_LOW_WALL) * (1 / SKL_CELL_UNITS);
        float below = (float)(int32_t)(high[axis] - place[axis]) * (1 / SKL_CELL_UNITS);
        skl_meet_wall(tick, &(skl_wall){axes[axis], above}, state);
        skl_meet_wall(tick, &(skl_wall){skl_scale(axes[axis], -1), below}, state);
    }
}

static void react(int64_t sums[SKL_REACTION_SUMS], skirl_vec3 lever, skirl_vec3 impulse) {
    skirl_vec3 turning = skl_cross(lever, impulse);
    const float parts[] = {impulse.x, impulse.y, impulse.z, turning.x, turning.y, turning.z};
    for (uint32_t i = 0; i < SKL_REACTION_SUMS; i++) {
        sums[i] -= (int64_t)(parts[i] * SKL_REACTION_UNITS);
    }
}

/* A wall that curves away shades as a flat one would from further off: by its mean curvature, as
 * felt from where its particles are, times the variance of the transfers. */
float skl_bulge_of(const skl_vec4 *solid, float cell_size) {
    float curvature = skl_solid_curvature(solid) * cell_size;
    return 0.5F * curvature / (1 + 0.5F * curvature);
}

static void meet_colliders(const skl_surroundings *around, skirl_vec3 place, skl_meeting *state) {
    const skl_fluid_tick *tick = around->tick;
    skirl_vec3 offset = skl_add_scaled(tick->corner_error, place, tick->cell_size);
    skirl_vec3 centre = skl_add(tick->corner, offset);
    float side = SKL_WALL_REACH * tick->cell_size;
    skl_box box = {skl_sub(centre, (skirl_vec3){side, side, side}),
                   skl_add(centre, (skirl_vec3){side, side, side})};
    uint32_t node = around->nodes.first;
    const skl_vec4 *leaf = NULL;
    while ((leaf = skl_next_leaf(around->colliders, &node, around->nodes.end, box.min, box.max))) {
        const skl_vec4 *solid = skl_leaf_solid(around->colliders, leaf);
        skl_nearness found = skl_solid_near(solid, tick->corner, offset, around->substep.share);
        skl_wall met = {found.normal, found.gap / tick->cell_size,
                        skl_scale(found.velocity, 1 / tick->top_speed),
                        skl_bulge_of(solid, tick->cell_size)};
        skirl_vec3 impulse = skl_meet_wall(tick, &met, state);
        uint32_t sensor = (uint32_t)solid[SKL_SOLID_CENTRE_ERROR].w;
        if (sensor > 0) {
            react(around->tally->reactions[sensor - 1], skl_scale(found.lever, 1 / tick->cell_size),
                  impulse);
        }
    }
}

/* In a sharp corner one wall's stop can aim the particle at another, so the stops go round again.
 * A particle that they cannot settle rides with the last. */
skl_touch skl_touch_walls(const skl_surroundings *around, uint32_t id,
                          const skl_fluid_particle *particle, skirl_vec3 velocity) {
    skl_meeting state = {.touch = {.velocity = velocity, .openness = 1}, .was_stopped = true};
    if (around->berth) {
        skl_meet_guests(around, skl_marks_of(around->berth, particle->x, particle->y, particle->z),
                        id, skl_particle_cells(particle), &state);
    }
    for (uint32_t round = 0; round < SKL_WALL_ROUNDS && state.was_stopped; round++) {
        state.is_first_round = round == 0;
        state.was_stopped = false;
        if (!around->tick->is_open) {
            meet_tank(around->tick, particle, &state);
        }
        if (around->nodes.end > 0) {
            meet_colliders(around, skl_particle_cells(particle), &state);
        }
    }
    if (state.was_stopped) {
        state.touch.velocity = state.carrier;
    }
    return state.touch;
}

skl_node_span skl_nodes_near_block(const skl_fluid_tick *tick, const skl_vec4 *colliders,
                                   const uint32_t block[3]) {
    skirl_vec3 tile = {(float)block[0], (float)block[1], (float)block[2]};
    skirl_vec3 low = skl_add_scaled(tick->corner, tile, SKL_PAGE_SIDE * tick->cell_size);
    const skirl_vec3 cell = {tick->cell_size, tick->cell_size, tick->cell_size};
    skl_box box = {skl_add_scaled(low, cell, 1 - SKL_WALL_REACH),
                   skl_add_scaled(low, cell, SKL_TILE_SIDE - 1 + SKL_WALL_REACH)};
    return skl_nodes_within(colliders, box);
}
