/* Settings and states that make other solvers explode, leak or overflow. */
#include "fluid/fixture.h"

#include <stdlib.h>
#include <string.h>

static void count_softening_notes(skirl_log_level level, const char *message, void *user) {
    *(int *)user += level == SKIRL_LOG_NOTE && strstr(message, "softened") != NULL;
}

static const struct setting {
    const char *name;
    float tick_rate, bulk_modulus, viscosity;
    uint32_t grid_resolution;
    double seconds;
    bool is_softened;
} settings[] = {
    {"defaults", 60, 0, -1, 0, 1, false},
    {"a larger step", 2, 0, -1, 0, 1, false},
    {"a finer grid", 60, 0, -1, 256, 1, false},
    {"a stiffer modulus", 60, 2.0e7F, -1, 0, 0.5, false},
    {"water's true modulus", 60, 2.2e9F, -1, 0, 0.1, true},
    {"pitch", 60, 0, 1.0e6F, 0, 0.1, true},
};

static void harder_settings_take_substeps_and_stay_calm(void **state) {
    uint32_t usual_substeps = 0;
    for (size_t i = 0; i < sizeof settings / sizeof settings[0]; i++) {
        const struct setting *setting = &settings[i];
        int notes = 0;
        skirl_world_desc world_desc = test_world_desc(test_backend(state));
        world_desc.tick_rate = setting->tick_rate;
        world_desc.logger = (skirl_logger){count_softening_notes, &notes};
        skirl_world *world = test_world_from(&world_desc);
        skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, SMALL_COUNT);
        desc.bulk_modulus = setting->bulk_modulus;
        desc.viscosity = setting->viscosity;
        desc.grid_resolution = setting->grid_resolution;
        skirl_fluid water = add_fluid(world, &desc);
        uint32_t ticks =
            (uint32_t)lround(setting->seconds * setting->tick_rate) * (test_is_long() ? 10 : 1);
        test_ticks(world, ticks);
        skirl_summary summary = summary_of(world, water);
        skirl_fluid_stats stats = stats_of(world, water);
        print_message("%s: %u substeps, level %.3f m, %.3f m/s\n", setting->name, stats.substeps,
                      2 * summary.centre[1], summary.rms_speed);
        assert_true(stats.substeps > usual_substeps);
        usual_substeps = i == 0 ? stats.substeps : usual_substeps;
        assert_contained(world, water, SMALL_COUNT);
        assert_near(2 * summary.centre[1], 1, 0.02);
        assert_near(summary.rms_speed, 0, 0.02 * sqrt(GRAVITY));
        assert_int_equal(stats.softened_ticks, setting->is_softened ? ticks : 0);
        assert_int_equal(notes, setting->is_softened);
        assert_true(!setting->is_softened || stats.substeps == desc.max_substeps);
        skirl_world_destroy(world);
    }
}

static void absurd_settings_stay_finite_and_contained(void **state) {
    const struct {
        float bulk_modulus, speed;
        uint32_t max_substeps;
    } cases[] = {{1.0e-3F, 0, 8}, {1.0e12F, 0, 1}, {0, 1.0e6F, 4}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_fluid_desc desc = water_box((skirl_vec3){0.2F, 0.2F, 0.2F}, 1000);
        desc.boundary_max = (skirl_vec3){0.6F, 0.4F, 0.2F};
        desc.bulk_modulus = cases[i].bulk_modulus;
        desc.velocity.x = cases[i].speed;
        desc.max_substeps = cases[i].max_substeps;
        skirl_fluid water = add_fluid(world, &desc);
        run_for(world, 0.5);
        assert_contained(world, water, 1000);
        assert_true(cases[i].speed == 0 || stats_of(world, water).clamps > 0);
        skirl_world_destroy(world);
    }
}

/* So many particles within a tenth of a cell, all at 30 m/s. */
static skirl_fluid add_clump(skirl_world *world, uint32_t side) {
    skirl_vec3 *positions = lattice_of(side, side, side, 0.02F / (float)side);
    positions[0].x = 2; /* A stray, so that the clump is not refused as too dense. */
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, side * side * side, 20);
    desc.positions = positions;
    desc.spacing = 0.1F;
    desc.velocity = (skirl_vec3){30, 0, 0};
    skirl_fluid water = add_fluid(world, &desc);
    free(positions);
    return water;
}

static void a_thousand_fast_particles_in_one_cell_keep_their_momentum(void **state) {
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid water = add_clump(world, 10);
    test_ticks(world, 6);
    skirl_vec3 velocity = mean_velocity(world, water);
    assert_near(velocity.x, 30, 0.03);
    assert_near(hypotf(velocity.y, velocity.z), 0, 0.03);
    assert_contained(world, water, 1000);
    assert_int_equal(stats_of(world, water).saturations, 0);
    skirl_world_destroy(world);
}

static void a_crowd_that_could_overflow_is_reported(void **state) {
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid water = add_clump(world, 20);
    test_ticks(world, 1);
    assert_true(stats_of(world, water).saturations > 0);
    assert_contained(world, water, 8000);
    skirl_world_destroy(world);
}

/* Sums are in units of one particle, so only the pressure's scale follows the density. */
static void light_and_heavy_particles_move_alike(void **state) {
    const float densities[] = {1000, 0.002F, 900000};
    skirl_summary first = {0};
    for (size_t i = 0; i < sizeof densities / sizeof densities[0]; i++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_fluid_desc desc = water_box((skirl_vec3){0.5F, 1, 0.5F}, SMALL_COUNT);
        desc.boundary_max = (skirl_vec3){2, 1, 0.5F};
        desc.rest_density = densities[i];
        desc.viscosity = 0;
        skirl_fluid water = add_fluid(world, &desc);
        run_for(world, 0.3);
        skirl_summary summary = summary_of(world, water);
        first = i == 0 ? summary : first;
        assert_true(summary.centre[0] > 0.35);
        assert_near(summary.centre[0], first.centre[0], 1.0e-6);
        skirl_world_destroy(world);
    }
}

static void cost_follows_the_wet_blocks(void **state) {
    skirl_fluid_stats stats[2];
    for (int i = 0; i < 2; i++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, SMALL_COUNT);
        desc.boundary_max = i == 0 ? (skirl_vec3){3, 3, 3} : (skirl_vec3){100, 20, 100};
        skirl_fluid water = add_fluid(world, &desc);
        run_for(world, 0.2);
        stats[i] = stats_of(world, water);
        skirl_world_destroy(world);
    }
    assert_int_equal(stats[1].wet_blocks, stats[0].wet_blocks);
    assert_int_equal(stats[1].total_substeps, stats[0].total_substeps);
    /* A grid of all its 50 million nodes would take 2.4 GB. */
    assert_in_range(stats[1].bytes, 1, 40000000);
}

static void drops_that_find_the_grid_full_still_fall(void **state) {
    enum { SIDE = 11, COUNT = SIDE * SIDE * SIDE };
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, COUNT, 30);
    skirl_vec3 *positions = lattice_of(SIDE, SIDE, SIDE, 2);
    desc.positions = positions;
    desc.spacing = 0.1F;
    skirl_fluid water = add_fluid(world, &desc);
    free(positions);
    test_ticks(world, 2);
    assert_true(stats_of(world, water).grid_overflows > 0);
    assert_near(mean_velocity(world, water).y, -GRAVITY * 2 * TEST_TICK, 1.0e-4);
    assert_contained(world, water, COUNT);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_SLOW_ON_GPU(harder_settings_take_substeps_and_stay_calm),
        TEST_ON_BOTH(absurd_settings_stay_finite_and_contained),
        TEST_ON_BOTH(a_thousand_fast_particles_in_one_cell_keep_their_momentum),
        TEST_ON_BOTH(a_crowd_that_could_overflow_is_reported),
        TEST_SLOW_ON_GPU(light_and_heavy_particles_move_alike),
        TEST_ON_BOTH(cost_follows_the_wet_blocks),
        TEST_SLOW_ON_GPU(drops_that_find_the_grid_full_still_fall),
    };
    return TEST_RUN(tests);
}
