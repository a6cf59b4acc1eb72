/* A world with two fluids, in axes and units that are not Skirl's own. */
#ifndef TESTS_SHARED_BUFFER_FIXTURE_H
#define TESTS_SHARED_BUFFER_FIXTURE_H

#include "support/particles.h"

#define POOL_PARTICLES 700
#define POOL_CAPACITY 1001
#define BLOB_PARTICLES 300
#define PLACES (POOL_CAPACITY + BLOB_PARTICLES)

typedef struct two_fluids {
    skirl_world *world;
    skirl_fluid pool, blob;
} two_fluids;

/* `device` may be NULL on the CPU. */
two_fluids two_fluids_create(skirl_backend backend, skirl_device *device);

/* Holds every place of every range against a new capture, taken `rewind` seconds back. */
void check_against_capture(skirl_world *world, const skirl_shared_particle *particles,
                           double rewind);

#endif
