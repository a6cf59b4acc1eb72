/* Playing scenes in tests. */
#ifndef TESTS_SCENE_PLAYING_H
#define TESTS_SCENE_PLAYING_H

#include "reading.h"
#include "support/particles.h"

typedef struct test_playing {
    skirl_scene *scene;
    skirl_world *world;
} test_playing;

/* These fail on any note. The first is on the CPU. */
test_playing test_start_scene(const char *text);
test_playing test_start_scene_on(skirl_backend backend, const char *text);
void test_finish(test_playing run);

void test_advance(test_playing run, double time);
skirl_scene_entry test_entry(const skirl_scene *scene, const char *name);
skirl_summary test_summary_at(test_playing run, const char *name, double time);

/* An entry's particles, by id. The caller frees `at`. */
test_particles test_particles_at(test_playing run, const char *name, double time);

#endif
