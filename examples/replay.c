/* Runs each built-in scene on the CPU, and prints a hash of its state. The hashes are the same on
 * every processor and at any thread count, which is what a replay or a lockstep game needs. */
#include <skirl/skirl.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define SECONDS 2.0
#define FLUID_SECONDS 0.1 /* A tick of fluid is far more work. */

static bool read_scene(const char *name, skirl_scene **scene, skirl_error *error) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = skirl_builtin_scene_text(name);
    desc.length = strlen(desc.text);
    return skirl_scene_read(&desc, scene, error) == SKIRL_OK;
}

static bool create_world(skirl_world **world, skirl_error *error) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = SKIRL_BACKEND_CPU;
    desc.tier = SKIRL_TIER_ULTRA;
    return skirl_world_create(&desc, world, error) == SKIRL_OK;
}

static double seconds_to_run(const skirl_scene *scene) {
    skirl_scene_entry entry = {.size = sizeof entry};
    for (uint32_t i = 0; skirl_scene_get_entry(scene, i, &entry); i++) {
        if (strcmp(entry.kind, "fluid") == 0) {
            return FLUID_SECONDS;
        }
    }
    return SECONDS;
}

static bool print_hash(const char *name, skirl_scene *scene, skirl_world *world) {
    uint64_t hash = 0;
    if (skirl_scene_start(scene, world) != SKIRL_OK ||
        skirl_scene_advance(scene, world, seconds_to_run(scene)) != SKIRL_OK ||
        skirl_capture_request(world) != SKIRL_OK || skirl_world_wait(world) != SKIRL_OK ||
        skirl_capture_hash(world, &hash) != SKIRL_OK) {
        return false;
    }
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    printf("%016" PRIx64 " %s (%s)\n", hash, name, skirl_kernel_name(stats.kernel));
    return true;
}

int main(void) {
    bool is_ok = true;
    for (uint32_t i = 0; is_ok && skirl_builtin_scene_name(i); i++) {
        const char *name = skirl_builtin_scene_name(i);
        skirl_scene *scene = NULL;
        skirl_world *world = NULL;
        skirl_error error;
        is_ok = read_scene(name, &scene, &error) && create_world(&world, &error) &&
                print_hash(name, scene, world);
        if (!is_ok) {
            fprintf(stderr, "%s\n", world ? skirl_world_error(world)->message : error.message);
        }
        skirl_world_destroy(world);
        skirl_scene_destroy(scene);
    }
    return !is_ok;
}
