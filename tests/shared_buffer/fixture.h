/* A world with two fluids, or with a fluid and a body of each kind, in axes and units that are not
 * Skirl's own. */
#ifndef TESTS_SHARED_BUFFER_FIXTURE_H
#define TESTS_SHARED_BUFFER_FIXTURE_H

#include "skirl/rigid.h"
#include "support/particles.h"

#define POOL_PARTICLES 700
#define POOL_CAPACITY 1001
#define BLOB_PARTICLES 300
#define PLACES (POOL_CAPACITY + BLOB_PARTICLES)

skirl_world *foreign_world(skirl_backend backend, skirl_device *device);

typedef struct two_fluids {
    skirl_world *world;
    skirl_fluid pool, blob;
} two_fluids;

/* `device` may be NULL on the CPU. */
two_fluids two_fluids_create(skirl_backend backend, skirl_device *device);

typedef enum body_name {
    CLOTH,
    ROPE,
    SOFT,
    LIQUID,
    SAND,
    CRATE,
    VASE,
    CROWD,
    BODY_NAMES
} body_name;

/* They fall or walk apart from each other, and take fewer than PLACES. The vase can break. */
typedef struct all_bodies {
    skirl_world *world;
    skirl_body at[BODY_NAMES];
} all_bodies;

all_bodies all_bodies_create(skirl_backend backend, skirl_device *device);

/* Holds the bodies' places against a new capture. With a `rewind` they must be falling freely. */
void check_bodies(skirl_world *world, const skirl_shared_particle *particles, double rewind);

/* Holds every place of every range against a new capture, taken `rewind` seconds back. */
void check_against_capture(skirl_world *world, const skirl_shared_particle *particles,
                           double rewind);

#endif
