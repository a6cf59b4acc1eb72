/* What the tests of snapshots share. */
#ifndef TESTS_SNAPSHOT_FIXTURE_H
#define TESTS_SNAPSHOT_FIXTURE_H

#include "support/particles.h"

/* The caller frees `data`. */
typedef struct test_snapshot {
    unsigned char *data;
    size_t bytes;
} test_snapshot;

test_snapshot snapshot_of(skirl_world *world, const skirl_scene *scene);
test_snapshot snapshot_copy(test_snapshot snapshot);
void snapshot_restore(skirl_world *world, skirl_scene *scene, test_snapshot snapshot);

/* Whether the world would now save these very bytes. It is only for the CPU. */
void assert_saves(skirl_world *world, const skirl_scene *scene, test_snapshot expected);

/* All that a host can see: the particles, the counts, and the events, which it takes. */
uint64_t outcome_of(skirl_world *world);

/* The scene that has one of everything, not yet started. */
skirl_scene *read_everything(void);

/* A game that makes every call on effects and fields, at set ticks. It is rolled back by copying.
 */
typedef struct test_game {
    skirl_world *world;
    uint32_t tick;
    skirl_effect sparks, puffs, passing;
    skirl_instance trail, laid, placed, rain, fire, whirl;
    skirl_collider paddle, ball;
    skirl_surface hill;
    skirl_wind wind;
} test_game;

test_game game_start(const skirl_world_desc *desc);

/* It makes the next tick's calls before it returns, so that a snapshot has some that wait. */
void game_run(test_game *game, uint32_t until);

typedef struct test_list {
    const struct CMUnitTest *tests;
    size_t count;
} test_list;
#define TEST_LIST(name, ...)                                                                       \
    static const struct CMUnitTest name##_table[] = {__VA_ARGS__};                                 \
    const test_list name = {name##_table, sizeof name##_table / sizeof name##_table[0]}

extern const test_list rollback_tests, scene_tests, bad_input_tests, file_tests, version_tests,
    frame_tests;

#endif
