/* Small rules that many passes share. place.wgsl is its twin. */
#ifndef SKL_BODIES_PLACE_H
#define SKL_BODIES_PLACE_H

#include "bodies/pass.h"
#include "fields/solids.h"

#define SKL_ZERO ((skirl_vec3){0, 0, 0})
#define SKL_UP ((skirl_vec3){0, 1, 0})

static inline float skl_to_lattice(float length) {
    return floorf(length * SKL_LATTICE_STEPS + 0.5F) * (1 / SKL_LATTICE_STEPS);
}

/* The part of an offset that belongs in its base. */
static inline skirl_vec3 skl_lattice_part(skirl_vec3 offset) {
    return (skirl_vec3){skl_to_lattice(offset.x), skl_to_lattice(offset.y),
                        skl_to_lattice(offset.z)};
}

static inline void skl_split_on_lattice(skl_point point, skirl_vec3 *base, skirl_vec3 *offset) {
    *base = skl_lattice_part(skl_point_to_vec3(point));
    *offset = skl_point_offset(point, (skl_point){base->x, base->y, base->z});
}

/* The length is above 0. */
static inline skirl_vec3 skl_at_most(skirl_vec3 vector, float length) {
    return skl_scale(vector, length / skl_max(skl_length(vector), length));
}

/* a - b */
static inline skirl_vec3 skl_between(skirl_vec3 base_a, skirl_vec3 offset_a, skirl_vec3 base_b,
                                     skirl_vec3 offset_b) {
    return skl_add(skl_sub(base_a, base_b), skl_sub(offset_a, offset_b));
}

/* How near a place is to a collider's solid, as the substep begins. */
static inline skl_nearness skl_near_solid(const skl_body_work *work, const skl_vec4 *solid,
                                          skirl_vec3 base, skirl_vec3 offset) {
    return skl_solid_near(solid, skl_add(work->tick->anchor, base),
                          skl_add(work->tick->anchor_error, offset), work->turn.share);
}

/* The box round a position, in the frame of the colliders' tree. */
static inline skl_box skl_tree_box(const skl_body_tick *tick, skirl_vec3 position, float reach) {
    skirl_vec3 centre = skl_add(skl_add(tick->anchor, tick->anchor_error), position);
    skirl_vec3 half = {reach, reach, reach};
    return (skl_box){skl_sub(centre, half), skl_add(centre, half)};
}

static inline bool skl_tank_holds(const skl_tank *tank, skirl_vec3 position) {
    return skl_least(skl_sub(position, skl_row_vector(tank->low))) >= 0 &&
           skl_least(skl_sub(skl_row_vector(tank->high), position)) >= 0;
}

/* The seconds for which forces act in a substep. A body's first has half, as in a leapfrog, so that
 * it falls exactly as far as it should with any number of substeps. */
static inline float skl_kick_seconds(const skl_body_tick *tick, const skl_body *body,
                                     uint32_t substep) {
    return tick->substep_seconds * (substep == 0 && body->first_tick == tick->number ? 0.5F : 1);
}

/* Sliding friction, static friction and restitution, of two rows. */
static inline skirl_vec3 skl_pair_material(skl_vec4 a, skl_vec4 b) {
    return (skirl_vec3){sqrtf(a.x * b.x), sqrtf(a.y * b.y), skl_max(a.z, b.z)};
}

/* Coulomb's friction: the share of its slip that a push along the normal takes. */
static inline float skl_held_share(skl_vec4 a, skl_vec4 b, skirl_vec3 slip, float push) {
    skirl_vec3 grip = skl_pair_material(a, b);
    float speed = skl_length(slip);
    return speed <= grip.y * push ? 1 : grip.x * push / speed;
}

/* The change of velocity that the tick's blasts give a body's particle or piece. */
static inline skirl_vec3 skl_blast_at(const skl_body_tick *tick, uint32_t body,
                                      skirl_vec3 position) {
    skirl_vec3 change = SKL_ZERO;
    for (const skl_blast *blast = tick->blasts; blast < tick->blasts + tick->blast_count; blast++) {
        if (blast->body == SKL_ANY_BODY || blast->body == body) {
            skirl_vec3 away = skl_sub(position, blast->centre);
            float share = skl_clamp(2 - 2 * skl_length(away) / blast->radius, 0, 1);
            skirl_vec3 full =
                skl_add_scaled(blast->velocity, skl_normalize(away, SKL_UP), blast->outward);
            change = skl_add_scaled(change, full, share);
        }
    }
    return change;
}

static inline uint32_t skl_to_units(float speed) {
    float kept = skl_clamp(speed, -SKL_TOP_SPEED, SKL_TOP_SPEED);
    return (uint32_t)(int32_t)(kept * SKL_SUM_UNITS + (kept < 0 ? -0.5F : 0.5F));
}

static inline skirl_vec3 skl_from_units(uint32_t x, uint32_t y, uint32_t z) {
    skirl_vec3 units = {(float)(int32_t)x, (float)(int32_t)y, (float)(int32_t)z};
    return skl_scale(units, 1 / SKL_SUM_UNITS);
}

static inline void skl_add_units(uint32_t sums[3], skirl_vec3 change) {
    sums[0] += skl_to_units(change.x);
    sums[1] += skl_to_units(change.y);
    sums[2] += skl_to_units(change.z);
}

/* Adds to a word that other tasks may be adding to, or raises it. They are slow, and for what is
 * rare. */
void skl_add_count(skl_atomic *count, uint32_t amount);
void skl_raise_count(skl_atomic *count, uint32_t least);

#endif
