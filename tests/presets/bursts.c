/* `hit`, `block` and `ko`, and the one-line effects `fire`, `smoke` and `explosion`. */
#include "presets/fixture.h"

enum { SPARK, DEBRIS, SMOKE, KINDS };

static const struct {
    const char *name;
    double base;
    double life[2], radius[2];
    double at_90_ticks[3], radius_at_90_ticks;
} kinds[KINDS] = {
    {"spark", 1.5, {0.35, 0.65}, {0.12, 0.24}, {3, 0.38125, -1.5}, 0.05},
    {"debris", 1.5, {0.6, 1.1}, {0.10, 0.22}, {2.448, 0.0581, -1.224}, 0.05},
    {"burst_smoke", 0.6, {0.9, 1.5}, {0.3, 0.6}, {0.383122, 1.875624, -0.191561}, 1.1},
};

static const skirl_vec3 chest = {0, 1, 0};

static void play_many(skirl_world *world, const char *name, float power, int times) {
    skirl_play_desc desc = skirl_play_defaults();
    desc.position = chest;
    desc.power = power;
    for (int i = 0; i < times; i++) {
        play_with(world, name, &desc);
    }
}

static void test_counts_follow_power(void **state) {
    static const struct {
        const char *event;
        float power;
        uint32_t counts[KINDS];
    } cases[] = {
        {"hit", 0, {8, 3, 3}},     {"hit", 1, {9, 4, 3}},   {"hit", 2.4F, {10, 4, 3}},
        {"hit", 2.5F, {11, 4, 3}}, {"hit", 7, {15, 7, 3}},  {"hit", 12, {20, 8, 3}},
        {"hit", 500, {22, 8, 3}},  {"block", 9, {8, 0, 0}}, {"ko", 9, {40, 28, 14}},
    };
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.tier = SKIRL_TIER_LOW; /* A tier caps bursts, and does not thin them. */
    skirl_world *world = test_world_from(&desc);
    uint32_t totals[KINDS] = {0};
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        play_many(world, cases[i].event, cases[i].power, 1);
        test_ticks(world, 1);
        for (int kind = 0; kind < KINDS; kind++) {
            totals[kind] += cases[i].counts[kind];
            assert_int_equal(take_census(world, kinds[kind].name).count, totals[kind]);
        }
    }
    skirl_world_destroy(world);
}

static void test_all_kinds_share_one_cap_that_refuses_the_newest(void **state) {
    static const uint64_t caps[] = {1500, 1000, 600, 300};
    const uint64_t knockout = 82;
    for (size_t i = 0; i < SKL_COUNT(all_tiers); i++) {
        skirl_world_desc desc = test_world_desc(test_backend(state));
        desc.tier = all_tiers[i];
        skirl_world *world = test_world_from(&desc);
        play_many(world, "ko", 0, 20);
        test_ticks(world, 6);
        play_many(world, "block", 0, 1);
        test_ticks(world, 1);
        skirl_stats stats = test_stats(world);
        assert_int_equal(stats.particles, caps[i]);
        assert_int_equal(stats.dropped, 20 * knockout + 8 - caps[i]);
        test_particles sparks = take_census(world, "spark");
        assert_true(sparks.at[sparks.count - 1].age > 0.09F);

        test_ticks(world, 90);
        play_many(world, "ko", 0, 1);
        test_ticks(world, 1);
        assert_int_equal(test_stats(world).particles, knockout);
        skirl_world_destroy(world);
    }
}

/* The launch, found by undoing the one tick that the particles have had. */
static void assert_launch(test_particles born, int kind, double spread, uint32_t color) {
    static const double lifts[KINDS] = {-4.5, -9, 1.2};
    static const double kept[KINDS] = {1, 1, 0.92};
    extent speed = {0};
    extent rise = {0};
    extent azimuth = {0};
    extent life = {0};
    extent radius = {0};
    for (uint32_t i = 0; i < born.count; i++) {
        const skirl_particle *p = &born.at[i];
        double across = hypotf(p->velocity.x, p->velocity.z) / kept[kind];
        extend(&speed, across);
        extend(&rise, (p->velocity.y / kept[kind] - lifts[kind] / TICK_RATE) / across);
        extend(&azimuth, atan2f(p->velocity.z, p->velocity.x) / FULL_TURN);
        extend(&life, p->lifetime);
        extend(&radius, kind == SMOKE ? p->size / 2 - 0.6 * p->age
                                      : p->size / 2 / (1 - p->age / p->lifetime));
        assert_srgb(p->color, color);
    }
    assert_uniform(speed, kinds[kind].base, kinds[kind].base + spread);
    assert_uniform(rise, 0.2, 1);
    assert_uniform(azimuth, -0.5, 0.5);
    assert_uniform(life, kinds[kind].life[0], kinds[kind].life[1]);
    assert_uniform(radius, kinds[kind].radius[0], kinds[kind].radius[1]);
}

static void test_launches_are_uniform_in_their_ranges(void **state) {
    static const struct {
        const char *event;
        int times;
        skirl_color color;
        double spreads[KINDS];
        uint32_t colors[KINDS];
    } cases[] = {
        {"hit", 300, {1, 0, 1, 1}, {3.5, 2.5, 0.8}, {0xff00ff, 0xff00ff, 0x888a96}},
        {"block", 200, {0}, {2}, {0xcfe8ff}},
        {"ko", 60, {0}, {5, 4, 1.2}, {0xffcc00, 0xffcc00, 0x9a9ca8}},
    };
    for (size_t i = 0; i < SKL_COUNT(cases); i++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_budgets budgets = {sizeof budgets, .burst = 10000, .rate = 1};
        assert_ok(world, skirl_world_set_budgets(world, SKIRL_TIER_ULTRA, &budgets));
        skirl_play_desc desc = skirl_play_defaults();
        desc.position = chest;
        desc.color = cases[i].color;
        for (int played = 0; played < cases[i].times; played++) {
            desc.power = (float)(played % 9);
            play_with(world, cases[i].event, &desc);
        }
        test_ticks(world, 1);
        for (int kind = 0; kind < KINDS && cases[i].spreads[kind] > 0; kind++) {
            assert_int_equal(desc_of(world, kinds[kind].name).renderer.blend, SKIRL_BLEND_ADDITIVE);
            assert_launch(take_census(world, kinds[kind].name), kind, cases[i].spreads[kind],
                          cases[i].colors[kind]);
        }
        skirl_world_destroy(world);
    }
}

static void test_each_kind_after_90_ticks_at_any_tier(void **state) {
    const skirl_puff puff = {chest, {2, 3, -1}, .lifetime = 2, .size = 0.4F};
    for (size_t i = 0; i < SKL_COUNT(all_tiers); i += 3) {
        skirl_world_desc desc = test_world_desc(test_backend(state));
        desc.tier = all_tiers[i];
        skirl_world *world = test_world_from(&desc);
        for (int kind = 0; kind < KINDS; kind++) {
            emit_puffs(world, kinds[kind].name, &puff, 1);
        }
        test_ticks(world, 90);
        for (int kind = 0; kind < KINDS; kind++) {
            test_particles one = take_census(world, kinds[kind].name);
            const double *known = kinds[kind].at_90_ticks;
            assert_int_equal(one.count, 1);
            assert_position(one.at[0], known[0], known[1], known[2], 5e-5);
            assert_near(one.at[0].size / 2, kinds[kind].radius_at_90_ticks, 1e-3);
        }
        skirl_world_destroy(world);
    }
}

static void test_debris_comes_to_rest_on_its_floor_or_a_collider(void **state) {
    const skirl_puff puff = {chest, {2, 3, -1}, .lifetime = 10};
    static const float floors[] = {0, 0.5F, -2};
    for (size_t i = 0; i < SKL_COUNT(floors); i++) {
        skirl_world *world = test_world(test_backend(state));
        if (i > 0) {
            test_box(world, (skirl_vec3){0, floors[i] - 0.5F, 0}, (skirl_vec3){20, 1, 20});
        }
        emit_puffs(world, "debris", &puff, 1);
        test_ticks(world, 4 * TICK_RATE);
        skirl_particle rested = take_census(world, "debris").at[0];
        assert_near(rested.position[1], floors[i] + 0.05, 1e-3);
        for (int tick = 0; tick < 3; tick++) {
            test_ticks(world, 1);
            skirl_particle later = take_census(world, "debris").at[0];
            assert_position(later, rested.position[0], rested.position[1], rested.position[2],
                            1e-6);
        }
        skirl_world_destroy(world);
    }
}

static void test_sparks_stop_at_colliders(void **state) {
    const float wall = 0.5F;
    skirl_world *world = test_world(test_backend(state));
    test_box(world, (skirl_vec3){wall, 0, 0}, (skirl_vec3){0.01F, 20, 20});
    play_many(world, "ko", 0, 10);
    test_ticks(world, 20);
    test_particles sparks = take_census(world, "spark");
    uint32_t stopped = 0;
    for (uint32_t i = 0; i < sparks.count; i++) {
        assert_true(sparks.at[i].position[0] < wall);
        stopped += sparks.at[i].position[0] > wall - 0.03;
    }
    assert_in_range(stopped, 100, 200);
    skirl_world_destroy(world);
}

static void test_smoke_fades_before_it_dies(void **state) {
    static const char *const smokes[] = {"burst_smoke", "exhaust", "contrail", "smoke",
                                         "explosion_smoke"};
    const skirl_puff puff = {chest, {0, 0, 0}, .lifetime = 1.01F};
    skirl_world *world = test_world(test_backend(state));
    float early[SKL_COUNT(smokes)];
    for (size_t i = 0; i < SKL_COUNT(smokes); i++) {
        emit_puffs(world, smokes[i], &puff, 1);
    }
    test_ticks(world, 15);
    for (size_t i = 0; i < SKL_COUNT(smokes); i++) {
        early[i] = take_census(world, smokes[i]).at[0].color.a;
    }
    test_ticks(world, 45);
    for (size_t i = 0; i < SKL_COUNT(smokes); i++) {
        test_particles last_tick = take_census(world, smokes[i]);
        assert_int_equal(last_tick.count, 1);
        assert_true(last_tick.at[0].color.a < 0.03F * early[i]);
    }
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).particles, 0);
    skirl_world_destroy(world);
}

static void test_an_explosion_ends_and_a_fire_goes_on(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_instance explosion = play_at(world, "explosion", chest);
    play_at(world, "fire", chest);
    play_at(world, "smoke", chest);
    test_ticks(world, 1);
    assert_true(take_census(world, "explosion").count > 100);
    double fire = take_census(world, "fire").count;
    double smoke = take_census(world, "smoke").count;
    assert_true(fire > 50 && smoke > 50);
    test_ticks(world, 5 * TICK_RATE + 10);
    assert_int_equal(take_census(world, "explosion").count, 0);
    assert_near(take_census(world, "fire").count, fire, 0.2 * fire);
    assert_near(take_census(world, "smoke").count, smoke, 0.2 * smoke);
    test_ticks(world, 1);
    assert_false(skirl_instance_is_alive(world, explosion));
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(test_counts_follow_power),
        TEST_ON_BOTH(test_all_kinds_share_one_cap_that_refuses_the_newest),
        TEST_ON_BOTH(test_launches_are_uniform_in_their_ranges),
        TEST_ON_BOTH(test_each_kind_after_90_ticks_at_any_tier),
        TEST_ON_BOTH(test_debris_comes_to_rest_on_its_floor_or_a_collider),
        TEST_ON_BOTH(test_sparks_stop_at_colliders),
        TEST_ON_BOTH(test_smoke_fades_before_it_dies),
        TEST_ON_BOTH(test_an_explosion_ends_and_a_fire_goes_on),
    };
    return TEST_RUN(tests);
}
