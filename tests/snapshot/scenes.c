/* Scenes, with their fluids and bodies. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#define SAVED_AT 0.3
#define LAST_TIME 0.5

typedef struct running {
    skirl_world *world;
    skirl_scene *scene;
} running;

static void advance(running run, double time) {
    assert_ok(run.world, skirl_scene_advance(run.scene, run.world, time));
}

static running start(skirl_backend backend, double time) {
    running run = {test_world(backend), read_everything()};
    assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    advance(run, time);
    return run;
}

static running resume(skirl_backend backend, test_snapshot from) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.tick_rate = 45;
    desc.seed = 5;
    desc.body_substeps = 3;
    running run = {test_world_from(&desc), read_everything()};
    snapshot_restore(run.world, run.scene, from);
    return run;
}

static void stop(running run) {
    skirl_scene_destroy(run.scene);
    skirl_world_destroy(run.world);
}

static void assert_same_objects(running a, running b) {
    skirl_scene_object first = {.size = sizeof first};
    skirl_scene_object second = first;
    assert_true(skirl_scene_time(a.scene) == skirl_scene_time(b.scene));
    for (uint32_t i = 0; skirl_scene_get_object(a.scene, i, &first); i++) {
        assert_true(skirl_scene_get_object(b.scene, i, &second));
        assert_memory_equal(&first.position, &second.position, sizeof first.position);
        assert_int_equal(first.body.id, second.body.id);
    }
    skirl_scene_entry entry = {.size = sizeof entry};
    skirl_scene_entry twin = entry;
    for (uint32_t i = 0; skirl_scene_get_entry(a.scene, i, &entry); i++) {
        assert_true(skirl_scene_get_entry(b.scene, i, &twin));
        assert_memory_equal(&entry.selection, &twin.selection, sizeof entry.selection);
    }
}

static void a_scene_goes_on_with_the_same_bits(void **state) {
    running run = start(test_backend(state), SAVED_AT + 0.004);
    test_snapshot saved = snapshot_of(run.world, run.scene);
    running fresh = resume(test_backend(state), saved);
    assert_same_objects(run, fresh);
    advance(run, LAST_TIME);
    advance(fresh, LAST_TIME);
    assert_same_objects(run, fresh);
    if (test_backend(state) == SKIRL_BACKEND_CPU) {
        test_snapshot last = snapshot_of(run.world, run.scene);
        assert_saves(fresh.world, fresh.scene, last);
        free(last.data);
    }
    uint64_t outcome = outcome_of(run.world);
    assert_int_equal(outcome_of(fresh.world), outcome);
    snapshot_restore(run.world, run.scene, saved);
    advance(run, LAST_TIME);
    assert_int_equal(outcome_of(run.world), outcome);
    free(saved.data);
    stop(fresh);
    stop(run);
}

static void a_scene_can_be_saved_before_it_first_advances(void **state) {
    (void)state;
    running run = {test_world(SKIRL_BACKEND_CPU), read_everything()};
    assert_refused(run.world, skirl_snapshot_request(run.world, run.scene), SKIRL_ERROR_ORDER,
                   "not been started");
    test_snapshot empty = snapshot_of(run.world, NULL);
    assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    test_snapshot first = snapshot_of(run.world, run.scene);
    advance(run, SAVED_AT);
    test_snapshot later = snapshot_of(run.world, run.scene);
    snapshot_restore(run.world, NULL, empty);
    assert_saves(run.world, NULL, empty);
    assert_int_equal(test_summary(run.world, (skirl_selection){0}).count, 0);
    snapshot_restore(run.world, run.scene, first);
    advance(run, SAVED_AT);
    assert_saves(run.world, run.scene, later);
    free(empty.data);
    free(first.data);
    free(later.data);
    stop(run);
}

static void assert_entries_alike(running a, running b) {
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(a.scene, i, &entry); i++) {
        skirl_summary first = test_summary(a.world, entry.selection);
        skirl_summary second = test_summary(b.world, entry.selection);
        assert_near((double)first.count, (double)second.count, 0.02 * (double)second.count);
        for (int axis = 0; axis < 3; axis++) {
            assert_near(first.centre[axis], second.centre[axis], 0.02);
        }
    }
}

static void a_scene_crosses_to_the_other_back_end_and_back(void **state) {
    (void)state;
    running run = start(SKIRL_BACKEND_CPU, SAVED_AT);
    test_snapshot saved = snapshot_of(run.world, run.scene);
    running other = resume(SKIRL_BACKEND_GPU, saved);
    assert_int_equal(test_hash(other.world), test_hash(run.world));
    advance(run, SAVED_AT + 0.05);
    advance(other, SAVED_AT + 0.05);
    assert_entries_alike(other, run);
    free(saved.data);
    saved = snapshot_of(other.world, other.scene);
    snapshot_restore(run.world, run.scene, saved);
    assert_int_equal(test_hash(run.world), test_hash(other.world));
    advance(run, SAVED_AT + 0.1);
    advance(other, SAVED_AT + 0.1);
    assert_entries_alike(run, other);
    free(saved.data);
    stop(other);
    stop(run);
}

static skirl_scene *read_text(const char *text, const char *override) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = text;
    desc.overrides = &override;
    desc.override_count = override != NULL;
    skirl_scene *scene = NULL;
    assert_ok(NULL, skirl_scene_read(&desc, &scene, NULL));
    return scene;
}

static void another_scene_is_refused_by_name(void **state) {
    (void)state;
    static const char text[] = "scene Duel {\nparticles A { emission { rate: 60 } }\n}";
    const struct {
        const char *text, *override, *refusal;
    } cases[] = {
        {"scene Duel {\r\nparticles A { emission { rate: 60 } }\r\n}", NULL, NULL},
        {"scene Race { particles A { } }", NULL, "scene \"Duel\", and this is \"Race\""},
        {text, "A.lifetime=3", "scene \"Duel\" with other text or overrides"},
    };
    running run = {test_world(SKIRL_BACKEND_CPU), read_text(text, NULL)};
    assert_string_equal(skirl_scene_effect_name(run.scene, 0), "A");
    assert_null(skirl_scene_effect_name(run.scene, 1));
    assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    advance(run, 0.25);
    test_snapshot saved = snapshot_of(run.world, run.scene);
    test_snapshot bare = snapshot_of(run.world, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        running other = {test_world(SKIRL_BACKEND_CPU),
                         read_text(cases[i].text, cases[i].override)};
        skirl_result result =
            skirl_snapshot_restore(other.world, other.scene, saved.data, saved.bytes);
        assert_refused(other.world, result, cases[i].refusal ? SKIRL_ERROR_INVALID : SKIRL_OK,
                       cases[i].refusal ? cases[i].refusal : "");
        assert_int_equal(test_stats(other.world).particles, cases[i].refusal ? 0 : 15);
        snapshot_restore(other.world, NULL, saved);
        assert_saves(other.world, NULL, bare);
        stop(other);
    }
    assert_refused(run.world, skirl_snapshot_restore(run.world, run.scene, bare.data, bare.bytes),
                   SKIRL_ERROR_INVALID, "without a scene");
    free(saved.data);
    free(bare.data);
    stop(run);
}

TEST_LIST(scene_tests, TEST_SLOW_ON_GPU(a_scene_goes_on_with_the_same_bits),
          TEST_ON_CPU(a_scene_can_be_saved_before_it_first_advances),
          TEST_ON_LONG_GPU(a_scene_crosses_to_the_other_back_end_and_back),
          TEST_ON_CPU(another_scene_is_refused_by_name));
