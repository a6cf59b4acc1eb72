/* Reading scene text, where any one thing that the reader keeps may find no memory. */
#include "trial.h"

#include <string.h>

static void read_effects(memory_trial *trial) {
    const char *overrides[] = {"Sparks.emission.rate=50", "environment.gravity=-1.6"};
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = effects_scene;
    desc.length = strlen(effects_scene);
    desc.overrides = overrides;
    desc.override_count = 2;
    desc.allocator = trial->allocator;
    ATTEMPT(trial, skirl_scene_read(&desc, &trial->scene, &trial->error));
}

static void read_fluid(memory_trial *trial) {
    trial_read_scene(trial, fluid_scene);
}

static void read_bodies(memory_trial *trial) {
    trial_read_scene(trial, bodies_scene);
}

static void read_file(memory_trial *trial) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.path = SCENE_PATH;
    desc.allocator = trial->allocator;
    ATTEMPT(trial, skirl_scene_read(&desc, &trial->scene, &trial->error));
}

static void find_builtin_effect(memory_trial *trial) {
    trial_create_world(trial, NULL);
    skirl_effect effect;
    ATTEMPT(trial, skirl_effect_find(trial->world, "contrail", &effect));
}

static const char *builtin_name;

static void read_builtin_scene(memory_trial *trial) {
    trial_read_scene(trial, skirl_builtin_scene_text(builtin_name));
}

static void small_scenes(void **state) {
    (void)state;
    fail_each_allocation(SKIRL_BACKEND_CPU, read_effects);
    fail_each_allocation(SKIRL_BACKEND_CPU, read_fluid);
    fail_each_allocation(SKIRL_BACKEND_CPU, read_bodies);
    fail_each_allocation(SKIRL_BACKEND_CPU, read_file);
}

static void a_builtin_effect(void **state) {
    (void)state;
    fail_each_allocation(SKIRL_BACKEND_CPU, find_builtin_effect);
}

static void builtin_scenes(void **state) {
    (void)state;
    const char *const names[] = {"crowd", "drape", "flag", "jelly", "plume", "pour"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        builtin_name = names[i];
        fail_each_allocation(SKIRL_BACKEND_CPU, read_builtin_scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_scenes),
                                       cmocka_unit_test(a_builtin_effect),
                                       TEST_ON_LONG_CPU(builtin_scenes)};
    return TEST_RUN(tests);
}
