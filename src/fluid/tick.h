/* The rules that a fluid's particle follows on the CPU. Each has a twin in WGSL, in the file of the
 * same name. Units are those of tick_shared.h. */
#ifndef SKL_FLUID_TICK_H
#define SKL_FLUID_TICK_H

#include "fields/berth.h"
#include "fluid/drop.h"
#include "fluid/tick_shared.h"

#include <string.h>

#define SKL_LOW_WALL (SKL_BLOCK_INSET << SKL_CELL_BITS)

/* Four sums that a thread has yet to add to a berth. */
#define SKL_PENDING_SUMS 64U
typedef struct skl_pending_sum {
    uint32_t at;
    uint32_t sums[4];
} skl_pending_sum;

/* What one thread has counted. */
typedef struct skl_fluid_tally {
    uint32_t counts[SKL_TALLIES];
    int64_t (*reactions)[SKL_REACTION_SUMS]; /* For each sensor. */
    skl_pending_sum *pending;
} skl_fluid_tally;

/* All that the particles of one block have in common in a substep. */
typedef struct skl_surroundings {
    const skl_fluid_tick *tick;
    skl_substep substep;
    bool is_gas;
    const skl_vec4 *colliders;
    skl_node_span nodes; /* Those that the block may meet. */
    bool is_starved;     /* It has no pages, so its particles fly loose. */
    skl_berth *berth;    /* NULL if it meets no bodies. */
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

typedef struct skl_wall {
    skirl_vec3 normal;
    float gap;
    skirl_vec3 velocity;
    float bulge;
} skl_wall;

typedef struct skl_meeting {
    skl_touch touch;
    skirl_vec3 shade;   /* Each wall's share of the surroundings, along its normal. */
    skirl_vec3 depth;   /* How far the springs are pressed. */
    skirl_vec3 carrier; /* The velocity of the last wall that stopped it. */
    bool is_first_round;
    bool was_stopped;
} skl_meeting;

/* Returns the impulse that the wall gives. */
skirl_vec3 skl_meet_wall(const skl_fluid_tick *tick, const skl_wall *met, skl_meeting *state);

skl_touch skl_touch_walls(const skl_surroundings *around, uint32_t id,
                          const skl_fluid_particle *particle, skirl_vec3 velocity);

float skl_bulge_of(const skl_vec4 *solid, float cell_size);

/* The colliders that a block's particles may meet before the next sort. */
skl_node_span skl_nodes_near_block(const skl_fluid_tick *tick, const skl_vec4 *colliders,
                                   const uint32_t block[3]);

/* guests.c */

/* Of the cell at a position. */
static inline const uint32_t *skl_marks_of(const skl_berth *berth, uint32_t x, uint32_t y,
                                           uint32_t z) {
    return berth->words +
           skl_marks_at(&berth->basin, x >> SKL_CELL_BITS, y >> SKL_CELL_BITS, z >> SKL_CELL_BITS);
}

/* Before any other wall, so that those have the last word. */
void skl_meet_guests(const skl_surroundings *around, const uint32_t *marks, uint32_t id,
                     skirl_vec3 place, skl_meeting *state);

/* Adds all that a thread has pending. */
void skl_settle_reactions(skl_berth *berth, skl_fluid_tally *tally);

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
