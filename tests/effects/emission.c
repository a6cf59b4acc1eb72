/* When, where and how fast particles are born. */
#include "support/particles.h"

#include <stdlib.h>

#define ORIGIN ((skirl_vec3){0, 0, 0})
#define ALL ((skirl_effect){0})

static uint64_t live_count(skirl_world *world) {
    return test_summary(world, (skirl_selection){0}).count;
}

static void move_along_x(skirl_world *world, skirl_instance instance, float from, int frames) {
    for (int frame = 1; frame <= frames; frame++) {
        skirl_vec3 place = {from + (float)frame * 100 / 30, 0, 0};
        assert_ok(world, skirl_instance_move(world, instance, place, TEST_NO_TURN));
        assert_ok(world, skirl_world_step(world, 1.0 / 30));
    }
}

static void a_fast_emitter_spaces_evenly_and_skips_a_jump(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 1000;
    skirl_instance instance = test_start(world, &desc, ORIGIN);
    move_along_x(world, instance, 0, 30);
    assert_ok(world, skirl_instance_teleport(world, instance, (skirl_vec3){500}, TEST_NO_TURN));
    move_along_x(world, instance, 500, 30);

    test_particles all = test_capture(world, ALL);
    assert_int_equal(all.count, 2000);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].position[0], (i < 1000 ? 0.1 : 400.1) + 0.1 * i, 2e-4);
        assert_near(all.at[i].age, 2 - 0.001 * (i + 1), TEST_TICK / 16);
    }
    free(all.at);
    skirl_world_destroy(world);
}

static void travel_emits_by_the_metre(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate_over_distance = 4;
    desc.velocity.inherit = 0.001F;
    skirl_instance instance = test_start(world, &desc, ORIGIN);
    test_ticks(world, 10);
    assert_int_equal(live_count(world), 0);
    move_along_x(world, instance, 0, 3);

    test_particles all = test_capture(world, ALL);
    assert_int_equal(all.count, 41);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].velocity.x, 0.1, 1e-5);
        assert_near(all.at[i].position[0], 0.25 * i + 0.1 * all.at[i].age, 2e-4);
    }
    free(all.at);
    skirl_world_destroy(world);
}

static void a_burst_appears_in_the_frame_that_made_its_effect(void **state) {
    skirl_world *world = test_world(test_backend(state));
    test_ticks(world, 7);
    skirl_particles_desc desc = test_burst(777);
    test_start(world, &desc, ORIGIN);
    assert_ok(world, skirl_world_step(world, TEST_TICK));
    assert_int_equal(live_count(world), 777);
    skirl_world_destroy(world);
}

static void bursts_repeat_until_the_duration_and_the_instance_ends(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(10);
    desc.emission.burst_interval = 0.1F;
    desc.emission.rate = 30;
    desc.emission.duration = 1;
    desc.lifetime = (skirl_range){0.5F, 0.5F};
    skirl_instance instance = test_start(world, &desc, (skirl_vec3){1, 2, 3});
    test_ticks(world, 85);
    assert_true(skirl_instance_is_alive(world, instance));
    test_ticks(world, 15);
    assert_false(skirl_instance_is_alive(world, instance));

    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.spawned, 10 * 10 + 30);
    assert_int_equal(stats.deaths, stats.spawned);
    skirl_event event = {.size = sizeof event};
    assert_true(skirl_world_next_event(world, &event));
    assert_int_equal(event.type, SKIRL_EVENT_FINISHED);
    assert_int_equal(event.instance.id, instance.id);
    assert_near(event.position.z, 3, 0);
    assert_int_equal(skirl_instance_stop(world, instance), SKIRL_ERROR_STALE_HANDLE);
    skirl_world_destroy(world);
}

static void a_stop_still_emits_along_the_last_move(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate_over_distance = 1;
    skirl_instance instance = test_start(world, &desc, ORIGIN);
    test_ticks(world, 1);
    assert_ok(world, skirl_instance_move(world, instance, (skirl_vec3){9}, TEST_NO_TURN));
    assert_ok(world, skirl_instance_stop(world, instance));
    assert_ok(world, skirl_world_step(world, 1.5 * TEST_TICK));
    assert_ok(world, skirl_world_step(world, TEST_TICK));
    assert_ok(world, skirl_instance_move(world, instance, (skirl_vec3){30}, TEST_NO_TURN));
    test_ticks(world, 2);
    assert_int_equal(live_count(world), 10);
    skirl_world_destroy(world);
}

/* For each shape of radius or size 2: the mean squared distance from its centre, and mean height.
 */
static void shapes_are_filled_evenly(void **state) {
    static const struct {
        skirl_shape_type type;
        bool surface;
        double mean_square, mean_height;
    } rows[] = {
        {SKIRL_SHAPE_SPHERE, false, 2.4, 0},
        {SKIRL_SHAPE_SPHERE, true, 4, 0},
        {SKIRL_SHAPE_HEMISPHERE, false, 2.4, 0.75},
        {SKIRL_SHAPE_BOX, false, 1, 0},
        {SKIRL_SHAPE_BOX, true, 5.0 / 3, 0},
        {SKIRL_SHAPE_CIRCLE, false, 2, 0},
        {SKIRL_SHAPE_CONE, true, 4, 0},
    };
    skirl_world *world = test_world(test_backend(state));
    for (size_t row = 0; row < sizeof rows / sizeof rows[0]; row++) {
        skirl_particles_desc desc = test_burst(16000);
        desc.shape = (skirl_shape){rows[row].type, 2, 0, {2, 2, 2}, {0, 0, 0}, rows[row].surface};
        skirl_effect effect = test_define(world, &desc);
        test_play(world, effect, ORIGIN);
        test_ticks(world, 1);
        test_particles all = test_capture(world, effect);
        double square = 0;
        double height = 0;
        for (const skirl_particle *p = all.at; p < all.at + all.count; p++) {
            square += pow(hypot(hypot(p->position[0], p->position[1]), p->position[2]), 2);
            height += p->position[1];
        }
        assert_near(square / all.count, rows[row].mean_square, 0.03);
        assert_near(height / all.count, rows[row].mean_height, 0.03);
        free(all.at);
    }
    skirl_world_destroy(world);
}

static void a_spread_fills_its_cone_round_the_turned_direction(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(8000);
    desc.velocity = (skirl_velocity){.direction = {3, 0, 0}, .speed = {2, 2}, .spread = 0.5F};
    skirl_play_desc play = skirl_play_defaults();
    play.rotation = (skirl_quat){0, 1, 0, 1}; /* Takes +X to -Z. */
    play.scale = 3;
    assert_ok(world, skirl_effect_play(world, test_define(world, &desc), &play, NULL));
    test_ticks(world, 1);

    test_particles all = test_capture(world, ALL);
    double mean = 0;
    for (const skirl_particle *p = all.at; p < all.at + all.count; p++) {
        assert_near(hypotf(hypotf(p->velocity.x, p->velocity.y), p->velocity.z), 6, 1e-4);
        assert_true(-p->velocity.z / 6 > cos(0.5) - 1e-5);
        mean += -p->velocity.z / 6.0 / all.count;
    }
    assert_near(mean, (1 + cos(0.5)) / 2, 0.002);
    free(all.at);
    skirl_world_destroy(world);
}

static void ten_minutes_of_prewarm_is_one_tick_of_work(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 500;
    desc.lifetime = (skirl_range){1, 3};
    desc.velocity.speed = (skirl_range){2, 2};
    desc.prewarm = 600;
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 0);

    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.spawned, 500 * 3);
    assert_true(stats.dispatches <= 7);
    test_particles all = test_capture(world, ALL);
    assert_near(all.count, 500 * 2, 40);
    for (const skirl_particle *p = all.at; p < all.at + all.count; p++) {
        assert_near(p->position[1], 2 * p->age, 2 * TEST_TICK / 16);
    }
    free(all.at);
    test_ticks(world, 30);
    assert_near((double)live_count(world), 500 * 2, 40);
    assert_int_equal(test_stats(world).lost, 0);
    skirl_world_destroy(world);
}

/* Snow at its terminal speed, smoke that slows, and a long free fall. */
static void prewarming_matches_having_run(void **state) {
    static const skirl_force forces[] = {{.gravity_modifier = 1, .drag = 10},
                                         {.acceleration = {0, 2, 0}, .drag = 0.3F},
                                         {.gravity_modifier = 1}};
    const uint32_t seconds = test_is_long() ? 60 : 4;
    skirl_world *world = test_world(test_backend(state));
    skirl_selection selections[2][3];
    for (int prewarms = 0; prewarms < 2; prewarms++) {
        for (size_t i = 0; i < 3; i++) {
            skirl_particles_desc desc = test_burst(1);
            desc.lifetime = (skirl_range){100, 100};
            desc.velocity = (skirl_velocity){.direction = {1, 0, 0}, .speed = {5, 5}};
            desc.force = forces[i];
            desc.prewarm = (float)(prewarms * seconds);
            selections[prewarms][i] =
                (skirl_selection){.instance = test_start(world, &desc, ORIGIN)};
        }
        test_ticks(world, prewarms ? 1 : 60 * seconds);
    }
    for (size_t i = 0; i < 3; i++) {
        skirl_summary run = test_summary(world, selections[0][i]);
        skirl_summary prewarmed = test_summary(world, selections[1][i]);
        assert_near(prewarmed.centre[0] / run.centre[0], 1, 1e-3);
        assert_near(prewarmed.centre[1] / run.centre[1], 1, 1e-3);
        assert_near(prewarmed.rms_speed / run.rms_speed, 1, 1e-3);
    }
    skirl_world_destroy(world);
}

static void a_teleport_first_lays_the_last_move(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate_over_distance = 1;
    skirl_instance instance = test_start(world, &desc, ORIGIN);
    assert_ok(world, skirl_instance_move(world, instance, (skirl_vec3){9}, TEST_NO_TURN));
    assert_ok(world, skirl_instance_teleport(world, instance, (skirl_vec3){500}, TEST_NO_TURN));
    assert_ok(world, skirl_instance_move(world, instance, (skirl_vec3){502}, TEST_NO_TURN));
    test_ticks(world, 1);
    test_particles all = test_capture(world, ALL);
    assert_int_equal(all.count, 13);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_near(all.at[i].position[0], i < 10 ? i : 490 + i, 1e-4);
        assert_int_equal(all.at[i].id - all.at[0].id, i < 10 ? i : i + 1);
    }
    free(all.at);
    skirl_world_destroy(world);
}

static void lower_tiers_thin_out_unless_told_not_to(void **state) {
    skirl_world *world = test_world(test_backend(state));
    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_LOW));
    for (int lod = 0; lod < 2; lod++) {
        skirl_particles_desc desc = test_burst(50);
        desc.emission.rate = 100;
        desc.lod = lod;
        skirl_selection selection = {.instance = test_start(world, &desc, ORIGIN)};
        test_ticks(world, 60);
        assert_int_equal(test_summary(world, selection).count, lod ? 30 : 150);
    }
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_fast_emitter_spaces_evenly_and_skips_a_jump),
        TEST_ON_BOTH(travel_emits_by_the_metre),
        TEST_ON_BOTH(a_burst_appears_in_the_frame_that_made_its_effect),
        TEST_ON_BOTH(bursts_repeat_until_the_duration_and_the_instance_ends),
        TEST_ON_BOTH(a_stop_still_emits_along_the_last_move),
        TEST_ON_BOTH(shapes_are_filled_evenly),
        TEST_ON_BOTH(a_spread_fills_its_cone_round_the_turned_direction),
        TEST_ON_BOTH(ten_minutes_of_prewarm_is_one_tick_of_work),
        TEST_ON_BOTH(prewarming_matches_having_run),
        TEST_ON_BOTH(a_teleport_first_lays_the_last_move),
        TEST_ON_BOTH(lower_tiers_thin_out_unless_told_not_to),
    };
    return TEST_RUN(tests);
}
