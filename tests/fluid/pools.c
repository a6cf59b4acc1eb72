/* Water at rest and water that sloshes, against hydrostatics and linear theory. */
#include "fluid/fixture.h"

#include <stdlib.h>

#define WATER_DENSITY 1000.0
#define MOST_GAUGES 3

/* Twice the mean height: the depth of an even pool. */
static double level_of(skirl_world *world, skirl_fluid water) {
    return 2 * summary_of(world, water).centre[1];
}

/* The worst error of gauges at even depths, at least two cells apart. A particle's own pressure has
 * ripples finer than a cell, which exert no force, so a gauge weighs those round it by a tent. */
static double pressure_error(skirl_world *world, skirl_fluid water, double depth) {
    test_particles all = particles_of(world, water);
    int gauges = (int)fmin(depth / (2 * stats_of(world, water).cell_size), MOST_GAUGES);
    double found[MOST_GAUGES] = {0};
    double expected[MOST_GAUGES] = {0};
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        for (int gauge = 0; gauge < gauges; gauge++) {
            double weight = fmax(1 - fabs(at->position[1] / depth * gauges - (gauge + 0.5)), 0);
            found[gauge] += weight * at->pressure;
            expected[gauge] += weight * WATER_DENSITY * GRAVITY * (depth - at->position[1]);
        }
    }
    free(all.at);
    double worst = 0;
    for (int gauge = 0; gauge < gauges; gauge++) {
        worst = fmax(worst, fabs(found[gauge] / expected[gauge] - 1));
    }
    return worst;
}

static void check_pool(skirl_backend backend, skirl_vec3 size, uint32_t count, double seconds) {
    skirl_world *world = test_world(backend);
    skirl_fluid_desc desc = water_box(size, count);
    skirl_fluid water = add_fluid(world, &desc);
    double drift = 0;
    for (int part = 0; part < 10; part++) {
        run_for(world, seconds / 10);
        drift = fmax(drift, fabs(level_of(world, water) / size.y - 1));
    }
    double unrest = summary_of(world, water).rms_speed / sqrt(GRAVITY * size.y);
    double error = pressure_error(world, water, level_of(world, water));
    print_message("level %.2f%%, speed %.3f%% of a wave's, pressure %.1f%%\n", 100 * drift,
                  100 * unrest, 100 * error);
    assert_near(drift, 0, 0.02);
    assert_near(unrest, 0, 0.005);
    assert_near(error, 0, 0.05);
    assert_contained(world, water, count);
    skirl_fluid_stats stats = stats_of(world, water);
    assert_int_equal(stats.clamps + stats.softened_ticks + stats.saturations, 0);
    assert_near(stats.particle_mass * (double)count / (size.x * size.y * size.z), WATER_DENSITY,
                0.01);
    skirl_world_destroy(world);
}

static void a_pool_keeps_its_level_and_goes_quiet(void **state) {
    bool has_time = test_is_long() || test_backend(state) == SKIRL_BACKEND_CPU;
    check_pool(test_backend(state), (skirl_vec3){1, 1, 1}, SMALL_COUNT, has_time ? 60 : 4);
    if (test_is_long() && test_backend(state) == SKIRL_BACKEND_CPU) {
        check_pool(SKIRL_BACKEND_CPU, (skirl_vec3){1, 1, 1}, 10000, 60);
    }
}

static void a_glass_works_with_defaults(void **state) {
    check_pool(test_backend(state), (skirl_vec3){0.07F, 0.1F, 0.07F},
               test_is_long() ? 10000 : SMALL_COUNT, test_is_long() ? 3 : 1);
}

static void a_basin_works_with_defaults(void **state) {
    check_pool(test_backend(state), (skirl_vec3){50, 10, 50}, test_is_long() ? 10000 : SMALL_COUNT,
               test_is_long() ? 60 : 5);
}

/* A tilt of gravity sets it off. The period is between the first and the third time that its
 * centre then passes the middle. */
static void sloshing_has_the_period_of_linear_theory(void **state) {
    const skirl_vec3 size = {2, 1, 0.5F};
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = water_box(size, test_is_long() ? 16000 : SMALL_COUNT);
    skirl_fluid water = add_fluid(world, &desc);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){1, (float)-GRAVITY, 0}));
    run_for(world, 0.4);
    assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, (float)-GRAVITY, 0}));
    double crossings[3] = {0};
    uint32_t count = 0;
    double before = 1;
    for (int tick = 1; count < 3 && tick < 300; tick++) {
        test_ticks(world, 1);
        double offset = summary_of(world, water).centre[0] - size.x / 2;
        if (offset * before < 0) {
            crossings[count++] = (tick - offset / (offset - before)) * TEST_TICK;
        }
        before = offset;
    }
    double wavenumber = PI / size.x;
    double theory = 2 * PI / sqrt(GRAVITY * wavenumber * tanh(wavenumber * size.y));
    print_message("period %.3f s against %.3f\n", crossings[2] - crossings[0], theory);
    assert_near((crossings[2] - crossings[0]) / theory, 1, 0.05);
    skirl_world_destroy(world);
}

/* The tank is narrow, so that its sloshing is soon over. */
static void water_keeps_its_volume_through_a_splash(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = water_box((skirl_vec3){0.3F, 2, 0.4F}, SMALL_COUNT);
    desc.boundary_max = (skirl_vec3){0.6F, 3, 0.6F};
    skirl_fluid water = add_fluid(world, &desc);
    run_for(world, test_is_long() ? 20 : 5);
    assert_near(level_of(world, water) / (0.24 / 0.36), 1, 0.03);
    assert_contained(world, water, SMALL_COUNT);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_pool_keeps_its_level_and_goes_quiet),
        TEST_SLOW_ON_GPU(a_glass_works_with_defaults),
        TEST_SLOW_ON_GPU(a_basin_works_with_defaults),
        TEST_SLOW_ON_GPU(sloshing_has_the_period_of_linear_theory),
        TEST_SLOW_ON_GPU(water_keeps_its_volume_through_a_splash),
    };
    return TEST_RUN(tests);
}
