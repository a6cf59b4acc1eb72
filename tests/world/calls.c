/* Bad calls get a message, and leave the world as it was. */
#include "support/particles.h"

#include <stdlib.h>

static void a_bad_world_desc_names_its_field(void **state) {
    (void)state;
    skirl_world *world = NULL;
    skirl_error error;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.tick_rate = 0;
    assert_int_equal(skirl_world_create(&desc, &world, &error), SKIRL_ERROR_INVALID);
    assert_string_equal(error.message, "tick_rate is 0; it must be from 1 to 1000");
    desc = (skirl_world_desc){0};
    assert_int_equal(skirl_world_create(&desc, &world, &error), SKIRL_ERROR_INVALID);
    assert_contains(error.message, "skirl_world_defaults()");
    assert_null(world);
    assert_int_equal(skirl_world_step(NULL, 1), SKIRL_ERROR_INVALID);
    skirl_world_destroy(NULL);
}

static void an_older_and_shorter_struct_still_works(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_particles_desc desc = test_burst(3);
    skirl_play_desc play = {.size = offsetof(skirl_play_desc, rotation), .position = {0, 7, 0}};
    assert_ok(world, skirl_effect_play(world, test_define(world, &desc), &play, NULL));
    test_ticks(world, 1);
    assert_near(test_summary(world, (skirl_selection){0}).centre[1], 7, 0);
    skirl_stats stats = {.size = offsetof(skirl_stats, particles), .particles = 99};
    skirl_world_get_stats(world, &stats);
    assert_int_equal(stats.instances, 1);
    assert_int_equal(stats.particles, 99);
    skirl_world_destroy(world);
}

static void bad_calls_change_nothing(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int errs = 0; errs < 2; errs++) {
        skirl_world *world = test_world(SKIRL_BACKEND_CPU);
        skirl_particles_desc desc = test_burst(5);
        desc.shape.type = SKIRL_SHAPE_SPHERE;
        skirl_effect effect = test_define(world, &desc);
        skirl_instance first = test_play(world, effect, (skirl_vec3){0, 0, 0});
        if (errs) {
            skirl_play_desc play = skirl_play_defaults();
            play.scale = 0;
            skirl_puff puffs[] = {{.size = 1}, {.velocity = {INFINITY}}};
            skirl_segment segments[] = {{.to = {9, 0, 0}}, {.to = {NAN}}};
            const skirl_result invalid = SKIRL_ERROR_INVALID;
            assert_refused(world, skirl_effect_play(world, effect, &play, NULL), invalid, "scale");
            assert_refused(world, skirl_instance_emit(world, first, puffs, 2), invalid, "velocity");
            assert_refused(world, skirl_instance_lay(world, first, segments, 2, 0), invalid, "to");
            assert_refused(world, skirl_world_step(world, NAN), invalid, "seconds");
            assert_refused(world, skirl_world_step_ticks(world, 1001, 0), invalid, "1000");
            assert_refused(world, skirl_instance_move(world, first, play.position, (skirl_quat){0}),
                           invalid, "rotation");
            assert_refused(world, skirl_effect_find(world, "fier", &effect), SKIRL_ERROR_NOT_FOUND,
                           "fire");
            assert_refused(world, skirl_capture_poll(world), SKIRL_ERROR_ORDER, "request");
        }
        test_play(world, effect, (skirl_vec3){1, 0, 0});
        test_ticks(world, 3);
        hashes[errs] = test_hash(world);
        skirl_world_destroy(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_handle_is_stale_even_when_its_slot_is_used_again(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_particles_desc desc = test_burst(5);
    skirl_effect effect = test_define(world, &desc);
    skirl_instance instance = test_play(world, effect, (skirl_vec3){0, 0, 0});
    assert_ok(world, skirl_effect_destroy(world, effect));
    skirl_instance newer = test_start(world, &desc, (skirl_vec3){0, 0, 0});
    skirl_play_desc play = skirl_play_defaults();
    const skirl_result stale = SKIRL_ERROR_STALE_HANDLE;
    assert_refused(world, skirl_effect_play(world, effect, &play, NULL), stale, "effect");
    assert_refused(world, skirl_instance_stop(world, instance), stale, "instance");
    assert_refused(world, skirl_effect_destroy(world, (skirl_effect){newer.id}), stale, "effect");
    assert_true(skirl_instance_is_alive(world, newer));
    skirl_world_destroy(world);
}

static void a_world_refuses_the_handles_of_another(void **state) {
    (void)state;
    skirl_world *worlds[] = {test_world(SKIRL_BACKEND_CPU), test_world(SKIRL_BACKEND_CPU)};
    skirl_particles_desc desc = test_burst(5);
    skirl_instance foreign = test_start(worlds[0], &desc, (skirl_vec3){0, 0, 0});
    skirl_instance own = test_start(worlds[1], &desc, (skirl_vec3){0, 0, 0});
    assert_int_equal(skirl_instance_destroy(worlds[1], foreign), SKIRL_ERROR_STALE_HANDLE);
    assert_true(skirl_instance_is_alive(worlds[1], own));
    skirl_world_destroy(worlds[0]);
    skirl_world_destroy(worlds[1]);
}

static void names_find_the_hosts_own_effects_first(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_particles_desc desc = test_burst(5);
    desc.name = "spark";
    skirl_effect own = test_define(world, &desc);
    skirl_effect found;
    assert_ok(world, skirl_effect_find(world, "block", &found));
    test_play(world, found, (skirl_vec3){0, 0, 0});
    test_ticks(world, 1);
    assert_int_equal(test_summary(world, (skirl_selection){.effect = own}).count, 0);
    assert_ok(world, skirl_effect_find(world, "spark", &found));
    assert_int_equal(found.id, own.id);

    desc.name = "parent";
    desc.sub_emitters[0].system = "spark";
    test_start(world, &desc, (skirl_vec3){0, 0, 0});
    assert_refused(world, skirl_effect_destroy(world, own), SKIRL_ERROR_ORDER, "parent");
    skirl_world_destroy(world);
}

static void *allocate_until_told(size_t bytes, void *user) {
    return (*(int *)user)-- > 0 ? malloc(bytes) : NULL;
}

static void release(void *memory, void *user) {
    (void)user;
    free(memory);
}

static skirl_result play_a_knockout(skirl_world *world) {
    skirl_effect effect;
    skirl_play_desc play = skirl_play_defaults();
    skirl_result result = skirl_effect_find(world, "ko", &effect);
    result = result == SKIRL_OK ? skirl_effect_play(world, effect, &play, NULL) : result;
    return result;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    skirl_result result = SKIRL_ERROR_OUT_OF_MEMORY;
    for (int allowed = 0; result != SKIRL_OK; allowed++) {
        int left = allowed;
        skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
        desc.allocator = (skirl_allocator){allocate_until_told, release, &left};
        skirl_world *world = NULL;
        result = skirl_world_create(&desc, &world, NULL);
        result = result == SKIRL_OK ? play_a_knockout(world) : result;
        assert_true(result == SKIRL_OK || result == SKIRL_ERROR_OUT_OF_MEMORY);
        if (world && result != SKIRL_OK) {
            left = INT32_MAX;
            assert_ok(world, play_a_knockout(world));
            test_ticks(world, 1);
            assert_int_equal(test_stats(world).particles, 82);
        }
        skirl_world_destroy(world);
    }
}

#if !SKIRL_WEBGPU
static void without_webgpu_the_gpu_falls_back_and_says_why(void **state) {
    (void)state;
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_GPU;
    skirl_world *world = NULL;
    assert_ok(NULL, skirl_world_create(&desc, &world, NULL));
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.backend, SKIRL_BACKEND_CPU);
    assert_int_equal(stats.tier, SKIRL_TIER_HIGH);
    assert_contains(stats.backend_reason, "no WebGPU");
    skirl_world_destroy(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_world_desc_names_its_field),
        cmocka_unit_test(an_older_and_shorter_struct_still_works),
        cmocka_unit_test(bad_calls_change_nothing),
        cmocka_unit_test(a_handle_is_stale_even_when_its_slot_is_used_again),
        cmocka_unit_test(a_world_refuses_the_handles_of_another),
        cmocka_unit_test(names_find_the_hosts_own_effects_first),
        cmocka_unit_test(any_allocation_may_fail),
#if !SKIRL_WEBGPU
        cmocka_unit_test(without_webgpu_the_gpu_falls_back_and_says_why),
#endif
    };
    return TEST_RUN(tests);
}
