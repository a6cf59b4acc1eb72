/* Snapshots in files, which are made in the working folder. */
#define _POSIX_C_SOURCE                                                                            \
    200809L /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "fixture.h"

#include "archive/file.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#endif

#define PATH "snapshot_test.skirl"

static skirl_world *busy_world(test_ledger *ledger) {
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.allocator = test_counting_allocator(ledger);
    skirl_world *world = test_world_from(&desc);
    skirl_particles_desc burst = test_burst(1000);
    burst.max_particles = 1000;
    test_start(world, &burst, (skirl_vec3){0});
    test_ticks(world, 1);
    return world;
}

static void a_file_may_have_any_name(void **state) {
    (void)state;
    static const char *const paths[] = {"-a 'b' %s.skirl",
                                        "\xE7\x81\xAB\xE8\x8A\xB1 \xD0\xB6.skirl"};
    test_ledger ledger = {0};
    skirl_world *world = busy_world(&ledger);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(world, skirl_snapshot_save_file(world, NULL, paths[i]));
        test_ticks(world, 1);
        test_snapshot saved = snapshot_of(world, NULL);
        assert_ok(world, skirl_snapshot_save_file(world, NULL, paths[i]));
        test_ticks(world, 1);
        assert_ok(world, skirl_snapshot_restore_file(world, NULL, paths[i]));
        assert_saves(world, NULL, saved);
        free(saved.data);
        (void)remove(paths[i]);
    }
    skirl_world_destroy(world);
}

static void a_bad_file_or_path_is_refused(void **state) {
    (void)state;
    test_ledger ledger = {0};
    skirl_world *world = busy_world(&ledger);
    test_snapshot saved = snapshot_of(world, NULL);
    test_snapshot longer = snapshot_copy(saved);
    const struct {
        size_t bytes;
        const char *words;
    } cases[] = {{0, "truncated"},
                 {20, "truncated"},
                 {saved.bytes - 1, "truncated"},
                 {saved.bytes + 8, "altered"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_ok(NULL, skl_write_file(PATH, longer.data, cases[i].bytes, NULL));
        assert_refused(world, skirl_snapshot_restore_file(world, NULL, PATH), SKIRL_ERROR_DAMAGED,
                       cases[i].words);
    }
    assert_int_equal(remove(PATH), 0);
    assert_refused(world, skirl_snapshot_restore_file(world, NULL, TEST_FOLDER "/version1.holo"),
                   SKIRL_ERROR_DAMAGED, "not a Skirl snapshot");
    assert_refused(world, skirl_snapshot_restore_file(world, NULL, PATH), SKIRL_ERROR_FILE,
                   "cannot read \"" PATH "\": No such file");
    assert_refused(world, skirl_snapshot_save_file(world, NULL, "nowhere/" PATH), SKIRL_ERROR_FILE,
                   "cannot write \"nowhere/");
    assert_refused(world, skirl_snapshot_save_file(world, NULL, "."), SKIRL_ERROR_FILE, "write");
    assert_refused(world, skirl_snapshot_save_file(world, NULL, NULL), SKIRL_ERROR_INVALID, "path");
    assert_saves(world, NULL, saved);

    skirl_scene_desc desc = skirl_scene_defaults();
    desc.path = PATH;
    skirl_scene *scene = NULL;
    assert_int_equal(skirl_scene_read(&desc, &scene, NULL), SKIRL_ERROR_FILE);
    free(saved.data);
    free(longer.data);
    skirl_world_destroy(world);
}

/* A limit on the size of files stands in for a full disk. */
static void a_failed_write_keeps_the_old_file(void **state) {
    (void)state;
    test_ledger ledger = {0};
    skirl_world *world = busy_world(&ledger);
    test_snapshot old = snapshot_of(world, NULL);
    assert_ok(world, skirl_snapshot_save_file(world, NULL, PATH));
    test_ticks(world, 1);
    ledger.failing = ledger.allocations + 1;
    assert_int_equal(skirl_snapshot_save_file(world, NULL, PATH), SKIRL_ERROR_OUT_OF_MEMORY);
#ifndef _WIN32
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
    skirl_result result = skirl_snapshot_save_file(world, NULL, PATH);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_refused(world, result, SKIRL_ERROR_FILE, "cannot write \"" PATH "\": File too large");
#endif
    assert_int_not_equal(remove(PATH ".0.part"), 0);
    long failures = 0;
    do {
        ledger.failing = ledger.allocations + ++failures;
    } while (skirl_snapshot_restore_file(world, NULL, PATH) == SKIRL_ERROR_OUT_OF_MEMORY);
    assert_saves(world, NULL, old);
    assert_int_equal(remove(PATH), 0);
    free(old.data);
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

TEST_LIST(file_tests, TEST_ON_CPU(a_file_may_have_any_name),
          TEST_ON_CPU(a_bad_file_or_path_is_refused),
          TEST_ON_CPU(a_failed_write_keeps_the_old_file));
