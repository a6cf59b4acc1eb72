#include "playing.h"

#include <stdlib.h>
#include <string.h>

test_playing test_start_scene(const char *text) {
    return test_start_scene_on(SKIRL_BACKEND_CPU, text);
}

test_playing test_start_scene_on(skirl_backend backend, const char *text) {
    test_playing run = {test_scene(text), test_world(backend)};
    assert_ok(run.world, skirl_scene_start(run.scene, run.world));
    return run;
}

void test_finish(test_playing run) {
    skirl_world_destroy(run.world);
    skirl_scene_destroy(run.scene);
}

void test_advance(test_playing run, double time) {
    assert_ok(run.world, skirl_scene_advance(run.scene, run.world, time));
}

skirl_scene_entry test_entry(const skirl_scene *scene, const char *name) {
    skirl_scene_entry entry = {.size = sizeof entry};
    uint32_t index = 0;
    do {
        assert_true(skirl_scene_get_entry(scene, index++, &entry));
    } while (strcmp(entry.name, name) != 0);
    return entry;
}

skirl_summary test_summary_at(test_playing run, const char *name, double time) {
    test_advance(run, time);
    return test_summary(run.world, test_entry(run.scene, name).selection);
}

static void keep_particle(const skirl_particle *particle, void *user) {
    test_particles *kept = user;
    kept->at[kept->count++] = *particle;
}

test_particles test_particles_at(test_playing run, const char *name, double time) {
    test_particles kept = {calloc(test_summary_at(run, name, time).count + 1, sizeof *kept.at)};
    assert_non_null(kept.at);
    assert_ok(run.world, skirl_capture_visit(run.world, test_entry(run.scene, name).selection,
                                             keep_particle, &kept));
    return kept;
}
