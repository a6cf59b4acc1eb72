/* The files that every release must open. Each version has one from either back end. */
#include "fixture.h"

#include "archive/file.h"
#include "base/alloc.h"

#include <stdlib.h>

#define SAVED_AT 0.3
#define LAST_TIME 0.5

typedef struct kept_file {
    const char *path;
    uint32_t version;
    skirl_backend backend;
    uint64_t hash_at_save, hash_at_last; /* On the CPU of any platform. */
} kept_file;

static const kept_file kept_files[] = {
    {TEST_FOLDER "/version1.snapshot", 1, SKIRL_BACKEND_CPU, 0x0EDA4BB74F1A976FU,
     0x7AF9701BD5C5FA4BU},
    {TEST_FOLDER "/version1_gpu.snapshot", 1, SKIRL_BACKEND_GPU, 0x15E67CB0909C4611U,
     0x788F9B2867FE7F8DU},
};

/* What only a host can add to the scene: calls that wait, and a surface's own handle. */
static void add_waiting_calls(skirl_world *world) {
    skirl_effect contrail;
    assert_ok(world, skirl_effect_find(world, "contrail", &contrail));
    skirl_instance trail = test_play(world, contrail, (skirl_vec3){0, 5, 0});
    skirl_segment segment = {{0, 5, 0}, {9, 5, 0}};
    assert_ok(world, skirl_instance_lay(world, trail, &segment, 1, 0));
    skirl_puff puff = {{1, 2, 3}, {0, 1, 0}, 2, 0.5F};
    assert_ok(world, skirl_instance_emit(world, trail, &puff, 1));
    skirl_height_field_desc field = skirl_height_field_defaults();
    field.columns = field.rows = 2;
    field.heights = (const float[]){0, 1, 2, 3};
    skirl_surface surface;
    assert_ok(world, skirl_height_field_create(world, &field, &surface));
}

/* For a new version's rows, whose files are not there yet. */
static void write_new_file(const kept_file *file) {
    assert_int_equal(file->version, SKIRL_SNAPSHOT_VERSION);
    skirl_world *world = test_world(file->backend);
    skirl_scene *scene = read_everything();
    assert_ok(world, skirl_scene_start(scene, world));
    assert_ok(world, skirl_scene_advance(scene, world, SAVED_AT));
    add_waiting_calls(world);
    assert_ok(world, skirl_snapshot_save_file(world, scene, file->path));
    skirl_scene_destroy(scene);
    skirl_world_destroy(world);
    fail_msg("%s has been written; pin its hashes", file->path);
}

static void every_kept_file_opens_and_goes_on(void **state) {
    (void)state;
    for (const kept_file *file = kept_files; file < kept_files + SKL_COUNT(kept_files); file++) {
        void *data = NULL;
        size_t bytes = 0;
        if (skl_read_file(file->path, SIZE_MAX, &(skirl_allocator){0}, &data, &bytes, NULL) !=
            SKIRL_OK) {
            write_new_file(file);
        }
        skirl_world *world = test_world(SKIRL_BACKEND_CPU);
        skirl_scene *scene = read_everything();
        assert_ok(world, skirl_snapshot_restore_file(world, scene, file->path));
        /* The format cannot change without its number. */
        if (file->version == SKIRL_SNAPSHOT_VERSION && file->backend == SKIRL_BACKEND_CPU) {
            assert_saves(world, scene, (test_snapshot){data, bytes});
        }
        assert_int_equal(test_hash(world), file->hash_at_save);
        assert_ok(world, skirl_scene_advance(scene, world, LAST_TIME));
        assert_int_equal(test_hash(world), file->hash_at_last);
        free(data);
        skirl_scene_destroy(scene);
        skirl_world_destroy(world);
    }
    assert_int_equal(kept_files[SKL_COUNT(kept_files) - 1].version, SKIRL_SNAPSHOT_VERSION);
}

TEST_LIST(version_tests, TEST_ON_CPU(every_kept_file_opens_and_goes_on));
