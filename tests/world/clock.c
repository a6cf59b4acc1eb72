/* Steps, ticks, and the host's own space. */
#include "support/particles.h"

#include <stdlib.h>

static void steps_add_up_to_whole_ticks(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    for (int frame = 0; frame < 144 * 600; frame++) {
        assert_ok(world, skirl_world_step(world, 1.0 / 144));
    }
    assert_int_equal(test_stats(world).ticks, 60 * 600);
    assert_ok(world, skirl_world_step(world, 2.25 * TEST_TICK));
    assert_int_equal(test_stats(world).ticks, 60 * 600 + 2);
    assert_near(test_stats(world).fraction, 0.25, 1e-6);
    skirl_world_destroy(world);
}

static void a_long_frame_gives_up_time_and_says_so(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate_over_distance = 1;
    skirl_instance trail = test_start(world, &desc, (skirl_vec3){0, 0, 0});
    assert_ok(world, skirl_instance_move(world, trail, (skirl_vec3){80, 0, 0}, TEST_NO_TURN));
    assert_ok(world, skirl_world_step(world, 2));
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.ticks, 8);
    assert_near(stats.seconds_given_up, 2 - 8 * TEST_TICK, 1e-9);
    assert_int_equal(stats.particles, 81);
    skirl_world_destroy(world);
}

static void the_tick_rate_can_be_set(void **state) {
    skirl_world_desc world_desc = test_world_desc(test_backend(state));
    world_desc.tick_rate = 25;
    skirl_world *world = test_world_from(&world_desc);
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 100;
    desc.velocity.speed = (skirl_range){1, 1};
    test_start(world, &desc, (skirl_vec3){0, 0, 0});
    test_ticks(world, 50);
    skirl_summary summary = test_summary(world, (skirl_selection){0});
    assert_int_equal(summary.count, 200);
    assert_near(summary.max[1], 1.99, 1e-5);
    skirl_world_destroy(world);
}

static void looking_at_the_first_moment_changes_nothing_later(void **state) {
    uint64_t hashes[2];
    for (int looks = 0; looks < 2; looks++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_effect ko;
        assert_ok(world, skirl_effect_find(world, "ko", &ko));
        test_play(world, ko, (skirl_vec3){0, 1, 0});
        if (looks) {
            test_ticks(world, 0);
            assert_int_equal(test_stats(world).particles, 82);
        }
        test_ticks(world, 20);
        hashes[looks] = test_hash(world);
        skirl_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/* Unreal's space: Z up, left-handed, centimetres. */
static void a_host_speaks_in_its_own_axes_and_units(void **state) {
    skirl_world_desc world_desc = test_world_desc(test_backend(state));
    world_desc.up_axis = SKIRL_UP_Z;
    world_desc.left_handed = true;
    world_desc.units_per_metre = 100;
    skirl_world *world = test_world_from(&world_desc);
    test_box(world, (skirl_vec3){300, 400, 50}, (skirl_vec3){100, 1000, 20});
    skirl_particles_desc desc = test_burst(1);
    desc.force.gravity_modifier = 1;
    desc.collision = (skirl_collision){.enabled = true};
    desc.report_impacts = true;
    test_start(world, &desc, (skirl_vec3){300, 800, 200});
    test_ticks(world, 60);

    test_particles all = test_capture(world, (skirl_effect){0});
    assert_near(all.at[0].position[0], 300, 1e-3);
    assert_near(all.at[0].position[1], 800, 1e-3);
    assert_near(all.at[0].position[2], 60, 0.1);
    assert_near(all.at[0].size, 10, 1e-5);
    free(all.at);
    skirl_event event = {.size = sizeof event};
    assert_true(skirl_world_next_event(world, &event));
    assert_near(event.position.y, 800, 1e-3);
    assert_near(event.position.z, 60, 0.1);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_add_up_to_whole_ticks),
        cmocka_unit_test(a_long_frame_gives_up_time_and_says_so),
        TEST_ON_BOTH(the_tick_rate_can_be_set),
        TEST_ON_BOTH(looking_at_the_first_moment_changes_nothing_later),
        TEST_ON_BOTH(a_host_speaks_in_its_own_axes_and_units),
    };
    return TEST_RUN(tests);
}
