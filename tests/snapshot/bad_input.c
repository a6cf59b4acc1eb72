/* What is refused, and that the world is then as it was. */
#include "fixture.h"

#include "archive/container.h"

#include <stdlib.h>
#include <string.h>

#define SECTION_HEAD 12U

/* A world that has gone on since its snapshot. */
typedef struct trial {
    skirl_world *world;
    skirl_scene *scene;
    test_snapshot early, late;
} trial;

static trial begin_trial(const skirl_world_desc *desc) {
    trial made = {test_world_from(desc), read_everything()};
    assert_ok(made.world, skirl_scene_start(made.scene, made.world));
    assert_ok(made.world, skirl_scene_advance(made.scene, made.world, 0.2));
    made.early = snapshot_of(made.world, made.scene);
    assert_ok(made.world, skirl_scene_advance(made.scene, made.world, 0.3));
    made.late = snapshot_of(made.world, made.scene);
    return made;
}

static void end_trial(trial done) {
    free(done.early.data);
    free(done.late.data);
    skirl_scene_destroy(done.scene);
    skirl_world_destroy(done.world);
}

static skirl_result try_restoring(trial with, test_snapshot snapshot) {
    return skirl_snapshot_restore(with.world, with.scene, snapshot.data, snapshot.bytes);
}

static size_t next_section(test_snapshot snapshot, size_t at) {
    uint64_t length = 0;
    memcpy(&length, snapshot.data + at + 4, sizeof length);
    return at + SECTION_HEAD + (size_t)length;
}

static void reseal(test_snapshot snapshot) {
    skl_header header;
    memcpy(&header, snapshot.data, sizeof header);
    header.bytes = snapshot.bytes;
    header.checksum =
        skl_checksum(snapshot.data + sizeof header, snapshot.bytes - sizeof header, header.version);
    memcpy(snapshot.data, &header, sizeof header);
}

static void a_truncated_snapshot_is_refused(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    trial test = begin_trial(&desc);
    test_snapshot whole = test.early;
    for (size_t bytes = 0; bytes < whole.bytes; bytes += bytes < 100 ? 1 : 997) {
        assert_refused(test.world, try_restoring(test, (test_snapshot){whole.data, bytes}),
                       SKIRL_ERROR_DAMAGED, "truncated");
    }
    for (size_t at = sizeof(skl_header); at < whole.bytes; at = next_section(whole, at)) {
        test_snapshot cut = snapshot_copy((test_snapshot){whole.data, at});
        assert_refused(test.world, try_restoring(test, cut), SKIRL_ERROR_DAMAGED, "truncated");
        /* With a header to match, all before it is loaded, and has to be undone. */
        reseal(cut);
        assert_int_not_equal(try_restoring(test, cut), SKIRL_OK);
        assert_saves(test.world, test.scene, test.late);
        free(cut.data);
    }
    end_trial(test);
}

static void an_altered_or_newer_snapshot_is_refused(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    trial test = begin_trial(&desc);
    test_snapshot bad = snapshot_copy(test.early);
    for (size_t at = 0; at < bad.bytes; at += at < 64 || at + 200 > bad.bytes ? 1 : 101) {
        unsigned char bit = (unsigned char)(1U << at % 8);
        bool is_version = at / 4 == offsetof(skl_header, version) / 4;
        bad.data[at] ^= bit;
        assert_refused(test.world, try_restoring(test, bad),
                       is_version ? SKIRL_ERROR_VERSION : SKIRL_ERROR_DAMAGED,
                       at >= offsetof(skl_header, checksum) ? "altered" : "snapshot");
        bad.data[at] ^= bit;
    }
    assert_refused(test.world, try_restoring(test, (test_snapshot){bad.data, bad.bytes + 1}),
                   SKIRL_ERROR_DAMAGED, "altered");
    bad.data[offsetof(skl_header, version)] = SKIRL_SNAPSHOT_VERSION + 1;
    reseal(bad);
    assert_refused(test.world, try_restoring(test, bad), SKIRL_ERROR_VERSION, "newer");
    assert_refused(test.world, skirl_snapshot_restore(test.world, NULL, "object A { }", 12),
                   SKIRL_ERROR_DAMAGED, "not a Skirl snapshot");
    assert_refused(test.world, skirl_snapshot_restore(test.world, NULL, NULL, 12),
                   SKIRL_ERROR_INVALID, "data is NULL");
    assert_int_equal(skirl_snapshot_restore(NULL, NULL, bad.data, 12), SKIRL_ERROR_INVALID);
    assert_saves(test.world, test.scene, test.late);
    free(bad.data);
    end_trial(test);
}

static void no_two_bits_cancel_in_the_checksum(void **state) {
    (void)state;
    enum { BITS = 8 * 136 };
    unsigned char bytes[BITS / 8] = {0};
    uint64_t sound = skl_checksum(bytes, sizeof bytes, 1);
    for (unsigned pair = 0; pair < BITS * BITS; pair++) {
        unsigned first = pair / BITS;
        unsigned second = pair % BITS;
        bytes[first / 8] |= (unsigned char)(1U << first % 8);
        bytes[second / 8] |= (unsigned char)(1U << second % 8);
        assert_true(skl_checksum(bytes, sizeof bytes, 1) != sound);
        bytes[first / 8] = bytes[second / 8] = 0;
    }
}

/* Whatever a word is changed to, loading neither strays nor leaves half of it behind. */
static void a_wrong_word_under_a_right_checksum_is_loaded_or_undone(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    trial test = begin_trial(&desc);
    test_snapshot bad = snapshot_copy(test.early);
    size_t stride = test_is_long() ? 4 * 5 : 4 * 83;
    uint32_t refusals = 0;
    for (size_t at = sizeof(skl_header); at < bad.bytes; at += stride) {
        uint32_t word = 0;
        memcpy(&word, bad.data + at, sizeof word);
        word = at / stride % 2 ? word + 1 : 0x7FFFFF00U;
        memcpy(bad.data + at, &word, sizeof word);
        reseal(bad);
        if (try_restoring(test, bad) == SKIRL_OK) {
            snapshot_restore(test.world, test.scene, test.late);
        } else {
            refusals++;
            assert_saves(test.world, test.scene, test.late);
        }
        memcpy(bad.data + at, test.early.data + at, sizeof word);
    }
    assert_true(refusals > 10);
    assert_saves(test.world, test.scene, test.late);
    free(bad.data);
    end_trial(test);
}

static void a_short_buffer_and_another_space_are_refused(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    test_game game = game_start(&desc);
    game_run(&game, 1);
    test_snapshot saved = snapshot_of(game.world, NULL);
    size_t bytes = 0;
    saved.data[saved.bytes - 1] ^= 0xFF;
    unsigned char guard = saved.data[saved.bytes - 1];
    assert_refused(game.world,
                   skirl_snapshot_save(game.world, NULL, saved.data, saved.bytes - 1, &bytes),
                   SKIRL_ERROR_LIMIT, "the snapshot needs");
    assert_int_equal(bytes, saved.bytes);
    assert_int_equal(saved.data[saved.bytes - 1], guard);
    assert_ok(game.world, skirl_snapshot_save(game.world, NULL, saved.data, bytes, &bytes));
    desc.up_axis = SKIRL_UP_Z;
    skirl_world *other = test_world_from(&desc);
    assert_refused(other, skirl_snapshot_restore(other, NULL, saved.data, saved.bytes),
                   SKIRL_ERROR_INVALID, "up_axis Y, left_handed false and units_per_metre 1");
    free(saved.data);
    skirl_world_destroy(other);
    skirl_world_destroy(game.world);
}

/* The scene replaces a game, and then the game the scene, so that each makes all of its own. */
static void each_allocation_of_a_restore_may_fail(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    trial source = begin_trial(&desc);
    desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    test_game game = game_start(&desc);
    game_run(&game, 7);
    test_snapshot saves[] = {source.late, snapshot_of(game.world, NULL)};
    for (size_t i = 0; i < 2; i++) {
        skirl_world *world = game.world;
        test_snapshot before = snapshot_of(world, NULL);
        uint64_t hash = test_hash(world);
        long failures = 0;
        for (skirl_result result = SKIRL_PENDING; result != SKIRL_OK;) {
            ledger.failing = ledger.allocations + ++failures;
            result = skirl_snapshot_restore(world, NULL, saves[i].data, saves[i].bytes);
            ledger.failing = 0;
            if (result != SKIRL_OK) {
                assert_refused(world, result, SKIRL_ERROR_OUT_OF_MEMORY, "memory");
                assert_int_equal(test_hash(world), hash);
            }
            if (result != SKIRL_OK && desc.backend == SKIRL_BACKEND_CPU) {
                assert_saves(world, NULL, before);
            }
        }
        assert_true(failures > 5);
        test_ticks(world, 1);
        free(before.data);
    }
    free(saves[1].data);
    skirl_world_destroy(game.world);
    assert_int_equal(ledger.blocks, 0);
    end_trial(source);
}

static void each_allocation_of_a_request_may_fail(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(&ledger);
    test_game game = game_start(&desc);
    game_run(&game, 2);
    long failures = 0;
    size_t bytes = 0;
    for (skirl_result result = SKIRL_PENDING; result != SKIRL_OK;) {
        assert_int_equal(skirl_snapshot_poll(game.world, NULL, 0, &bytes), SKIRL_ERROR_ORDER);
        ledger.failing = ledger.allocations + ++failures;
        result = skirl_snapshot_request(game.world, NULL);
        ledger.failing = 0;
        assert_true(result == SKIRL_OK || result == SKIRL_ERROR_OUT_OF_MEMORY);
    }
    assert_true(failures > 2);
    assert_ok(game.world, skirl_world_wait(game.world));
    assert_ok(game.world, skirl_snapshot_poll(game.world, NULL, 0, &bytes));
    skirl_world_destroy(game.world);
    assert_int_equal(ledger.blocks, 0);
}

TEST_LIST(bad_input_tests, TEST_ON_CPU(a_truncated_snapshot_is_refused),
          TEST_ON_CPU(an_altered_or_newer_snapshot_is_refused),
          TEST_ON_CPU(no_two_bits_cancel_in_the_checksum),
          TEST_ON_CPU(a_wrong_word_under_a_right_checksum_is_loaded_or_undone),
          TEST_ON_BOTH(a_short_buffer_and_another_space_are_refused),
          TEST_SLOW_ON_GPU(each_allocation_of_a_restore_may_fail),
          TEST_ON_BOTH(each_allocation_of_a_request_may_fail));
