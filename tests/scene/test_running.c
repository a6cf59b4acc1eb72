/* Scenes in a world: motion, cues and entries. */
#include "playing.h"

#include "base/vector.h"

#include <string.h>

#define STILL "speed: 0 lifetime: 100 wind_response: 0 "

static skirl_scene_object object_at(test_playing run, const char *name, double time) {
    test_advance(run, time);
    return test_object(run.scene, name);
}

static void blocks_play_unless_told_not_to(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "particles A { " STILL "position: [1, 2, 3] burst_count: 5 }\n"
        "particles Off { burst_count: 5 autoplay: false }\n"
        "particles Parent { burst_count: 4 lifetime: 0.5 sub_emitter { system: Child count: 3 } }\n"
        "particles Child { " STILL "rate: 1000 }");
    skirl_summary first = test_summary_at(run, "A", 0);
    assert_int_equal(first.count, 5);
    assert_near(first.centre[2], 3, 1e-6);
    assert_int_equal(test_summary_at(run, "Off", 1).count, 0);
    assert_int_equal(test_summary_at(run, "Child", 1).count, 12);
    test_finish(run);
}

static void an_objects_size_does_not_scale_its_effect(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "particles Shot { burst_count: 1 speed: 1 lifetime: 9 autoplay: false }\n"
        "orb Big { scale: 10 @effect('Shot') }\n"
        "orb Late { rotation: [0, 0, -90] @effect(name: Shot, scale: 3, offset: [0, 1, 0], "
        "delay: 1) }");
    assert_int_equal(test_summary_at(run, "Late", 0.5).count, 0);
    assert_near(test_summary_at(run, "Big", 2).centre[1], 2, 1e-3);
    assert_near(test_summary_at(run, "Late", 2).centre[0], 4, 1e-3);
    test_finish(run);
}

static void a_prewarmed_scene_has_its_trails_at_time_0(void **state) {
    (void)state;
    test_playing run =
        test_start_scene("environment { prewarm: 2 }\n"
                         "particles Wake { " STILL "rate_over_distance: 1 autoplay: false }\n"
                         "orb Craft { velocity: [10, 0, 0] @effect(Wake) }");
    assert_near(test_summary_at(run, "Craft", 0).count, 20, 1);
    assert_near(object_at(run, "Craft", 0.51).position.x, 25.1, 1e-4);
    test_finish(run);
}

static void cues_play_at_their_times(void **state) {
    (void)state;
    test_playing run =
        test_start_scene("particles Pop { " STILL "burst_count: 2 autoplay: false }\n"
                         "cue { time: 0.5 effect: Pop repeat: 1 position: [7, 0, 0] }");
    assert_int_equal(test_summary_at(run, "Pop", 0.5).count, 0);
    assert_int_equal(test_summary_at(run, "Pop", 0.5 + TEST_TICK).count, 2);
    skirl_summary later = test_summary_at(run, "Pop", 3);
    assert_int_equal(later.count, 6);
    assert_near(later.centre[0], 7, 1e-6);
    test_finish(run);
}

static void paths_are_followed_at_their_speed(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "group Jet { @path(points: [[0, 0, 0], [10, 0, 0], [10, 0, 10]], speed: 10, face: true)\n"
        "  orb Nose { position: [0, 0, -1] } }\n"
        "orb Ring { @path(points: [[1,0,0], [0,0,1], [-1,0,0], [0,0,-1]], closed: true, smooth: "
        "true, loop: true) }\n"
        "orb Drift { position: [1, 0, 0] velocity: [0, 2, 0] }");
    assert_vec3(object_at(run, "Nose", 0.505).position, 6.05, 0, 0);
    assert_vec3(object_at(run, "Nose", 1.5).position, 10, 0, 6);
    assert_vec3(object_at(run, "Nose", 4).position, 10, 0, 11);
    assert_vec3(object_at(run, "Drift", 4).position, 1, 8, 0);
    assert_near(skl_length(object_at(run, "Ring", 9).position), 0.94, 0.061);
    test_finish(run);
}

static void nothing_is_emitted_along_a_loops_jump(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "object Open { @path(points: [[0, 0, 0], [10, 0, 0]], speed: 10, loop: true)\n"
        "  @particle(" STILL "rate_over_distance: 10) }\n"
        "object Shut { @path(points: [[0, 0, 0], [5, 0, 0], [0, 0, 0]], speed: 10, loop: true)\n"
        "  @particle(" STILL "rate_over_distance: 10) }");
    assert_near((double)test_summary_at(run, "Open", 2.5).count, 250, 5);
    assert_near((double)test_summary_at(run, "Shut", 2.5).count, 250, 1);
    test_finish(run);
}

static void what_has_vanished_neither_shows_nor_emits(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "particles Puff { " STILL "rate: 60 autoplay: false }\n"
        "orb M { geometry: cone @effect(Puff) @path(points: [[0,0,0], [1,0,0]], delay: 1, "
        "period: 3, loop: true, vanish: true) }");
    assert_false(object_at(run, "M", 0.5).visible);
    assert_true(object_at(run, "M", 1.5).visible);
    assert_false(object_at(run, "M", 3).visible);
    assert_near((double)test_summary_at(run, "Puff", 3.5).count, 60, 2);
    assert_vec3(object_at(run, "M", 4.25).position, 0.25, 0, 0);
    test_finish(run);
}

static void keyframes_ease_and_cut(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "orb A { @keyframes(loop: true, keys: [{ time: 0 position: 0 rotation: 0 },\n"
        "  { time: 1 position: [4, 0, 0] ease: in }, { time: 2 rotation: [0, 360, 0] }]) }\n"
        "camera C { @keyframes(keys: [{ time: 0 position: [0, 0, 5] look_at: 0 fov: 30 },\n"
        "  { time: 3 fov: 90 }, { time: 3.1 position: [9, 0, 0] ease: step }]) }");
    skirl_scene_object object = object_at(run, "A", 2.5);
    assert_vec3(object.position, 1, 0, 0);
    assert_vec3(skl_rotate(object.rotation, (skirl_vec3){0, 0, 1}), 1, 0, 0);
    skirl_camera camera = {.size = sizeof camera};
    skirl_scene_get_camera(run.scene, &camera);
    assert_vec3(camera.position, 0, 0, 5);
    assert_near(camera.fov, 80 * SKL_PI / 180, 1e-5);
    test_advance(run, 3.1);
    skirl_scene_get_camera(run.scene, &camera);
    assert_vec3(camera.position, 9, 0, 0);
    test_finish(run);
}

static void colliders_wind_and_gravity_reach_the_world(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "environment { gravity: -2 } object Floor @collidable { geometry: plane scale: [9, "
        "1, 9] }\n"
        "particles Drop { position: [0, 1, 0] burst_count: 1 " STILL
        "gravity_modifier: 1 collision { bounce: 0 } }\n"
        "particles Fall { position: [0, 1, 0] burst_count: 1 " STILL "gravity_modifier: 1 }\n"
        "particles Leaf { burst_count: 1 " STILL "wind_response: 100 }\n"
        "object Fan @wind { wind_direction: [0, 0, 1] wind_strength: 3 turbulence: 0 }");
    assert_near(test_summary_at(run, "Drop", 2).centre[1], 0, 0.01);
    assert_near(test_summary_at(run, "Fall", 2).centre[1], -3, 0.05);
    assert_near(test_summary_at(run, "Leaf", 2).centre[2], 6, 0.1);
    test_finish(run);
}

static void a_layer_can_follow_the_camera(void **state) {
    (void)state;
    test_playing run =
        test_start_scene("camera C { position: [0, 2, 0] velocity: [50, 0, 0] }\n"
                         "object W { @rain(count: 500, follow_camera: true) @fog(count: 300) }");
    skirl_summary rain = test_summary_at(run, "W", 2);
    assert_int_equal(rain.count, 500);
    assert_near(rain.centre[0], 100, 2);
    assert_near(test_summary_at(run, "W.fog", 2).centre[0], 0, 2);
    test_finish(run);
}

static uint64_t hash_at_rate(const char *text, int frames_a_second) {
    test_playing run = test_start_scene(text);
    for (int frame = 0; frame < 2 * frames_a_second; frame++) {
        test_advance(run, (double)frame / frames_a_second);
    }
    test_advance(run, 2);
    uint64_t hash = test_hash(run.world);
    test_finish(run);
    return hash;
}

static void the_state_is_the_same_at_any_frame_rate(void **state) {
    (void)state;
#define QUIET                                                                                      \
    "cue { time: 0.31 effect: hit repeat: 0.4 } particles P { rate: 77 spread: 40 collision: "     \
    "true }"
    static const char *const texts[] = {QUIET,
                                        QUIET "orb M @collidable { @effect(exhaust) @path(points: "
                                              "[[0,1,0], [40,9,0]], speed: 47, loop: true) }"};
    for (size_t i = 0; i < 2; i++) {
        uint64_t at_once = hash_at_rate(texts[i], 0);
        assert_true(hash_at_rate(texts[i], 24) == at_once);
        assert_true(hash_at_rate(texts[i], 144) == at_once);
    }
}

static void calls_out_of_order_are_refused(void **state) {
    (void)state;
    test_playing run = {test_scene("particles Mine { }"), test_world(SKIRL_BACKEND_CPU)};
    assert_int_equal(skirl_scene_advance(run.scene, run.world, 1), SKIRL_ERROR_ORDER);
    skirl_effect effect;
    assert_ok(run.world, skirl_scene_define(run.scene, run.world));
    assert_ok(run.world, skirl_effect_find(run.world, "Mine", &effect));
    assert_int_equal(test_stats(run.world).instances, 0);
    assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    test_advance(run, 1);
    assert_int_equal(skirl_scene_advance(run.scene, run.world, 0.5), SKIRL_ERROR_ORDER);
    assert_int_equal(skirl_scene_advance(run.scene, run.world, NAN), SKIRL_ERROR_INVALID);
    test_finish(run);
}

static void a_failed_start_leaves_nothing_behind(void **state) {
    (void)state;
    test_playing run = {test_scene("particles Mine { } wind_zone A { } wind_zone B { }"),
                        test_world(SKIRL_BACKEND_CPU)};
    skirl_wind_desc desc = skirl_wind_defaults();
    skirl_wind wind;
    for (int i = 1; i < SKIRL_MAX_WINDS; i++) {
        assert_ok(run.world, skirl_wind_create(run.world, &desc, &wind));
    }
    assert_int_equal(skirl_scene_start(run.scene, run.world), SKIRL_ERROR_LIMIT);
    assert_contains(skirl_world_error(run.world)->message, "32");
    skirl_effect effect;
    assert_int_equal(skirl_effect_find(run.world, "Mine", &effect), SKIRL_ERROR_NOT_FOUND);
    assert_ok(run.world, skirl_wind_create(run.world, &desc, &wind));
    test_finish(run);
}

static void a_trait_that_is_off_has_an_empty_entry(void **state) {
    (void)state;
    test_playing run = test_start_scene("object Off { @particle_emitter auto_activate: false }\n"
                                        "object Dry { @rain(enabled: false) }\n"
                                        "object Torch { @particle(type: fire, rate: 0) }");
    assert_int_equal(test_summary_at(run, "Off", 1).spawned, 0);
    assert_int_equal(test_summary_at(run, "Dry", 1).spawned, 0);
    assert_true(test_summary_at(run, "Torch", 1).count > 50);
    test_finish(run);
}

static void a_layers_corners_are_in_the_world(void **state) {
    (void)state;
    test_playing run = test_start_scene(
        "object F { position: 50 @fog(count: 400, bounds: [10, 2, 0, 14, 3, 4]) }");
    skirl_summary fog = test_summary_at(run, "F", 0.1);
    assert_near(fog.centre[0], 12, 0.3);
    assert_near(fog.centre[1], 2.5, 0.1);
    assert_near(fog.centre[2], 2, 0.3);
    test_finish(run);
}

static void a_failed_start_names_the_line(void **state) {
    (void)state;
    test_playing run = {test_scene("\n\nparticles Big { max_particles: 33554432 }"),
                        test_world(SKIRL_BACKEND_CPU)};
    skirl_effect taken;
    assert_ok(run.world, skirl_effect_find(run.world, "smoke", &taken));
    assert_int_equal(skirl_scene_start(run.scene, run.world), SKIRL_ERROR_LIMIT);
    const char *message = skirl_world_error(run.world)->message;
    assert_contains(message, "line 3: ");
    assert_null(strstr(strstr(message, "Big") + 1, "Big"));
    test_finish(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(blocks_play_unless_told_not_to),
                                       cmocka_unit_test(an_objects_size_does_not_scale_its_effect),
                                       cmocka_unit_test(a_prewarmed_scene_has_its_trails_at_time_0),
                                       cmocka_unit_test(cues_play_at_their_times),
                                       cmocka_unit_test(paths_are_followed_at_their_speed),
                                       cmocka_unit_test(nothing_is_emitted_along_a_loops_jump),
                                       cmocka_unit_test(what_has_vanished_neither_shows_nor_emits),
                                       cmocka_unit_test(keyframes_ease_and_cut),
                                       cmocka_unit_test(colliders_wind_and_gravity_reach_the_world),
                                       cmocka_unit_test(a_layer_can_follow_the_camera),
                                       cmocka_unit_test(the_state_is_the_same_at_any_frame_rate),
                                       cmocka_unit_test(calls_out_of_order_are_refused),
                                       cmocka_unit_test(a_trait_that_is_off_has_an_empty_entry),
                                       cmocka_unit_test(a_layers_corners_are_in_the_world),
                                       cmocka_unit_test(a_failed_start_names_the_line),
                                       cmocka_unit_test(a_failed_start_leaves_nothing_behind)};
    return TEST_RUN(tests);
}
