/* Skirl: liquids and gases, simulated by MLS-MPM. A call takes effect in the next tick.
 *
 * Positions, sizes and velocities are in the host's space. Everything else is in SI units. */
#ifndef SKIRL_FLUID_H
#define SKIRL_FLUID_H

#include "skirl/base.h"

#define SKIRL_MAX_FLUIDS 64                 /* In one world. */
#define SKIRL_MAX_FLUID_PARTICLES 16777216U /* In one fluid. */
#define SKIRL_MAX_GRID_RESOLUTION 2000      /* Cells along one side of a boundary. */
#define SKIRL_MAX_SUBSTEPS 1024             /* In a sixtieth of a second. */
#define SKIRL_MAX_TAPS 16                   /* Of one fluid. */
#define SKIRL_MAX_PUSHES 16                 /* That act on one fluid at once. */

typedef enum skirl_fluid_type { SKIRL_FLUID_LIQUID, SKIRL_FLUID_GAS } skirl_fluid_type;

typedef enum skirl_boundary {
    SKIRL_BOUNDARY_TANK, /* Six walls hold the fluid. */
    SKIRL_BOUNDARY_OPEN  /* Only colliders do. What leaves is removed, and counted. */
} skirl_boundary;

typedef struct skirl_fluid_desc {
    size_t size;
    skirl_fluid_type type; /* LIQUID */

    /* It starts as exactly so many particles, which fill the shape round the colliders that exist.
     * With none it starts empty, and its particles are as large as if max_particles filled it. */
    uint32_t particle_count; /* 10000 */
    uint32_t max_particles;  /* With those that inflows pour. 0: particle_count */
    skirl_primitive shape;   /* Any but a plane. BOX */
    skirl_vec3 position;     /* {0, 0, 0} */
    skirl_quat rotation;     /* None */
    skirl_vec3 scale;        /* The full size. {1, 1, 1} */
    skirl_vec3 velocity;     /* {0, 0, 0} */

    /* In place of the shape: particle_count of each, which are copied. */
    const skirl_vec3 *positions;  /* NULL */
    const skirl_vec3 *velocities; /* Added to `velocity`. NULL */
    float spacing;                /* Between particles at rest. Needed with `positions`. 0 */

    /* If both corners are zero, a tank is the fluid's own footprint and floor with room above, and
     * an open boundary has room all round. */
    skirl_boundary boundary; /* TANK */
    skirl_vec3 boundary_min; /* {0, 0, 0} */
    skirl_vec3 boundary_max; /* {0, 0, 0} */

    float viscosity;    /* Pa·s. Honey is about 10. -1: 0.01 for a liquid, 0.00002 for a gas */
    float rest_density; /* kg/m³. A gas rises below air's 1.2. 0: 1000, or 0.9 for a gas */
    float bulk_modulus; /* Pa. Stiffer costs more substeps. 0: from its depth and its fall */
    uint32_t grid_resolution; /* Cells along the boundary's longest side. 0: 8 particles a cell */
    /* In a sixtieth of a second. A fluid that would need more is softened, and that is counted. */
    uint32_t max_substeps; /* 128 */

    /* Scales the spray, foam and bubbles that a breaking liquid throws. 0 to 10. 1 */
    float whitewater;
    float turbulence; /* Of a gas: eddies finer than its own, as a share of its speed. 0.5 */
    float lifetime;   /* Of a gas: seconds until a particle has faded away, up to 600. 0: never */
} skirl_fluid_desc;
SKIRL_DEFAULTS(skirl_fluid)

/* This allocates and may compile pipelines, so create fluids while loading. `fluid` may be NULL. */
SKIRL_API skirl_result skirl_fluid_create(skirl_world *world, const skirl_fluid_desc *desc,
                                          skirl_fluid *fluid);

/* Its taps go with it. */
SKIRL_API skirl_result skirl_fluid_destroy(skirl_world *world, skirl_fluid fluid);

/* What a fluid's settings came to, and what has happened to it. Counts are since it was created.
 * On the GPU, those from `particles` on arrive a few frames late. */
typedef struct skirl_fluid_stats {
    size_t size; /* Set this to sizeof before the call. */
    skirl_vec3 boundary_min;
    skirl_vec3 boundary_max;
    float cell_size;     /* In the host's units. */
    float spacing;       /* Likewise, between particles at rest. */
    float particle_mass; /* kg */
    float bulk_modulus;  /* Pa, after any softening. */
    float viscosity;     /* Pa·s, likewise. */
    float top_speed;     /* Along each axis in the last tick, in the host's units. */
    uint32_t max_particles;
    uint32_t substeps; /* In the last tick. */
    uint64_t total_substeps;
    uint64_t softened_ticks; /* Those that would have needed more than max_substeps. */
    uint64_t bytes;          /* Its particles and its grid. */

    /* spawned = particles + dropped + drained + escaped + faded + lost */
    uint64_t particles;
    uint64_t spawned;
    uint64_t dropped; /* Not poured, because it had max_particles. */
    uint64_t drained;
    uint64_t escaped; /* Through an open boundary. */
    uint64_t faded;   /* At the end of a gas's lifetime. */
    uint64_t lost;    /* Alive when their device was lost. */

    uint32_t wet_blocks;     /* Of 4³ cells, with a particle in them. The cost follows these. */
    uint64_t clamps;         /* Times that a particle was slowed to the top speed. */
    uint64_t saturations;    /* Times that a block was so crowded that its sums could overflow. */
    uint64_t grid_overflows; /* Times that the grid was full, and stray drops flew without it. */

    skirl_fluid_type type;
} skirl_fluid_stats;

SKIRL_API skirl_result skirl_fluid_get_stats(skirl_world *world, skirl_fluid fluid,
                                             skirl_fluid_stats *stats);

/* Checks a desc with no world, as far as that can be done, in Skirl's own axes and units. `stats`
 * gets what its settings would come to under that gravity, at 60 ticks a second with no taps or
 * colliders; its softened_ticks is 1 if it would be softened. Either output may be NULL. */
SKIRL_API skirl_result skirl_fluid_check(const skirl_fluid_desc *desc, skirl_vec3 gravity,
                                         skirl_fluid_stats *stats, skirl_error *error);

/* Taps */

typedef enum skirl_tap_type {
    /* Pours a stream with the outline that the shape has when seen along `velocity`. */
    SKIRL_TAP_INFLOW,
    /* Removes what enters the shape. */
    SKIRL_TAP_DRAIN
} skirl_tap_type;

typedef struct skirl_tap_desc {
    size_t size;
    skirl_tap_type type;   /* INFLOW */
    skirl_primitive shape; /* BOX */
    skirl_vec3 position;   /* {0, 0, 0} */
    skirl_quat rotation;   /* None */
    skirl_vec3 scale;      /* The full size. {1, 1, 1} */
    skirl_vec3 velocity;   /* Of an inflow's stream. The rotation does not turn it. {0, -1, 0} */
    bool is_open;          /* true */
} skirl_tap_desc;
SKIRL_DEFAULTS(skirl_tap)

/* `tap` may be NULL. */
SKIRL_API skirl_result skirl_tap_create(skirl_world *world, skirl_fluid fluid,
                                        const skirl_tap_desc *desc, skirl_tap *tap);

/* Moves, aims, opens or shuts it. */
SKIRL_API skirl_result skirl_tap_set(skirl_world *world, skirl_tap tap, const skirl_tap_desc *desc);
SKIRL_API skirl_result skirl_tap_destroy(skirl_world *world, skirl_tap tap);

/* Pushes */

/* A change of velocity within a ball: all of it out to half the radius, and none at the edge. */
typedef struct skirl_push_desc {
    size_t size;
    skirl_vec3 position; /* {0, 0, 0} */
    float radius;        /* 1 */
    skirl_vec3 velocity; /* Shoves. {0, 0, 0} */
    float outward;       /* A speed away from the centre, as of a blast. Negative pulls. 0 */
    skirl_vec3 spin;     /* Stirs: radians a second about this axis. {0, 0, 0} */
    float duration;      /* Seconds over which the change is spread, up to 60. 0: one tick */
} skirl_push_desc;
SKIRL_DEFAULTS(skirl_push)

SKIRL_API skirl_result skirl_fluid_push(skirl_world *world, skirl_fluid fluid,
                                        const skirl_push_desc *desc);

#endif
