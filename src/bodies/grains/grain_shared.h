/* Liquid and sand. density.c and grain_sand.c have the reasoning. */
#ifndef SKL_BODIES_GRAIN_SHARED_H
#define SKL_BODIES_GRAIN_SHARED_H

#include "base/vector.h"

typedef struct skl_grain_law {
    float reach;     /* Of a liquid's kernel, or of sand's search. */
    float stiffness; /* The square of its speed of sound. */
    float viscosity; /* The rate at which a particle takes on its neighbours' velocity, in 1/s. */
    float cohesion;  /* The most that one neighbour pulls, in m/s². */
    float friction;  /* Between two grains of sand. */
    uint32_t padding_0;
    uint32_t padding_1;
    uint32_t padding_2;
} skl_grain_law;

#define SKL_LIQUID_NEIGHBOURS 59U

/* What a liquid's particle knows of those round it. */
typedef struct skl_neighbours {
    skirl_vec3 push; /* Of the walls, as a change of velocity. */
    float load;      /* Its pressure over its density at rest. */
    uint32_t count;
    uint32_t items[SKL_LIQUID_NEIGHBOURS];
} skl_neighbours;

#define SKL_LIQUID_REACH 2.0F   /* Spacings. */
#define SKL_LIQUID_COURANT 0.8F /* Spacings that sound goes in a substep, at most. */

/* A particle's share of the density at its own place, such that a cubic lattice has 1. */
#define SKL_LIQUID_PEAK 0.40410F
#define SKL_LIQUID_UNITS 1048576.0F /* In 1, for sums. */
#define SKL_LIQUID_MOST_STRAIN 0.3F
#define SKL_LIQUID_REPULSION 0.05F /* Of its stiffness. It keeps particles from pairing up. */

/* The stiffest mode of a lattice, over one particle's stiffness. */
#define SKL_LIQUID_CAUTION 2.4F

/* Lengths in reaches. */
#define SKL_LIQUID_SEARCH 1.5F
#define SKL_LIQUID_LISTED 1.08F     /* Those that will come so near before the next search. */
#define SKL_LIQUID_WALL_DEPTH 0.04F /* Puts the first layer half a spacing from a wall. */
#define SKL_LIQUID_CORE 0.42F       /* Nearer neighbours repel, and further ones attract. */

#define SKL_LIQUID_NARROWING 0.9F /* Of the search, while its list would overflow. */
#define SKL_LIQUID_SEARCHES 6U

#define SKL_SAND_GRIPS 15U

typedef struct skl_grip {
    skirl_vec3 shear; /* Since the two grains met, over the length of a substep. */
    uint32_t item;
} skl_grip;

/* The nearest that a grain of sand may meet before the next search. */
typedef struct skl_grips {
    skl_grip on[SKL_SAND_GRIPS];
    uint32_t count;
    uint32_t padding_0;
    uint32_t padding_1;
    uint32_t padding_2;
} skl_grips;

#define SKL_SAND_REACH 2.0F /* Spacings. */

/* Lengths in reaches. */
#define SKL_SAND_SMALLEST 0.235F /* A grain's radius. */
#define SKL_SAND_LARGEST 0.2725F
#define SKL_SAND_MARGIN 0.1F /* A gap that may close before the next search. */

/* The shares of an overlap, and of a shear, that one contact moves a grain by in a substep. With
 * more, the stiffest mode of a dense packing would grow. */
#define SKL_SAND_FIRMNESS 0.11F
#define SKL_SAND_GRIP 0.05F

#define SKL_SAND_ROLLING 0.3F /* Of its friction. */

#endif
