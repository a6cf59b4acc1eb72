/* Making fluids and measuring them, through the public API. */
#ifndef TESTS_FLUID_FIXTURE_H
#define TESTS_FLUID_FIXTURE_H

#include "support/particles.h"

#define GRAVITY 9.81
#define PI 3.14159265358979323846
#define SMALL_COUNT 2000U

/* A box of water with no whitewater, from the origin to `size`. */
skirl_fluid_desc water_box(skirl_vec3 size, uint32_t count);

/* The same, with an open boundary that reaches so far from the origin along each axis. */
skirl_fluid_desc open_water(skirl_vec3 size, uint32_t count, float reach);

skirl_world *weightless_world(skirl_backend backend);
skirl_fluid add_fluid(skirl_world *world, const skirl_fluid_desc *desc);
void run_for(skirl_world *world, double seconds);

/* Each of these waits for the GPU first. */
skirl_fluid_stats stats_of(skirl_world *world, skirl_fluid fluid);
skirl_summary summary_of(skirl_world *world, skirl_fluid fluid);

/* By id. The caller frees `at`. */
test_particles particles_of(skirl_world *world, skirl_fluid fluid);
skirl_vec3 mean_velocity(skirl_world *world, skirl_fluid fluid);

/* Fails unless every particle is there, and within the boundary. */
void assert_contained(skirl_world *world, skirl_fluid fluid, uint32_t count);

/* The sites of a lattice from the origin, along x first. The caller frees them. */
skirl_vec3 *lattice_of(uint32_t across, uint32_t up, uint32_t deep, float spacing);

#endif
