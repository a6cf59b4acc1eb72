/* What the spawn queue holds, on both back ends. See spawns.h. */
#ifndef SKL_FIELDS_SPAWN_SHARED_H
#define SKL_FIELDS_SPAWN_SHARED_H

#include "base/vector.h"

#define SKL_MAX_SPAWN_RUNS 512U
#define SKL_SPAWN_CHUNKS 256U /* The most workgroups that count one run's spawns on the GPU... */
#define SKL_SPAWN_SUMS 1024U  /* ...and the room for their sums. */

/* A particle of an effect, as it is at the end of the tick. */
typedef struct skl_spawn {
    skirl_vec3 position; /* From its instance. */
    float lifetime;      /* Seconds at most: its effect's own may be shorter. */
    skirl_vec3 velocity;
    uint32_t id;
} skl_spawn;

#define SKL_MAX_BURSTS 4352U

/* Where every part of an effect gives one burst. */
typedef struct skl_burst {
    skirl_vec3 position; /* From its instance. */
    float scale; /* Of its particles' shape and speeds, and their sizes if the intake asks. */
    skirl_vec3 velocity; /* They inherit the share of it that their effect says. */
    uint32_t id;
    skirl_vec3 facing; /* A unit vector, to which the effect's +Y is turned. */
    uint32_t padding;
} skl_burst;

typedef struct skl_spawn_count {
    uint32_t queued;
    uint32_t dropped; /* For want of room in the run. */
} skl_spawn_count;

#endif
