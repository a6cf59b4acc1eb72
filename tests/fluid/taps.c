/* What comes into a fluid and leaves it, and the host's pushes. */
#include "fluid/fixture.h"

#include <stdlib.h>

static skirl_fluid add_empty_tank(skirl_world *world, uint32_t capacity) {
    skirl_fluid_desc desc = water_box((skirl_vec3){1, 0.5F, 1}, 0);
    desc.max_particles = capacity;
    desc.boundary_max = (skirl_vec3){1, 1.5F, 1};
    return add_fluid(world, &desc);
}

static skirl_tap_desc spout(void) {
    skirl_tap_desc desc = skirl_tap_defaults();
    desc.shape = SKIRL_PRIMITIVE_CYLINDER;
    desc.position = (skirl_vec3){0.5F, 1.2F, 0.5F};
    desc.scale = (skirl_vec3){0.4F, 0.1F, 0.4F};
    desc.velocity = (skirl_vec3){0, -2, 0};
    return desc;
}

static void an_inflow_pours_its_area_times_its_speed(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid water = add_empty_tank(world, SMALL_COUNT);
    skirl_tap_desc desc = spout();
    skirl_tap tap;
    assert_ok(world, skirl_tap_create(world, water, &desc, &tap));
    run_for(world, 1.5);
    skirl_fluid_stats stats = stats_of(world, water);
    assert_near((double)stats.particles * pow(stats.spacing, 3) / (PI * 0.2 * 0.2 * 2 * 1.5), 1,
                0.04);
    assert_int_equal(stats.dropped, 0);

    desc.is_open = false;
    assert_ok(world, skirl_tap_set(world, tap, &desc));
    run_for(world, 0.2);
    assert_contained(world, water, (uint32_t)stats.particles);

    desc.is_open = true;
    assert_ok(world, skirl_tap_set(world, tap, &desc));
    run_for(world, 0.8);
    assert_contained(world, water, SMALL_COUNT);
    skirl_summary summary = summary_of(world, water);
    assert_true(summary.dropped > 0);
    assert_int_equal(summary.spawned, SMALL_COUNT + summary.dropped);
    assert_int_equal(summary.dropped, stats_of(world, water).dropped);
    skirl_world_destroy(world);
}

static void an_inflow_under_water_raises_the_level(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc pool = water_box((skirl_vec3){1, 0.6F, 1}, 1500);
    pool.max_particles = SMALL_COUNT;
    pool.boundary_max = (skirl_vec3){1, 2, 1};
    skirl_fluid water = add_fluid(world, &pool);
    skirl_tap_desc desc = spout();
    desc.position = (skirl_vec3){0, 0.25F, 0.5F};
    desc.scale = (skirl_vec3){0.1F, 0.4F, 0.4F};
    desc.velocity = (skirl_vec3){4, 0, 0};
    desc.shape = SKIRL_PRIMITIVE_BOX;
    assert_ok(world, skirl_tap_create(world, water, &desc, NULL));
    run_for(world, 3);
    assert_contained(world, water, SMALL_COUNT);
    assert_near(2 * summary_of(world, water).centre[1], 0.8, 0.04);
    skirl_world_destroy(world);
}

/* Its nozzle is a cell wide, and at the level of its pool. */
static void a_fountain_rises_as_high_as_a_thrown_ball(void **state) {
    const float speed = 6;
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc pool = water_box((skirl_vec3){1, 0.2F, 1}, 1000);
    pool.max_particles = SMALL_COUNT;
    pool.boundary_max = (skirl_vec3){1, 3, 1};
    skirl_fluid water = add_fluid(world, &pool);
    skirl_tap_desc desc = spout();
    desc.position.y = 0.2F;
    desc.scale = (skirl_vec3){0.12F, 0.1F, 0.12F};
    desc.velocity.y = speed;
    assert_ok(world, skirl_tap_create(world, water, &desc, NULL));
    run_for(world, 2);
    double rise = summary_of(world, water).max[1] - desc.position.y;
    double ballistic = speed * speed / (2 * GRAVITY);
    print_message("it rises %.2f m against %.2f\n", rise, ballistic);
    assert_near(rise / ballistic, 1, 0.2); /* It falls back on itself. */
    skirl_world_destroy(world);
}

/* No body of water has a lower centre than it has when level. */
static void a_stirred_pool_keeps_its_volume(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc pool = water_box((skirl_vec3){1.2F, 0.4F, 1.2F}, SMALL_COUNT);
    skirl_fluid water = add_fluid(world, &pool);
    skirl_push_desc stir = skirl_push_defaults();
    stir.position = (skirl_vec3){0.6F, 0, 0.6F};
    stir.spin.y = 3;
    assert_ok(world, skirl_fluid_push(world, water, &stir));
    for (int second = 0; second < 3; second++) {
        run_for(world, 1);
        double level = summary_of(world, water).centre[1] / 0.2;
        print_message("volume %.1f%%\n", 100 * level);
        assert_near(level, 1, 0.05);
    }
    skirl_world_destroy(world);
}

static void a_drain_frees_ids_for_an_inflow(void **state) {
    const uint32_t capacity = 500;
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid water = add_empty_tank(world, capacity);
    skirl_tap_desc desc = spout();
    skirl_tap inflow;
    assert_ok(world, skirl_tap_create(world, water, &desc, &inflow));
    desc = (skirl_tap_desc){sizeof desc,  SKIRL_TAP_DRAIN, SKIRL_PRIMITIVE_PLANE, {0.5F, 0, 0.5F},
                            TEST_NO_TURN, {1, 1, 1},       .is_open = true};
    assert_ok(world, skirl_tap_create(world, water, &desc, NULL));
    run_for(world, 3);
    skirl_fluid_stats stats = stats_of(world, water);
    assert_true(stats.spawned > capacity);
    assert_int_equal(stats.dropped, 0);
    test_particles all = particles_of(world, water);
    assert_int_equal(all.count, stats.particles);
    assert_in_range(all.at[all.count - 1].id, all.count - 1, capacity / 2);
    free(all.at);

    assert_ok(world, skirl_tap_destroy(world, inflow));
    run_for(world, 0.7);
    assert_int_equal(stats_of(world, water).drained, stats.spawned);
    skirl_world_destroy(world);
}

static void what_leaves_an_open_boundary_is_counted(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, SMALL_COUNT, 1);
    skirl_fluid water = add_fluid(world, &desc);
    run_for(world, 0.55); /* It falls 1.5 m, so half is out. */
    skirl_fluid_stats stats = stats_of(world, water);
    assert_near((double)stats.escaped, SMALL_COUNT / 2.0, 0.1 * SMALL_COUNT);
    assert_contained(world, water, SMALL_COUNT - (uint32_t)stats.escaped);
    run_for(world, 0.2);
    assert_int_equal(stats_of(world, water).escaped, SMALL_COUNT);
    skirl_world_destroy(world);
}

static void a_push_changes_velocity_over_its_duration(void **state) {
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, SMALL_COUNT, 10);
    skirl_fluid water = add_fluid(world, &desc);
    skirl_push_desc push = skirl_push_defaults();
    push.radius = 20;
    push.velocity = (skirl_vec3){6, 0, -2};
    push.duration = 0.2F;
    assert_ok(world, skirl_fluid_push(world, water, &push));
    run_for(world, 0.1);
    assert_near(mean_velocity(world, water).x, 3, 0.003);
    run_for(world, 0.3);
    assert_near(mean_velocity(world, water).x, 6, 0.006);
    assert_near(mean_velocity(world, water).z, -2, 0.002);

    push = skirl_push_defaults();
    skirl_summary before = summary_of(world, water);
    push.position = (skirl_vec3){(float)before.centre[0], 0.5F, (float)before.centre[2]};
    push.outward = 5;
    assert_ok(world, skirl_fluid_push(world, water, &push));
    run_for(world, 0.2);
    assert_true(summary_of(world, water).max[1] > before.max[1] + 0.5);
    assert_int_equal(stats_of(world, water).clamps, 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(an_inflow_pours_its_area_times_its_speed),
        TEST_SLOW_ON_GPU(an_inflow_under_water_raises_the_level),
        TEST_SLOW_ON_GPU(a_fountain_rises_as_high_as_a_thrown_ball),
        TEST_SLOW_ON_GPU(a_stirred_pool_keeps_its_volume),
        TEST_ON_BOTH(a_drain_frees_ids_for_an_inflow),
        TEST_ON_BOTH(what_leaves_an_open_boundary_is_counted),
        TEST_ON_BOTH(a_push_changes_velocity_over_its_duration),
    };
    return TEST_RUN(tests);
}
