/* `exhaust` and `contrail`. */
#include "presets/fixture.h"

#define POOL 16384
#define JITTER 0.25

typedef struct trail {
    const char *name;
    double spacing;
    double life[2], width[2];
    double color[3];
} trail;

static const trail trails[] = {
    {"exhaust", 2, {1.5, 2.1}, {6, 9}, {0.80, 0.78, 0.75}},
    {"contrail", 4, {3.0, 4.5}, {1.5, 1.8}, {0.70, 0.72, 0.75}},
};

static const skirl_vec3 origin = {0, 0, 0};

/* Flies along x in one tick. */
static skirl_instance fly(skirl_world *world, const char *name, float distance, float scale) {
    skirl_play_desc desc = skirl_play_defaults();
    desc.scale = scale;
    skirl_instance instance = play_with(world, name, &desc);
    assert_ok(world,
              skirl_instance_move(world, instance, (skirl_vec3){distance, 0, 0}, TEST_NO_TURN));
    test_ticks(world, 1);
    return instance;
}

static void assert_spacing(test_particles puffs, double length, double spacing, double jitter) {
    const double drift = 0.01; /* More than a tick of turbulence moves a puff. */
    assert_near(puffs.count, length / spacing, 1);
    double start = puffs.at[0].position[0];
    assert_near(start, spacing / 2, spacing / 2 + jitter + drift);
    for (uint32_t i = 0; i < puffs.count; i++) {
        assert_near(puffs.at[i].position[0], start + i * spacing, 2 * jitter + drift);
    }
}

static void test_puffs_have_their_spacing_life_width_and_colour(void **state) {
    skirl_world *world = test_world(test_backend(state));
    for (size_t kind = 0; kind < SKL_COUNT(trails); kind++) {
        const trail *known = &trails[kind];
        skirl_particles_desc desc = desc_of(world, known->name);
        assert_true(desc.ribbon.enabled && desc.renderer.stretch_along_path && desc.growth > 0);
        assert_int_equal(desc.renderer.look, SKIRL_LOOK_PUFF);
        fly(world, known->name, 2000, 1);
        test_particles puffs = take_census(world, known->name);
        assert_spacing(puffs, 2000, known->spacing, JITTER);
        extent life = {0};
        extent width = {0};
        extent sideways = {0};
        for (uint32_t i = 0; i < puffs.count; i++) {
            const skirl_particle *puff = &puffs.at[i];
            extend(&life, puff->lifetime);
            extend(&width, puff->size - desc.growth * puff->age);
            extend(&sideways, puff->position[2] - puff->velocity.z * puff->age);
            assert_near(puff->color.r, known->color[0], 1e-6);
            assert_near(puff->color.g, known->color[1], 1e-6);
            assert_near(puff->color.b, known->color[2], 1e-6);
        }
        assert_uniform(life, known->life[0], known->life[1]);
        assert_uniform(width, known->width[0], known->width[1]);
        assert_uniform(sideways, -JITTER, JITTER);
    }
    skirl_world_destroy(world);
}

static void test_tiers_and_scale_change_the_spacing(void **state) {
    static const double rates[] = {1, 0.65, 0.4, 0.2};
    const float scale = 0.5F;
    for (size_t i = 0; i < SKL_COUNT(all_tiers); i++) {
        skirl_world_desc desc = test_world_desc(test_backend(state));
        desc.tier = all_tiers[i];
        skirl_world *world = test_world_from(&desc);
        fly(world, "exhaust", 500, scale);
        test_particles puffs = take_census(world, "exhaust");
        assert_spacing(puffs, 500, 2 * scale / rates[i], JITTER * scale);
        assert_near(puffs.at[0].size, 7.5 * scale, 1.6 * scale);
        skirl_world_destroy(world);
    }
}

static void test_a_growing_list_of_segments_is_laid_once(void **state) {
    skirl_segment segments[6];
    skirl_world *world = test_world(test_backend(state));
    skirl_instance missile = play_at(world, "exhaust", origin);
    for (uint32_t i = 0; i < SKL_COUNT(segments); i++) {
        segments[i] = (skirl_segment){{(float)i * 15, 0, 0}, {(float)(i + 1) * 15, 0, 0}};
        uint32_t first = i > 2 ? i - 2 : 0; /* The host forgets its oldest. */
        assert_ok(world,
                  skirl_instance_lay(world, missile, segments + first, i + 1 - first, first));
        test_ticks(world, i % 2);
    }
    assert_ok(world, skirl_instance_lay(world, missile, segments, SKL_COUNT(segments), 0));
    test_ticks(world, 1);
    assert_spacing(take_census(world, "exhaust"), 90, 2, JITTER + 0.02);
    skirl_world_destroy(world);
}

static void test_a_busy_frame_loses_no_smoke(void **state) {
    const uint32_t missiles = 400;
    skirl_world *world = test_world(test_backend(state));
    for (uint32_t i = 0; i < missiles; i++) {
        skirl_instance missile = play_at(world, "exhaust", origin);
        assert_ok(world, skirl_instance_move(world, missile, (skirl_vec3){79, 0, 0}, TEST_NO_TURN));
    }
    test_ticks(world, 1);
    skirl_stats stats = test_stats(world);
    assert_in_range(stats.particles, missiles * 39, missiles * 40);
    assert_int_equal(stats.dropped, 0);
    skirl_world_destroy(world);
}

static void test_a_full_pool_loses_its_oldest(void **state) {
    skirl_world *world = test_world(test_backend(state));
    for (size_t kind = 0; kind < SKL_COUNT(trails); kind++) {
        const trail *known = &trails[kind];
        float length = (float)known->spacing * 10000;
        skirl_instance craft = fly(world, known->name, length, 1);
        assert_ok(world,
                  skirl_instance_move(world, craft, (skirl_vec3){2 * length, 0, 0}, TEST_NO_TURN));
        test_ticks(world, 1);
        test_particles puffs = take_census(world, known->name);
        assert_int_equal(puffs.count, POOL);
        assert_near(puffs.at[0].position[0] / known->spacing, 20000 - POOL, 1.2);
        assert_near(puffs.at[POOL - 1].position[0] / known->spacing, 20000, 1.2);
        assert_near((double)test_stats(world).dropped / (double)(kind + 1), 20000 - POOL, 1);
    }
    skirl_world_destroy(world);
}

static skirl_vec3 mean_velocity(test_particles puffs) {
    skirl_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < puffs.count; i++) {
        sum.y += puffs.at[i].velocity.y / (float)puffs.count;
        sum.z += puffs.at[i].velocity.z / (float)puffs.count;
    }
    return sum;
}

static void test_smoke_rises_and_feels_the_wind_even_while_hidden(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_wind_desc breeze = skirl_wind_defaults();
    breeze.direction = (skirl_vec3){0, 0, 1};
    breeze.strength = 10;
    breeze.radius = 1e5F;
    breeze.turbulence = 0;
    skirl_wind wind;
    assert_ok(world, skirl_wind_create(world, &breeze, &wind));
    assert_ok(world, skirl_instance_show(world, fly(world, "exhaust", 4000, 1), 0));
    test_ticks(world, TICK_RATE);
    test_particles puffs = take_census(world, "exhaust");
    assert_near(puffs.count, 2000, 1);
    skirl_vec3 velocity = mean_velocity(puffs);
    assert_near(velocity.y, 1.4, 0.6);
    assert_near(velocity.z, 5.5, 3);
    skirl_world_destroy(world);
}

static void test_a_host_emits_single_puffs(void **state) {
    const skirl_puff puffs[] = {{{5, 50, 7}, {30, 0, 0}}, {{-900, 20, 1}, {0, 0, -30}}};
    skirl_world *world = test_world(test_backend(state));
    emit_puffs(world, "exhaust", puffs, SKL_COUNT(puffs));
    test_ticks(world, 1);
    test_particles made = take_census(world, "exhaust");
    assert_int_equal(made.count, 2);
    assert_position(made.at[0], 5.5, 50, 7, 0.01);
    assert_position(made.at[1], -900, 20, 0.5, 0.01);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(test_puffs_have_their_spacing_life_width_and_colour),
        TEST_ON_BOTH(test_tiers_and_scale_change_the_spacing),
        TEST_ON_BOTH(test_a_growing_list_of_segments_is_laid_once),
        TEST_ON_BOTH(test_a_busy_frame_loses_no_smoke),
        TEST_ON_BOTH(test_a_full_pool_loses_its_oldest),
        TEST_ON_BOTH(test_smoke_rises_and_feels_the_wind_even_while_hidden),
        TEST_ON_BOTH(test_a_host_emits_single_puffs),
    };
    return TEST_RUN(tests);
}
