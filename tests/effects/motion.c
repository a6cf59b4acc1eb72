/* Forces, spaces and looks over life, against their closed forms. */
#include "support/particles.h"

#include <stdlib.h>

#define ORIGIN ((skirl_vec3){0, 0, 0})

static skirl_particle only_particle(skirl_world *world) {
    test_particles all = test_capture(world, (skirl_effect){0});
    assert_int_equal(all.count, 1);
    skirl_particle particle = all.at[0];
    free(all.at);
    return particle;
}

/* Velocity first, then position: after n ticks it has fallen g dt² n (n + 1) / 2. */
static void a_throw_follows_its_parabola(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.velocity = (skirl_velocity){.direction = {3, 4, 0}, .speed = {5, 5}};
    desc.force.gravity_modifier = 0.5F;
    desc.force.acceleration.z = 2;
    test_start(world, &desc, (skirl_vec3){0, 10, 0});
    test_ticks(world, 120);
    skirl_particle particle = only_particle(world);
    double fall = TEST_TICK * TEST_TICK * 120 * 121 / 2;
    assert_near(particle.position[0], 6, 1e-4);
    assert_near(particle.position[1], 18 - 4.905 * fall, 1e-4);
    assert_near(particle.position[2], 2 * fall, 1e-4);
    skirl_world_destroy(world);
}

static void drag_decays_speed_and_sets_a_terminal_one(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {10, 10}};
    desc.force = (skirl_force){.gravity_modifier = 1, .drag = 2};
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 60);
    assert_near(only_particle(world).velocity.x, 10 * exp(-2), 1e-4);
    test_ticks(world, 240);
    /* g / drag, less the half tick of drag that the scheme takes early. */
    assert_near(only_particle(world).velocity.y, -9.81 / 2 * (1 - TEST_TICK), 1e-3);
    skirl_world_destroy(world);
}

static void wind_carries_what_is_in_its_zone(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.direction = (skirl_vec3){0, 0, -2};
    wind.turbulence = 0;
    assert_ok(world, skirl_wind_create(world, &wind, NULL));
    skirl_particles_desc desc = test_burst(1);
    desc.velocity = (skirl_velocity){.direction = {0, -1, 0}, .speed = {3, 3}};
    desc.force.wind_response = 1;
    skirl_effect effect = test_define(world, &desc);
    test_play(world, effect, ORIGIN);
    test_play(world, effect, (skirl_vec3){101, 0, 0});
    test_ticks(world, 60);

    test_particles all = test_capture(world, effect);
    assert_near(all.at[0].velocity.z, -5 * (1 - pow(1 - TEST_TICK, 60)), 1e-3);
    assert_near(all.at[0].velocity.y, -3, 1e-5);
    assert_near(all.at[1].velocity.z, 0, 0);
    free(all.at);
    skirl_world_destroy(world);
}

static void a_gust_peaks_halfway_through_its_period(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_wind_desc wind = skirl_wind_defaults();
    wind.turbulence = 0;
    wind.gust_frequency = 1;
    wind.gust_strength = 3;
    skirl_wind zone;
    assert_ok(world, skirl_wind_create(world, &wind, &zone));
    skirl_particles_desc desc = test_burst(1);
    desc.noise.carries = true;
    desc.force.wind_response = 1;
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 30);
    assert_near(only_particle(world).velocity.x, 8, 1e-5);
    test_ticks(world, 30);
    assert_near(only_particle(world).velocity.x, 5, 1e-5);
    assert_ok(world, skirl_wind_destroy(world, zone));
    test_ticks(world, 1);
    assert_near(only_particle(world).velocity.x, 0, 0);
    skirl_world_destroy(world);
}

static void noise_has_the_strength_that_it_is_given(void **state) {
    skirl_world *world = test_world(test_backend(state));
    for (uint32_t octaves = 1; octaves <= 4; octaves += 3) {
        skirl_particles_desc desc = test_burst(16000);
        desc.shape.type = SKIRL_SHAPE_BOX;
        desc.shape.size = (skirl_vec3){60, 60, 60};
        desc.noise = (skirl_noise){0.4F, 1, {0.1F, 0, 0}, octaves, true};
        skirl_selection selection = {.instance = test_start(world, &desc, ORIGIN)};
        test_ticks(world, 2);
        assert_near(test_summary(world, selection).rms_speed, 0.4, 0.01);
    }
    skirl_world_destroy(world);
}

static void local_space_moves_and_turns_with_its_instance(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.local_space = true;
    desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {2, 2}};
    skirl_instance instance = test_start(world, &desc, ORIGIN);
    test_ticks(world, 30);
    skirl_quat quarter_turn = {0, 1, 0, 1};
    assert_ok(world, skirl_instance_move(world, instance, (skirl_vec3){100, 5, 0}, quarter_turn));
    test_ticks(world, 30);
    skirl_particle particle = only_particle(world);
    assert_near(particle.position[0], 100, 1e-4);
    assert_near(particle.position[1], 5, 1e-4);
    assert_near(particle.position[2], -2, 1e-4);
    skirl_world_destroy(world);
}

/* A float has steps of 8 mm out there, and the particle moves 0.17 mm a tick. */
static void slow_drift_is_the_same_far_out_and_across_a_shift_of_origin(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {0.01F, 0.01F}};
    skirl_effect effect = test_define(world, &desc);
    skirl_vec3 far = {100000, 0, -100000};
    test_play(world, effect, ORIGIN);
    test_play(world, effect, far);
    test_ticks(world, 100);
    assert_ok(world, skirl_world_shift_origin(world, far));
    test_ticks(world, 100);

    test_particles all = test_capture(world, effect);
    assert_near(all.at[1].position[0], 0.01 * 200 * TEST_TICK, 1e-7);
    assert_near(all.at[0].position[0] + far.x, all.at[1].position[0], 1e-10);
    assert_near(all.at[0].position[2], -far.z, 0);
    free(all.at);
    skirl_world_destroy(world);
}

static void a_shift_of_origin_leaves_noise_and_wind_where_they_were(void **state) {
    skirl_summary ends[2];
    for (int shifts = 0; shifts < 2; shifts++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_wind_desc wind = skirl_wind_defaults();
        assert_ok(world, skirl_wind_create(world, &wind, NULL));
        skirl_particles_desc desc = test_burst(1);
        desc.noise.strength = 2;
        test_start(world, &desc, (skirl_vec3){1, 2, 3});
        test_ticks(world, 30);
        assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){(float)shifts * 333}));
        test_ticks(world, 30);
        ends[shifts] = test_summary(world, (skirl_selection){0});
        skirl_world_destroy(world);
    }
    assert_true(fabs(ends[0].centre[1] - 2) > 0.01);
    assert_near(ends[1].centre[0] + 333, ends[0].centre[0], 1e-4);
    assert_near(ends[1].centre[1], ends[0].centre[1], 1e-4);
}

static void size_and_colour_follow_their_keys(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1);
    desc.lifetime = (skirl_range){1, 1};
    desc.start_size = (skirl_range){2, 2};
    desc.size_over_life = (skirl_curve){3, {0, 0.5F, 1}, {1, 3, 0}};
    desc.growth = 0.4F;
    desc.start_color = (skirl_color){1, 0.5F, 1, 1};
    desc.color_over_life = (skirl_gradient){2, {0, 1}, {{1, 1, 1, 1}, {0, 1, 1, 0}}};
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 45);
    skirl_particle particle = only_particle(world);
    assert_near(particle.size, 2 * 1.5 + 0.4 * 0.75, 1e-5);
    assert_near(particle.color.r, 0.25, 1e-6);
    assert_near(particle.color.g, 0.5, 1e-6);
    assert_near(particle.color.a, 0.25, 1e-6);
    test_ticks(world, 14);
    assert_int_equal(test_stats(world).particles, 1);
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).particles, 0);
    skirl_world_destroy(world);
}

static void a_long_life_ends_on_time(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_particles_desc desc = test_burst(1);
    desc.lifetime = (skirl_range){3600, 3600};
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 3600 * 60 - 10);
    assert_int_equal(test_stats(world).particles, 1);
    test_ticks(world, 20);
    assert_int_equal(test_stats(world).particles, 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_throw_follows_its_parabola),
        TEST_ON_BOTH(drag_decays_speed_and_sets_a_terminal_one),
        TEST_ON_BOTH(wind_carries_what_is_in_its_zone),
        TEST_ON_BOTH(a_gust_peaks_halfway_through_its_period),
        TEST_ON_BOTH(noise_has_the_strength_that_it_is_given),
        TEST_ON_BOTH(local_space_moves_and_turns_with_its_instance),
        TEST_ON_BOTH(slow_drift_is_the_same_far_out_and_across_a_shift_of_origin),
        TEST_ON_BOTH(a_shift_of_origin_leaves_noise_and_wind_where_they_were),
        TEST_ON_BOTH(size_and_colour_follow_their_keys),
        cmocka_unit_test(a_long_life_ends_on_time),
    };
    return TEST_RUN(tests);
}
