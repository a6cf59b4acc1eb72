/* Capacity, compaction and memory. */
#include "support/particles.h"

#include <stdlib.h>

#define ORIGIN ((skirl_vec3){0, 0, 0})

static void a_full_pool_follows_its_policy_and_counts(void **state) {
    for (int drops = 0; drops < 2; drops++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_particles_desc desc = test_burst(0);
        desc.emission.rate = 100;
        desc.max_particles = 10;
        desc.overflow = drops ? SKIRL_OVERFLOW_DROP : SKIRL_OVERFLOW_REPLACE;
        skirl_effect effect = test_define(world, &desc);
        skirl_instance instance = test_play(world, effect, ORIGIN);
        test_ticks(world, 60);

        test_particles all = test_capture(world, effect);
        assert_int_equal(all.count, 10);
        for (uint32_t i = 0; i < all.count; i++) {
            assert_near(all.at[i].age, (drops ? 0.99 : 0.09) - 0.01 * i, TEST_TICK / 16);
        }
        free(all.at);
        const skirl_selection selections[] = {{.effect = effect}, {.instance = instance}};
        for (size_t i = 0; i < 2; i++) {
            assert_int_equal(test_summary(world, selections[i]).spawned, 100);
            assert_int_equal(test_summary(world, selections[i]).dropped, 90);
        }
        assert_int_equal(test_stats(world).dropped, 90);
        skirl_world_destroy(world);
    }
}

static void a_rate_far_past_the_pool_is_still_counted(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(5000);
    desc.emission.rate = 6.0e6F;
    desc.max_particles = 300;
    skirl_selection selection = {.instance = test_start(world, &desc, ORIGIN)};
    test_ticks(world, 3);
    skirl_summary summary = test_summary(world, selection);
    assert_int_equal(summary.count, 300);
    assert_int_equal(summary.spawned, 305000);
    assert_int_equal(summary.dropped, 305000 - 300);
    skirl_world_destroy(world);
}

/* Each has its own speed, so one that is stepped twice, left out or mixed up would show. */
static void check_each_is_updated_once(skirl_world *world, uint32_t count) {
    skirl_particles_desc desc = test_burst(count);
    desc.lifetime = (skirl_range){count > 257 ? 0.02F : 1, 1};
    desc.velocity.speed = (skirl_range){1, 2};
    skirl_effect effect = test_define(world, &desc);
    test_play(world, effect, ORIGIN);
    test_ticks(world, 1);
    test_particles born = test_capture(world, effect);
    assert_int_equal(born.count, count);
    test_ticks(world, 11);

    test_particles now = test_capture(world, effect);
    uint32_t survivors = 0;
    for (const skirl_particle *p = born.at; p < born.at + count; p++) {
        if (p->lifetime > 12.01 * TEST_TICK) {
            assert_true(survivors < now.count);
            assert_int_equal(now.at[survivors].id, p->id);
            assert_near(now.at[survivors++].position[1], p->velocity.y * 12 * TEST_TICK, 1e-6);
        }
    }
    assert_int_equal(now.count, survivors);
    free(born.at);
    free(now.at);
}

static void each_particle_is_updated_once_at_any_count(void **state) {
    skirl_world *world = test_world(test_backend(state));
    const uint32_t counts[] = {1, 63, 65, 257, 4097, test_is_long() ? 2000003 : 40000};
    for (size_t i = 0; i < sizeof counts / sizeof counts[0]; i++) {
        check_each_is_updated_once(world, counts[i]);
    }
    skirl_world_destroy(world);
}

static void work_past_the_limit_of_one_dispatch_is_all_done(void **state) {
    skirl_device_desc limited = skirl_device_defaults();
    limited.max_groups = 3;
    skirl_world_desc desc = test_world_desc(test_backend(state));
    assert_ok(NULL, skirl_device_open(&limited, &desc.device, NULL));
    skirl_world *world = test_world_from(&desc);
    skirl_device_release(desc.device);
    for (int pool = 0; pool < 5; pool++) {
        check_each_is_updated_once(world, 20000);
    }
    skirl_world_destroy(world);
}

static void a_new_effect_leaves_live_particles_as_they_were(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(3000);
    desc.shape.type = SKIRL_SHAPE_SPHERE;
    skirl_effect doomed = test_define(world, &desc);
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 2);
    uint64_t hash = test_hash(world);
    assert_ok(world, skirl_effect_destroy(world, doomed));
    for (desc.max_particles = 50000; desc.max_particles < 300000; desc.max_particles *= 2) {
        test_define(world, &desc);
    }
    assert_int_equal(test_hash(world), hash);
    skirl_world_destroy(world);
}

static skirl_world *counted_world(void **state, test_ledger *counts) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.allocator = test_counting_allocator(counts);
    return test_world_from(&desc);
}

static void effects_come_and_go_in_flat_memory(void **state) {
    test_ledger counts = {0};
    skirl_world *world = counted_world(state, &counts);
    skirl_particles_desc desc = test_burst(20);
    uint64_t bytes = 0;
    long blocks = 0;
    uint32_t rounds = test_is_long() || test_backend(state) == SKIRL_BACKEND_CPU ? 5000 : 300;
    for (uint32_t round = 1; round <= rounds; round++) {
        skirl_effect effect = test_define(world, &desc);
        test_play(world, effect, ORIGIN);
        test_ticks(world, 1);
        skirl_stats stats = test_stats(world);
        assert_int_equal(stats.particles, 20);
        assert_int_equal(stats.lost, 20 * (round - 1));
        bytes = round == 10 ? stats.simulation_bytes : bytes;
        blocks = round == 10 ? counts.blocks : blocks;
        assert_true(round < 10 || (stats.simulation_bytes == bytes && counts.blocks == blocks));
        assert_ok(world, skirl_effect_destroy(world, effect));
    }
    skirl_world_destroy(world);
    assert_int_equal(counts.blocks, 0);
}

static void a_thousand_instances_all_emit_and_steps_allocate_nothing(void **state) {
    test_ledger counts = {0};
    skirl_world *world = counted_world(state, &counts);
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 60;
    desc.lifetime = (skirl_range){0.25F, 0.25F};
    skirl_effect effect = test_define(world, &desc);
    for (int i = 0; i < 1000; i++) {
        test_play(world, effect, (skirl_vec3){(float)i});
    }
    for (int frame = 0; frame < 40; frame++) {
        counts.allocations = frame == 10 ? 0 : counts.allocations;
        assert_ok(world, skirl_world_step(world, TEST_TICK));
    }
    assert_int_equal(counts.allocations, 0);
    assert_true(test_stats(world).dispatches <= 7);

    test_particles all = test_capture(world, effect);
    int of_each[1000] = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        of_each[(int)all.at[i].position[0]]++;
    }
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(of_each[i], 15);
    }
    free(all.at);
    skirl_world_destroy(world);
}

static void a_default_pool_grows_with_its_instances_and_their_children(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.name = "child";
    test_define(world, &desc);
    desc = test_burst(100);
    desc.sub_emitters[0] = (skirl_sub_emitter){"child", SKIRL_TRIGGER_BIRTH, 2};
    skirl_effect effect = test_define(world, &desc);
    for (int i = 0; i < 1000; i++) {
        test_play(world, effect, ORIGIN);
        test_ticks(world, i % 250 == 0);
    }
    test_ticks(world, 2);
    assert_int_equal(test_stats(world).particles, 300000);
    skirl_world_destroy(world);
}

static void a_default_pool_asks_no_more_than_the_device_has(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(0);
    desc.emission.rate = 120;
    desc.lifetime = (skirl_range){SKIRL_MAX_LIFETIME, SKIRL_MAX_LIFETIME};
    test_start(world, &desc, ORIGIN);
    assert_in_range(test_stats(world).simulation_bytes, 120 * 600 * 72, 120 * 600 * 80);
    desc.emission.rate = 12000;
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 5);
    assert_int_equal(test_stats(world).particles, 1010);
    assert_int_equal(skirl_world_error(world)->result, SKIRL_OK);
    skirl_world_destroy(world);
}

static void a_raised_burst_budget_is_honoured(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_budgets budgets = {sizeof budgets, .burst = 80000, .rate = 1};
    assert_ok(world, skirl_world_set_budgets(world, SKIRL_TIER_ULTRA, &budgets));
    skirl_effect ko;
    assert_ok(world, skirl_effect_find(world, "ko", &ko));
    for (int i = 0; i < 1000; i++) {
        test_play(world, ko, ORIGIN);
    }
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).particles, 80000);
    assert_int_equal(test_stats(world).dropped, 2000);
    skirl_world_destroy(world);
}

static void effects_destroyed_before_their_reports_are_still_counted(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(5);
    for (int round = 0; round < 40; round++) {
        skirl_effect effect = test_define(world, &desc);
        test_play(world, effect, ORIGIN);
        test_ticks(world, 1);
        assert_ok(world, skirl_effect_destroy(world, effect));
    }
    assert_int_equal(test_stats(world).spawned, 200);
    assert_int_equal(test_stats(world).lost, 200);
    skirl_world_destroy(world);
}

static void a_plain_particle_takes_under_80_bytes(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(1000000);
    test_define(world, &desc);
    assert_in_range(test_stats(world).simulation_bytes, 72000000, 80000000);
    skirl_world_destroy(world);
}

static void a_pool_too_large_is_refused_and_the_world_goes_on(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc desc = test_burst(10);
    test_start(world, &desc, ORIGIN);
    test_ticks(world, 1);
    uint64_t hash = test_hash(world);
    bool on_gpu = test_backend(state) == SKIRL_BACKEND_GPU;
    desc.max_particles = on_gpu ? 4000000 : SKIRL_MAX_PARTICLES;
    assert_int_equal(skirl_particles_create(world, &desc, NULL), SKIRL_ERROR_LIMIT);
    assert_contains(skirl_world_error(world)->message, "max_particles");
    assert_contains(skirl_world_error(world)->message, on_gpu ? "128.0 MiB" : "33554432");
    assert_int_equal(test_hash(world), hash);
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).particles, 10);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_full_pool_follows_its_policy_and_counts),
        TEST_ON_BOTH(a_rate_far_past_the_pool_is_still_counted),
        TEST_ON_BOTH(each_particle_is_updated_once_at_any_count),
        TEST_ON_GPU(work_past_the_limit_of_one_dispatch_is_all_done),
        TEST_ON_BOTH(a_new_effect_leaves_live_particles_as_they_were),
        TEST_ON_BOTH(effects_come_and_go_in_flat_memory),
        TEST_ON_BOTH(a_thousand_instances_all_emit_and_steps_allocate_nothing),
        TEST_ON_BOTH(a_default_pool_grows_with_its_instances_and_their_children),
        TEST_ON_GPU(a_default_pool_asks_no_more_than_the_device_has),
        TEST_ON_BOTH(a_raised_burst_budget_is_honoured),
        TEST_ON_BOTH(effects_destroyed_before_their_reports_are_still_counted),
        TEST_ON_BOTH(a_plain_particle_takes_under_80_bytes),
        TEST_ON_BOTH(a_pool_too_large_is_refused_and_the_world_goes_on),
    };
    return TEST_RUN(tests);
}
