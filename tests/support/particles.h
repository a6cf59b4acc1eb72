/* Playing effects and looking at their particles, through the public API. */
#ifndef TESTS_SUPPORT_PARTICLES_H
#define TESTS_SUPPORT_PARTICLES_H

#include "support/support.h"

#include <math.h>

#define TEST_NO_TURN ((skirl_quat){0, 0, 0, 1})
#define TEST_TICK (1.0 / 60)

/* One burst of particles that stand still and live for ten seconds. */
skirl_particles_desc test_burst(uint32_t count);

skirl_effect test_define(skirl_world *world, const skirl_particles_desc *desc);
skirl_instance test_play(skirl_world *world, skirl_effect effect, skirl_vec3 position);
skirl_instance test_start(skirl_world *world, const skirl_particles_desc *desc,
                          skirl_vec3 position);
skirl_collider test_box(skirl_world *world, skirl_vec3 position, skirl_vec3 size);
void test_ticks(skirl_world *world, uint32_t ticks);

/* Each of these waits for the GPU first. */
skirl_stats test_stats(skirl_world *world);
skirl_summary test_summary(skirl_world *world, skirl_selection selection);
uint64_t test_hash(skirl_world *world);

typedef struct test_particles {
    skirl_particle *at; /* Pool by pool, oldest first. */
    uint32_t count;
} test_particles;

/* The caller frees `at`. A zero handle takes every effect. */
test_particles test_capture(skirl_world *world, skirl_effect effect);

#endif
