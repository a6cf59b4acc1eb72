/* Reading scenes in tests. */
#ifndef TESTS_SCENE_READING_H
#define TESTS_SCENE_READING_H

#include "support/support.h"

#include "skirl/scene.h"

typedef struct test_reading {
    skirl_result result;
    skirl_scene *scene;
    char ids[512];       /* "id line:column;" for each diagnostic. */
    char messages[4096]; /* One a line. */
} test_reading;

/* `override` may be NULL. The caller destroys the scene. */
test_reading test_read(const char *text, const char *override);

/* Fails on any note. */
skirl_scene *test_scene(const char *text);

skirl_scene_object test_object(const skirl_scene *scene, const char *name);

#define assert_vec3(vector, x_value, y_value, z_value)                                             \
    do {                                                                                           \
        assert_near((vector).x, x_value, 1e-4);                                                    \
        assert_near((vector).y, y_value, 1e-4);                                                    \
        assert_near((vector).z, z_value, 1e-4);                                                    \
    } while (0)

#endif
