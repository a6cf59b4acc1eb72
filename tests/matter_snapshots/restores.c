/* Bodies and fluids go on from a snapshot as they would have. */
#include "archive/container.h"
#include "matter_snapshots/plays.h"

#include <stdlib.h>
#include <string.h>

/* Each of the scripts' ticks, with its calls waiting, and some between. */
static const uint32_t moments[] = {0, 10, 15, 20, 24, 30, 45, 50};
#define MOMENTS SKL_COUNT(moments)

typedef struct record {
    play games[MOMENTS];
    saved snapshots[MOMENTS];
    uint64_t outcomes[MOMENTS + 1];
    play last;
} record;

static uint32_t tick_of(size_t moment) {
    return moment < MOMENTS ? moments[moment] : PLAY_TICKS;
}

static record run_through(skirl_backend backend, void (*script)(play *game)) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.seed = 7;
    record run = {.last = play_start(&desc, script)};
    for (size_t i = 0; i <= MOMENTS; i++) {
        play_until(&run.last, tick_of(i));
        if (i < MOMENTS) {
            run.games[i] = run.last;
            run.snapshots[i] = save_world(run.last.world, NULL);
        }
        run.outcomes[i] = play_outcome(&run.last);
    }
    return run;
}

static void free_record(record *run) {
    for (size_t i = 0; i < MOMENTS; i++) {
        free(run->snapshots[i].data);
    }
    skirl_world_destroy(run->last.world);
}

/* With a seed, a tick rate and substeps that the snapshot has to put right. */
static skirl_world *other_world(skirl_backend backend) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.tick_rate = 30;
    desc.body_substeps = 3;
    return test_world_from(&desc);
}

static play resume(const record *run, size_t moment, skirl_world *world) {
    play game = run->games[moment];
    game.world = world;
    restore_world(world, NULL, run->snapshots[moment]);
    return game;
}

static void assert_same_bytes(skirl_world *world, saved expected) {
    saved now = save_world(world, NULL);
    assert_int_equal(now.bytes, expected.bytes);
    assert_true(memcmp(now.data, expected.data, now.bytes) == 0);
    free(now.data);
}

static void assert_goes_on(const record *run, size_t moment, skirl_world *world) {
    play game = resume(run, moment, world);
    for (size_t i = moment; i <= moment + 1; i++) {
        play_until(&game, tick_of(i));
        if (play_outcome(&game) != run->outcomes[i]) {
            fail_msg("restored at tick %u, it differs at %u", tick_of(moment), tick_of(i));
        }
        if (i < MOMENTS) {
            assert_same_bytes(world, run->snapshots[i]);
        }
    }
}

static void assert_repeats(void **state, const record *run) {
    static const size_t jumps[MOMENTS] = {7, 1, 6, 0, 4, 5, 2, 3};
    for (size_t i = 0; i < MOMENTS; i++) {
        skirl_world *fresh = other_world(test_backend(state));
        assert_goes_on(run, i, fresh);
        skirl_world_destroy(fresh);
        assert_goes_on(run, jumps[i], run->last.world);
    }
}

static void dry_bodies_go_on_with_the_same_bits(void **state) {
    record run = run_through(test_backend(state), dry_script);
    skirl_world *world = run.last.world;
    skirl_stats stats = test_stats(world);
    assert_true(stats.break_events == 1 && stats.body_impact_events > 0 && stats.spawned > 0);
    resume(&run, 2, world);
    assert_in_range(test_stats(world).tears, 1, stats.tears - 1);
    assert_repeats(state, &run);
    free_record(&run);
}

static void note_wetness(const skirl_particle *particle, void *user) {
    *(float *)user = fmaxf(*(float *)user, particle->wetness);
}

static void fluids_go_on_with_the_same_bits(void **state) {
    record run = run_through(test_backend(state), wet_script);
    skirl_world *world = run.last.world;
    skirl_fluid_stats stats = {sizeof stats};
    assert_ok(world, skirl_fluid_get_stats(world, run.last.pond, &stats));
    assert_true(stats.drained > 0);
    assert_true(stats.dropped > 0);
    assert_true(test_stats(world).spawned > 0);
    float wetness = 0;
    assert_ok(world, skirl_capture_visit(world, (skirl_selection){.body = run.last.cloth},
                                         note_wetness, &wetness));
    assert_true(wetness > 0.95F);
    assert_repeats(state, &run);
    free_record(&run);
}

static void a_sleeper_sleeps_on(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    play game = play_start(&desc, dry_script);
    test_ticks(game.world, 60);
    saved snapshot = save_world(game.world, NULL);
    play copy = game;
    copy.world = other_world(test_backend(state));
    restore_world(copy.world, NULL, snapshot);
    test_ticks(game.world, 3);
    test_ticks(copy.world, 3);
    assert_int_equal(play_outcome(&copy), play_outcome(&game));
    skirl_transform pose = {sizeof pose};
    assert_ok(copy.world, skirl_rigid_get_transform(copy.world, copy.sleeper, 0, &pose));
    assert_true(pose.is_asleep);
    free(snapshot.data);
    skirl_world_destroy(copy.world);
    skirl_world_destroy(game.world);
}

static void assert_alike(skirl_world *a, skirl_world *b, skirl_selection selection, double within) {
    skirl_summary first = test_summary(a, selection);
    skirl_summary second = test_summary(b, selection);
    assert_true(first.count > 0);
    assert_near((double)second.count, (double)first.count, 0.01 * (double)first.count);
    for (int axis = 0; axis < 3; axis++) {
        assert_near(second.centre[axis], first.centre[axis], within);
    }
    assert_near(second.rms_speed, first.rms_speed, 0.1 * first.rms_speed + within);
}

static play hand_over(const play *game, saved snapshot, skirl_world *world) {
    play copy = *game;
    copy.world = world;
    restore_world(world, NULL, snapshot);
    return copy;
}

/* The CPU brings the game near a moment, which is far quicker, and the GPU takes it from there. */
static void assert_gpu_goes_on(play *cpu, skirl_world *world, uint32_t tick) {
    play_until(cpu, tick - 1);
    saved from_cpu = save_world(cpu->world, NULL);
    play gpu = hand_over(cpu, from_cpu, world);
    assert_int_equal(play_outcome(&gpu), play_outcome(cpu));
    play_until(&gpu, tick);
    saved from_gpu = save_world(world, NULL);
    const play then = gpu;
    uint64_t at_once = play_outcome(&gpu);
    play_until(&gpu, tick + 2);
    uint64_t later = play_outcome(&gpu);
    skirl_world *others[] = {other_world(SKIRL_BACKEND_GPU), other_world(SKIRL_BACKEND_CPU)};
    skirl_world *worlds[] = {world, others[0], others[1]};
    for (size_t i = 0; i < SKL_COUNT(worlds); i++) {
        play copy = hand_over(&then, from_gpu, worlds[i]);
        assert_int_equal(play_outcome(&copy), at_once);
        play_until(&copy, tick + 2);
        assert_true(i == 2 || play_outcome(&copy) == later);
    }
    play_until(cpu, tick + 2);
    const skirl_selection parts[] = {
        {.body = cpu->cloth}, {.body = cpu->crowd}, {.fluid = cpu->pond}};
    for (size_t i = 0; i < SKL_COUNT(parts); i++) {
        assert_alike(cpu->world, world, parts[i], 0.002);
        assert_alike(cpu->world, others[1], parts[i], 0.002);
    }
    skirl_world_destroy(others[0]);
    skirl_world_destroy(others[1]);
    free(from_cpu.data);
    free(from_gpu.data);
}

static void assert_gpu_plays(void (*script)(play *game), const uint32_t ticks[3]) {
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    play cpu = play_start(&desc, script);
    skirl_world *world = other_world(SKIRL_BACKEND_GPU);
    for (size_t i = 0; i < 3 && ticks[i] > 0; i++) {
        assert_gpu_goes_on(&cpu, world, ticks[i]);
    }
    skirl_world_destroy(world);
    skirl_world_destroy(cpu.world);
}

static void dry_bodies_go_on_across_back_ends(void **state) {
    (void)state;
    assert_gpu_plays(dry_script, (const uint32_t[3]){10, 20, 50});
}

static void fluids_go_on_across_back_ends(void **state) {
    (void)state;
    assert_gpu_plays(wet_script, (const uint32_t[3]){14, 29});
}

static void a_lost_device_goes_back_to_the_snapshot(void **state) {
    skirl_world_desc desc = test_world_desc(SKIRL_BACKEND_CPU);
    play game = play_start(&desc, wet_script);
    play_until(&game, 25);
    saved snapshot = save_world(game.world, NULL);
    skirl_device_desc own = skirl_device_defaults();
    desc = test_world_desc(test_backend(state));
    assert_ok(NULL, skirl_device_open(&own, &desc.device, NULL));
    play copy = hand_over(&game, snapshot, test_world_from(&desc));
    skirl_device_report_lost(desc.device);
    skirl_device_release(desc.device);
    assert_ok(copy.world, skirl_world_recover(copy.world, NULL));
    assert_alike(game.world, copy.world, (skirl_selection){.fluid = game.pond}, 1.0e-6);
    assert_alike(game.world, copy.world, (skirl_selection){.body = game.cloth}, 1.0e-6);
    play_until(&game, 28);
    play_until(&copy, 28);
    assert_alike(game.world, copy.world, (skirl_selection){.body = game.load}, 0.05);
    free(snapshot.data);
    skirl_world_destroy(copy.world);
    skirl_world_destroy(game.world);
}

static void a_rollback_allocates_nothing(void **state) {
    for (int is_wet = 0; is_wet < 2; is_wet++) {
        test_ledger ledger = {0};
        skirl_world_desc desc = test_world_desc(test_backend(state));
        desc.allocator = test_counting_allocator(&ledger);
        play game = play_start(&desc, is_wet ? wet_script : dry_script);
        play_until(&game, 12);
        saved snapshot = save_world(game.world, NULL);
        for (int round = 0; round < 2; round++) {
            long before = ledger.allocations;
            test_ticks(game.world, 5);
            restore_world(game.world, NULL, snapshot);
            assert_true(round == 0 || ledger.allocations == before); /* The first has a journal. */
        }
        free(snapshot.data);
        skirl_world_destroy(game.world);
    }
}

/* Each script's snapshot goes into a world that is part of the way through the other's. */
static void a_failed_allocation_changes_nothing(void **state) {
    for (int is_wet = 0; is_wet < 2; is_wet++) {
        trial attempt = {0};
        skirl_world_desc desc = test_world_desc(test_backend(state));
        play source = play_start(&desc, is_wet ? wet_script : dry_script);
        play witness = play_start(&desc, is_wet ? dry_script : wet_script);
        desc.allocator = trial_allocator(&attempt);
        play game = play_start(&desc, witness.script);
        uint32_t tick = test_backend(state) == SKIRL_BACKEND_CPU ? 11 : 0;
        play_until(&source, tick);
        play_until(&witness, tick);
        play_until(&game, tick);
        saved snapshot = save_world(source.world, NULL);
        while (restore_fails(game.world, snapshot, &attempt)) {
            if (attempt.tries % 64 == 0) {
                play_until(&witness, witness.tick + 1);
                play_until(&game, game.tick + 1);
            }
            assert_int_equal(play_outcome(&game), play_outcome(&witness));
        }
        play copy = source;
        copy.world = game.world;
        play_until(&source, tick + 1);
        play_until(&copy, tick + 1);
        assert_int_equal(play_outcome(&copy), play_outcome(&source));
        free(snapshot.data);
        skirl_world_destroy(source.world);
        skirl_world_destroy(witness.world);
        skirl_world_destroy(game.world);
        assert_int_equal(attempt.ledger.blocks, 0);
    }
}

static size_t find_section(saved snapshot, const char *tag) {
    size_t at = sizeof(skl_header);
    while (memcmp(snapshot.data + at, tag, 4) != 0) {
        uint64_t length = 0;
        memcpy(&length, snapshot.data + at + 4, sizeof length);
        at += 4 + sizeof length + (size_t)length;
    }
    return at;
}

/* As a faulty writer might leave it: one number is far too large, under a checksum that matches. */
static void a_count_or_index_out_of_range_is_refused(void **state) {
    for (int is_wet = 0; is_wet < 2; is_wet++) {
        skirl_world_desc desc = test_world_desc(test_backend(state));
        play game = play_start(&desc, is_wet ? wet_script : dry_script);
        play_until(&game, 12);
        saved good = save_world(game.world, NULL);
        unsigned char *bad = malloc(good.bytes);
        uint32_t refusals = 0;
        size_t end = find_section(good, "EVNT");
        for (size_t at = find_section(good, "BODY"); at < end; at += test_is_long() ? 28 : 404) {
            const uint32_t large = 0x00FFFFF0;
            memcpy(bad, good.data, good.bytes);
            memcpy(bad + at, &large, sizeof large);
            skl_header *header = (skl_header *)bad;
            header->checksum =
                skl_checksum(header + 1, good.bytes - sizeof *header, header->version);
            if (skirl_snapshot_restore(game.world, NULL, bad, good.bytes) == SKIRL_OK) {
                restore_world(game.world, NULL, good);
            } else {
                refusals++;
                assert_same_bytes(game.world, good);
            }
        }
        assert_true(refusals > 10);
        free(bad);
        free(good.data);
        skirl_world_destroy(game.world);
    }
}

typedef struct showing {
    skirl_world *world;
    skirl_scene *scene;
} showing;

static saved advance_and_save(showing show, double time) {
    assert_ok(show.world, skirl_scene_advance(show.scene, show.world, time));
    return save_world(show.world, show.scene);
}

/* The CPU runs it up, the second world takes over for a tick, and the third follows that. */
static void assert_scene_goes_on(skirl_backend backend, const char *name, const char *override) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = skirl_builtin_scene_text(name);
    desc.overrides = &override;
    desc.override_count = override != NULL;
    showing shows[] = {
        {test_world(SKIRL_BACKEND_CPU)}, {other_world(backend)}, {other_world(backend)}};
    for (size_t i = 0; i < SKL_COUNT(shows); i++) {
        assert_int_equal(skirl_scene_read(&desc, &shows[i].scene, NULL), SKIRL_OK);
    }
    bool is_cpu = backend == SKIRL_BACKEND_CPU;
    double time = is_cpu ? 0.6 : 0.1;
    assert_ok(shows[0].world, skirl_scene_start(shows[0].scene, shows[0].world));
    for (size_t i = 0; i < 2; i++) {
        saved snapshot = advance_and_save(shows[i], time + (double)i * TEST_TICK);
        restore_world(shows[i + 1].world, shows[i + 1].scene, snapshot);
        free(snapshot.data);
    }
    uint64_t hashes[SKL_COUNT(shows)];
    for (size_t i = 0; i < SKL_COUNT(shows); i++) {
        assert_ok(shows[i].world, skirl_scene_advance(shows[i].scene, shows[i].world,
                                                      time + (is_cpu ? 6 : 2) * TEST_TICK));
        hashes[i] = test_hash(shows[i].world);
        skirl_scene_destroy(shows[i].scene);
        skirl_world_destroy(shows[i].world);
    }
    if (hashes[1] != hashes[2] || (is_cpu && hashes[0] != hashes[1])) {
        fail_msg("%s differs", name);
    }
}

static void built_in_scenes_go_on(void **state) {
    /* A software GPU takes only the first three. */
    static const char *const scenes[][2] = {{"crowd"},
                                            {"demolition"},
                                            {"drape", "Pool.particle_count=2000"},
                                            {"flag"},
                                            {"jelly"},
                                            {"plume"},
                                            {"pour"},
                                            {"dam-break", "Water.particle_count=6000"},
                                            {"ocean", "Ocean.particle_count=8000"}};
    size_t count = test_backend(state) == SKIRL_BACKEND_CPU ? SKL_COUNT(scenes) : 3;
    for (size_t i = 0; i < count; i++) {
        assert_scene_goes_on(test_backend(state), scenes[i][0], scenes[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_CPU(dry_bodies_go_on_with_the_same_bits),
        TEST_ON_CPU(fluids_go_on_with_the_same_bits),
        TEST_ON_CPU(a_sleeper_sleeps_on),
        TEST_ON_LONG_GPU(dry_bodies_go_on_across_back_ends),
        TEST_ON_LONG_GPU(fluids_go_on_across_back_ends),
        TEST_ON_LONG_GPU(a_lost_device_goes_back_to_the_snapshot),
        TEST_ON_CPU(a_rollback_allocates_nothing),
        TEST_SLOW_ON_GPU(a_failed_allocation_changes_nothing),
        TEST_ON_CPU(a_count_or_index_out_of_range_is_refused),
        TEST_ON_LONG_CPU(built_in_scenes_go_on),
        TEST_ON_LONG_GPU(built_in_scenes_go_on),
    };
    return TEST_RUN(tests);
}
