/* Playing scenes in tests, on the CPU. */
#ifndef TESTS_SCENE_PLAYING_H
#define TESTS_SCENE_PLAYING_H

#include "reading.h"
#include "support/particles.h"

typedef struct test_playing {
    skirl_scene *scene;
    skirl_world *world;
} test_playing;

/* Fails on any note. */
test_playing test_start_scene(const char *text);
void test_finish(test_playing run);

void test_advance(test_playing run, double time);
skirl_scene_entry test_entry(const skirl_scene *scene, const char *name);
skirl_summary test_summary_at(test_playing run, const char *name, double time);

#endif
