/* The rules that a fluid's particle follows on the CPU. Each has a twin in WGSL, in the file of the
 * same name. Units are those of tick_shared.h. */
#ifndef SKL_FLUID_TICK_H
#define SKL_FLUID_TICK_H

#include "fields/solids.h"
#include "fluid/drop.h"
#include "fluid/tick_shared.h"

#include <string.h>

#define SKL_LOW_WALL (SKL_BLOCK_INSET << SKL_CELL_BITS)

/* What one thread has counted. */
typedef struct skl_fluid_tally {
    uint32_t counts[SKL_TALLIES];
    int64_t (*reactions)[SKL_REACTION_SUMS]; /* For each sensor. */
} skl_fluid_tally;

/* All that the particles of one block have in common in a substep. */
typedef struct skl_surroundings {
    const skl_fluid_tick *tick;
    skl_substep substep;
    bool is_gas;
    const skl_vec4 *colliders;
    skl_node_span nodes; /* Those that the block may meet. */
    bool is_starved;     /* It has no pages, so its particles fly loose. */
    skl_drop *drops;
    skl_fluid_tally *tally;
} skl_surroundings;

/* A field of four channels round a particle: its value, and its slope along x, y and z. The first
 * three channels are velocity. The fourth is density from the grid, and mass to it. */
typedef struct skl_local_field {
    skl_vec4 value;
    skl_vec4 slopes[3];
} skl_local_field;

/* To the nearest, and to the even one of two. */
static inline int32_t skl_round_small(float value) {
    float sum = value + SKL_ROUNDER;
    uint32_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    return (int32_t)(bits - SKL_ROUNDER_BITS);
}

/* Without its flags. */
static inline skirl_vec3 skl_particle_cells(const skl_fluid_particle *particle) {
    skirl_vec3 units = {(float)(int32_t)particle->x, (float)(int32_t)particle->y,
                        (float)(int32_t)particle->z};
    return skl_scale(units, 1 / SKL_CELL_UNITS);
}

static inline skirl_vec3 skl_clamp3(skirl_vec3 v, float most) {
    return (skirl_vec3){skl_clamp(v.x, -most, most), skl_clamp(v.y, -most, most),
                        skl_clamp(v.z, -most, most)};
}

/* walls.c */

/* What the walls and colliders near a particle do to it. */
typedef struct skl_touch {
    skirl_vec3 velocity;    /* Which takes it through none of them. */
    skirl_vec3 kick;        /* Their springs and friction, which act through the grid. */
    skirl_vec3 leverage[3]; /* Slopes that move the springs' force from it to the walls. */
    float openness;         /* The share of its surroundings that is not solid. */
    skirl_vec3 lean;        /* The gradient of that share's logarithm. */
} skl_touch;

skl_touch skl_touch_walls(const skl_surroundings *around, const skl_fluid_particle *particle,
                          skirl_vec3 velocity);

float skl_bulge_of(const skl_vec4 *solid, float cell_size);

/* The colliders that a block's particles may meet before the next sort. */
skl_node_span skl_nodes_near_block(const skl_fluid_tick *tick, const skl_vec4 *colliders,
                                   const uint32_t block[3]);

/* zones.c */

skirl_vec3 skl_push_at(const skl_fluid_tick *tick, skirl_vec3 place);
bool skl_is_drained(const skl_fluid_tick *tick, skirl_vec3 place);
bool skl_is_in_jet(const skl_fluid_tick *tick, skirl_vec3 place, skirl_vec3 velocity);

/* gas.c: mixes a gas with the air round it. `cover` is its density, with the walls allowed for. */

void skl_mix_with_air(const skl_fluid_tick *tick, skirl_vec3 place, float cover,
                      skl_local_field *field);

/* particle.c */

/* Moves a particle by the field that it has gathered, and turns that into the one that it scatters.
 * False if it scatters nothing. The field of a loose particle is ignored. */
bool skl_advance_particle(const skl_surroundings *around, uint32_t id, skl_fluid_particle *particle,
                          skl_local_field *field);

/* A newborn, from its drop. */
skl_fluid_particle skl_particle_from_drop(const skl_fluid_tick *tick, const skl_drop *drop);

#endif
