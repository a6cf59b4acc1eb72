/* What describes one tick of the bodies, and one pass within it, to either back end. */
#ifndef SKL_BODIES_TICK_SHARED_H
#define SKL_BODIES_TICK_SHARED_H

#include "bodies/body_shared.h"
#include "bodies/grid/grid_shared.h"
#include "fields/wind_shared.h"

#define SKL_GROUP 256U /* Threads in a workgroup, and particles in a run. */
#define SKL_TANKS 64U
#define SKL_BLASTS 16U

/* Its floor and sides hold what is inside it. */
typedef struct skl_tank {
    skl_vec4 low;
    skl_vec4 high;
} skl_tank;

#define SKL_ANY_BODY 0xFFFFFFFFU

typedef struct skl_blast {
    skirl_vec3 centre;
    float radius;
    skirl_vec3 velocity;
    float outward;
    uint32_t body;
    uint32_t padding_0;
    uint32_t padding_1;
    uint32_t padding_2;
} skl_blast;

/* All is in the solver's frame, but for the air and the colliders. A place is at
 * anchor + base + (anchor_error + offset) in theirs. */
typedef struct skl_body_tick {
    skl_air air;
    skl_grid_plan grid;
    skl_tank tanks[SKL_TANKS];
    skl_blast blasts[SKL_BLASTS];
    skirl_vec3 anchor; /* On the lattice. */
    float seconds;
    skirl_vec3 anchor_error;
    float substep_seconds;
    skirl_vec3 gravity;
    float round_seconds; /* From one search for contacts to the next. */
    uint32_t number;     /* It wraps. */
    uint32_t substeps;
    uint32_t tank_count;
    uint32_t blast_count;
    uint32_t wakes_all; /* Gravity has changed, or something has come, gone or jumped. */
    uint32_t piece_end; /* No piece has this index or a later one. */
    uint32_t body_end;
    float eddy_seconds; /* The time, wrapped. */
} skl_body_tick;

typedef struct skl_body_turn {
    uint32_t first; /* A workgroup's number is this plus its id. */
    uint32_t substep;
    float share; /* Of the tick, as the substep begins. */
    uint32_t padding;
    skl_uvec4 given; /* Whatever the pass wants. */
} skl_body_turn;

/* An entry of the work list: some particles of one body, or one of its patches. */
typedef struct skl_run {
    uint32_t body;
    uint32_t first; /* Among the world's particles or patches. */
    uint32_t count;
    uint32_t padding;
} skl_run;

/* Counts of what was clamped or left out. They wrap. */
#define SKL_COUNT_CLAMPS 0U   /* Of a speed to SKL_TOP_SPEED. */
#define SKL_COUNT_CONTACTS 1U /* That a full list had no room for. */
#define SKL_COUNT_PAIRS 2U    /* Likewise, of pieces. */
#define SKL_COUNT_EVENTS 3U
#define SKL_COUNT_TEARS 4U
#define SKL_COUNT_FORCES 8U /* From here on they are no counts, but the sums of piece_force.c. */
#define SKL_BODY_COUNTS 3080U

#endif
