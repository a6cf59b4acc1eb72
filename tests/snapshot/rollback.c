/* Effects and fields go on from a snapshot as they did from the save. */
#include "fixture.h"

#include <stdlib.h>

#define LAST_TICK 30U

/* It differs from the game's in all that a snapshot brings with it. */
static skirl_world *other_world(skirl_backend backend) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.tick_rate = 25;
    desc.seed = 77;
    desc.tier = SKIRL_TIER_LOW;
    desc.gravity.y = 3;
    return test_world_from(&desc);
}

static void assert_goes_on(skirl_world *world, test_game game, test_snapshot from,
                           uint64_t outcome) {
    snapshot_restore(world, NULL, from);
    game.world = world;
    game_run(&game, LAST_TICK);
    assert_int_equal(outcome_of(world), outcome);
}

static void a_game_goes_on_with_the_same_bits(void **state) {
    static const uint32_t ticks[] = {10, 0, 27, 14, 20};
    enum { SAVES = sizeof ticks / sizeof ticks[0] };
    skirl_world_desc desc = test_world_desc(test_backend(state));
    test_game game = game_start(&desc);
    test_game games[SAVES];
    test_snapshot saves[SAVES] = {0};
    for (uint32_t tick = 0; tick < LAST_TICK; game_run(&game, ++tick)) {
        for (size_t i = 0; i < SAVES; i++) {
            if (ticks[i] == tick) {
                games[i] = game;
                saves[i] = snapshot_of(game.world, NULL);
            }
        }
    }
    skirl_stats stats = test_stats(game.world);
    assert_true(stats.dropped > 0 && stats.impacts > 0 && stats.lost > 0 && stats.deaths > 0);
    uint64_t outcome = outcome_of(game.world);
    skirl_world *fresh = other_world(desc.backend);
    size_t tried = desc.backend == SKIRL_BACKEND_CPU || test_is_long() ? SAVES : 1;
    for (size_t i = 0; i < SAVES; i++) {
        if (i < tried) {
            assert_goes_on(game.world, games[i], saves[i], outcome);
            assert_goes_on(fresh, games[i], saves[i], outcome);
        }
        free(saves[i].data);
    }
    skirl_world_destroy(fresh);
    skirl_world_destroy(game.world);
}

static void rolling_back_every_tick_gives_the_same_snapshots(void **state) {
    (void)state;
    enum { DEPTH = 4 };
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    test_game games[LAST_TICK + 1] = {game_start(&desc)};
    skirl_world *world = games[0].world;
    test_snapshot saves[LAST_TICK + 1] = {snapshot_of(world, NULL)};
    for (uint32_t tick = 1; tick <= LAST_TICK; tick++) {
        uint32_t from = tick > DEPTH ? tick - DEPTH : 0;
        test_game game = games[from];
        snapshot_restore(world, NULL, saves[from]);
        for (; from < tick; from++) {
            assert_saves(world, NULL, saves[from]);
            game_run(&game, from + 1);
        }
        games[tick] = game;
        saves[tick] = snapshot_of(world, NULL);
    }
    for (uint32_t tick = 0; tick <= LAST_TICK; tick++) {
        free(saves[tick].data);
    }
    skirl_world_destroy(world);
}

static void every_built_in_effect_goes_on_in_a_new_world(void **state) {
    skirl_world *world = test_world(test_backend(state));
    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_HIGH));
    test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){40, 1, 40});
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        skirl_effect effect;
        assert_ok(world, skirl_effect_find(world, skirl_builtin_effect_name(i), &effect));
        skirl_instance instance = test_play(world, effect, (skirl_vec3){0, 1, 0});
        assert_ok(world, skirl_instance_move(world, instance, (skirl_vec3){3, 1, 0}, TEST_NO_TURN));
    }
    test_ticks(world, 8);
    test_snapshot saved = snapshot_of(world, NULL);
    test_ticks(world, 8);
    uint64_t outcome = outcome_of(world);
    skirl_world_destroy(world);
    world = other_world(test_backend(state));
    snapshot_restore(world, NULL, saved);
    test_ticks(world, 8);
    assert_int_equal(outcome_of(world), outcome);
    free(saved.data);
    skirl_world_destroy(world);
}

static void assert_alike(skirl_summary a, skirl_summary b) {
    assert_near((double)a.count, (double)b.count, 0.01 * (double)b.count);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(a.centre[axis], b.centre[axis], 0.05);
    }
}

static void a_snapshot_crosses_to_the_other_back_end_and_back(void **state) {
    (void)state;
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    test_game game = game_start(&desc);
    game_run(&game, 12);
    skirl_summary own = test_summary(game.world, (skirl_selection){.effect = game.sparks});
    test_snapshot from_cpu = snapshot_of(game.world, NULL);
    test_game other = game;
    other.world = other_world(SKIRL_BACKEND_GPU);
    snapshot_restore(other.world, NULL, from_cpu);
    assert_int_equal(test_summary(other.world, (skirl_selection){.effect = game.sparks}).dropped,
                     own.dropped);
    test_snapshot from_gpu = snapshot_of(other.world, NULL);
    snapshot_restore(game.world, NULL, from_gpu);
    assert_saves(game.world, NULL, from_cpu);
    assert_int_equal(outcome_of(other.world), outcome_of(game.world));

    game_run(&game, 22);
    game_run(&other, 22);
    assert_alike(test_summary(other.world, (skirl_selection){0}),
                 test_summary(game.world, (skirl_selection){0}));
    free(from_gpu.data);
    from_gpu = snapshot_of(other.world, NULL);
    snapshot_restore(game.world, NULL, from_gpu);
    assert_int_equal(outcome_of(game.world), outcome_of(other.world));
    game_run(&game, LAST_TICK);
    game_run(&other, LAST_TICK);
    assert_alike(test_summary(game.world, (skirl_selection){0}),
                 test_summary(other.world, (skirl_selection){0}));
    free(from_cpu.data);
    free(from_gpu.data);
    skirl_world_destroy(game.world);
    skirl_world_destroy(other.world);
}

static void handles_are_as_they_were_at_the_save(void **state) {
    (void)state;
    skirl_world *world = test_world(SKIRL_BACKEND_CPU);
    skirl_particles_desc desc = test_burst(5);
    skirl_effect effect = test_define(world, &desc);
    skirl_instance before = test_play(world, effect, (skirl_vec3){0});
    test_snapshot saved = snapshot_of(world, NULL);
    assert_ok(world, skirl_instance_destroy(world, before));
    skirl_instance after = test_play(world, effect, (skirl_vec3){0});
    skirl_effect later = test_define(world, &desc);
    skirl_collider box = test_box(world, (skirl_vec3){0}, (skirl_vec3){1, 1, 1});
    test_hash(world);

    snapshot_restore(world, NULL, saved);
    assert_true(skirl_instance_is_alive(world, before));
    assert_false(skirl_instance_is_alive(world, after));
    assert_int_equal(skirl_effect_destroy(world, later), SKIRL_ERROR_STALE_HANDLE);
    assert_int_equal(skirl_collider_destroy(world, box), SKIRL_ERROR_STALE_HANDLE);
    assert_refused(world, skirl_capture_poll(world), SKIRL_ERROR_ORDER, "no capture");
    assert_ok(world, skirl_instance_destroy(world, before));
    assert_int_equal(test_play(world, effect, (skirl_vec3){0}).id, after.id);

    skirl_world *other = test_world(SKIRL_BACKEND_CPU);
    skirl_instance stranger = test_start(other, &desc, (skirl_vec3){0});
    snapshot_restore(other, NULL, saved);
    assert_true(skirl_instance_is_alive(other, before));
    assert_false(skirl_instance_is_alive(other, stranger));
    free(saved.data);
    skirl_world_destroy(other);
    skirl_world_destroy(world);
}

static void rolling_back_again_allocates_nothing(void **state) {
    (void)state;
    test_ledger ledger = {0};
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    desc.allocator = test_counting_allocator(&ledger);
    test_game game = game_start(&desc);
    game_run(&game, 21);
    test_snapshot saved = snapshot_of(game.world, NULL);
    long allocations = 0;
    for (int round = 0; round < 3; round++) {
        allocations = round == 1 ? ledger.allocations : allocations;
        test_game copy = game;
        game_run(&copy, 29);
        snapshot_restore(game.world, NULL, saved);
        assert_saves(game.world, NULL, saved);
    }
    assert_int_equal(ledger.allocations, allocations);
    free(saved.data);
    skirl_world_destroy(game.world);
    assert_int_equal(ledger.blocks, 0);
}

static void requests_are_collected_in_order(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(50);
    test_start(world, &desc, (skirl_vec3){0});
    size_t bytes = 0;
    static unsigned char buffer[20000];
    assert_refused(world, skirl_snapshot_poll(world, NULL, 0, &bytes), SKIRL_ERROR_ORDER,
                   "skirl_snapshot_request");
    for (int i = 0; i < SKIRL_MAX_SNAPSHOT_REQUESTS; i++) {
        test_ticks(world, 1);
        assert_ok(world, skirl_snapshot_request(world, NULL));
    }
    assert_refused(world, skirl_snapshot_request(world, NULL), SKIRL_ERROR_LIMIT, "16 requests");
    for (uint64_t tick = 1; tick < 4; tick++) {
        assert_ok(world, skirl_world_wait(world));
        assert_refused(world, skirl_snapshot_poll(world, buffer, 100, &bytes), SKIRL_ERROR_LIMIT,
                       "capacity is 100");
        assert_ok(world, skirl_snapshot_poll(world, NULL, 0, &bytes));
        assert_ok(world, skirl_snapshot_poll(world, buffer + tick, bytes, &bytes));
        assert_ok(world, skirl_snapshot_restore(world, NULL, buffer + tick, bytes));
        assert_int_equal(test_stats(world).ticks, tick);
        assert_int_equal(test_summary(world, (skirl_selection){0}).count, 50);
    }
    skirl_world_destroy(world);
}

TEST_LIST(rollback_tests, TEST_ON_BOTH(a_game_goes_on_with_the_same_bits),
          TEST_ON_CPU(rolling_back_every_tick_gives_the_same_snapshots),
          TEST_SLOW_ON_GPU(every_built_in_effect_goes_on_in_a_new_world),
          TEST_ON_GPU(a_snapshot_crosses_to_the_other_back_end_and_back),
          TEST_ON_CPU(handles_are_as_they_were_at_the_save),
          TEST_ON_CPU(rolling_back_again_allocates_nothing),
          TEST_ON_BOTH(requests_are_collected_in_order));
