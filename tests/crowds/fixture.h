/* Making crowds and grains and measuring them, through the public API. */
#ifndef TESTS_CROWDS_FIXTURE_H
#define TESTS_CROWDS_FIXTURE_H

#include "base/maths.h"
#include "base/vector.h"
#include "support/particles.h"

#include <stdlib.h>

#define GRAVITY 9.81

/* Its top is at height 0. */
void add_floor(skirl_world *world);
skirl_body add_crowd(skirl_world *world, const skirl_crowd_desc *desc);
skirl_body add_grains(skirl_world *world, const skirl_grains_desc *desc);

/* All the world's particles. They last until the next call. */
test_particles look(skirl_world *world);
skirl_summary summary_of(skirl_world *world, skirl_body body);

skirl_vec3 place_of(const skirl_particle *particle);
skirl_vec3 centre_of(skirl_summary summary);

/* Between the centres of any two. */
float least_distance(test_particles all);

/* Runs a scene twice, on the CPU with one thread and then three, and compares the bits. */
void assert_repeats(skirl_backend backend, void (*fill)(skirl_world *world), uint32_t ticks);

/* To a millimetre. Crowds and grains are chaotic, so that lasts only a few ticks. */
void assert_back_ends_agree(void (*fill)(skirl_world *world), uint32_t ticks);

#endif
