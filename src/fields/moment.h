/* What the world hands to each solver: where it runs, and the tick to run. */
#ifndef SKL_FIELDS_MOMENT_H
#define SKL_FIELDS_MOMENT_H

#include "base/jobs.h"
#include "fields/colliders.h"
#include "fields/spawns.h"
#include "fields/wind_shared.h"
#include "gpu/gpu.h"

/* Where they are simulated: on `gpu`, or if that is NULL with the others. */
typedef struct skl_engine {
    skl_gpu *gpu;
    skl_jobs *jobs;
    skirl_kernel kernel;
} skl_engine;

typedef struct skl_moment {
    uint64_t number; /* Of ticks, once this one is done. */
    double seconds;  /* Its length: a whole tick, or 0. */
    double share;    /* How far through the host's step it ends. */
    skirl_vec3 gravity;
    const skl_air *air;
    const skl_collider_table *colliders;
    skl_spawns *spawns; /* Empty as the tick begins. */
} skl_moment;

#endif
