/* The tiers' budgets, and the rain and fog. */
#include "presets/fixture.h"

#include <string.h>

typedef struct layer {
    const char *name;
    double radius, bottom, top;
    uint32_t counts[4];
    double first[3], first_velocity[3], last[3];
} layer;

static const layer layers[] = {
    {"rain",
     16,
     0,
     18,
     {8000, 5000, 2000, 0},
     {-7.814817, 3.061507, -5.880928},
     {0.608740, -12.018367, 0.228324},
     {-2.677881, 6.051407, 12.604792}},
    {"fog",
     13,
     0.1,
     2.5,
     {4000, 2500, 0, 0},
     {12.109287, 0.239708, -2.223946},
     {0.287046, 0.035867, 0.028585},
     {4.404888, 1.270505, -1.349247}},
};

static const skirl_vec3 origin = {0, 0, 0};

static void test_each_tier_has_its_budgets(void **state) {
    static const uint32_t bursts[] = {1500, 1000, 600, 300};
    static const double rates[] = {1, 0.65, 0.4, 0.2};
    for (size_t i = 0; i < SKL_COUNT(all_tiers); i++) {
        skirl_world_desc desc = test_world_desc(test_backend(state));
        desc.tier = all_tiers[i];
        skirl_world *world = test_world_from(&desc);
        skirl_budgets budgets = {.size = sizeof budgets};
        assert_ok(world, skirl_world_get_budgets(world, all_tiers[i], &budgets));
        assert_int_equal(budgets.rain, layers[0].counts[i]);
        assert_int_equal(budgets.fog, layers[1].counts[i]);
        assert_int_equal(budgets.burst, bursts[i]);
        assert_near(budgets.rate, rates[i], 1e-7);

        play_at(world, "rain", origin);
        play_at(world, "fog", origin);
        test_ticks(world, 2);
        assert_int_equal(take_census(world, "rain").count, budgets.rain);
        assert_int_equal(take_census(world, "fog").count, budgets.fog);
        skirl_world_destroy(world);
    }
}

static void test_a_host_can_replace_a_budget(void **state) {
    skirl_world *world = test_world(test_backend(state));
    play_at(world, "rain", origin);
    test_ticks(world, 1);
    skirl_budgets budgets = {sizeof budgets, .rain = 20000, .rate = 1};
    assert_ok(world, skirl_world_set_budgets(world, SKIRL_TIER_ULTRA, &budgets));
    test_ticks(world, 1);
    assert_int_equal(take_census(world, "rain").count, 20000);
    skirl_world_destroy(world);
}

static void test_layers_start_from_their_seeds(void **state) {
    /* The figures have six decimals. A shader has no doubles, and a float angle is good to one
     * part in 2^24 of the rim's 100 m. */
    const double printed = test_backend(state) == SKIRL_BACKEND_CPU ? 1e-6 : 7e-6;
    skirl_world *world = test_world(test_backend(state));
    for (size_t i = 0; i < SKL_COUNT(layers); i++) {
        const layer *known = &layers[i];
        play_at(world, known->name, origin);
        test_ticks(world, 0);
        test_particles all = take_census(world, known->name);
        assert_int_equal(all.count, known->counts[0]);
        skirl_particle first = all.at[0];
        skirl_particle last = all.at[all.count - 1];
        assert_position(first, known->first[0], known->first[1], known->first[2], printed);
        assert_near(first.velocity.x, known->first_velocity[0], printed);
        assert_near(first.velocity.y, known->first_velocity[1], printed);
        assert_near(first.velocity.z, known->first_velocity[2], printed);
        assert_position(last, known->last[0], known->last[1], known->last[2], printed);
    }
    skirl_world_destroy(world);
}

static void test_layers_have_their_looks(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc rain = desc_of(world, "rain");
    assert_int_equal(rain.renderer.mode, SKIRL_RENDER_STREAK);
    assert_int_equal(rain.renderer.blend, SKIRL_BLEND_ADDITIVE);
    assert_near(rain.start_size.min, 0.02, 1e-7);
    assert_near(rain.start_size.max * rain.renderer.length_scale, 0.5, 1e-6);
    assert_srgb(rain.start_color, 0x7fd4ff);
    assert_near(rain.start_color.a * rain.renderer.intensity, 0.5, 1e-7);

    skirl_particles_desc fog = desc_of(world, "fog");
    assert_int_equal(fog.renderer.look, SKIRL_LOOK_SOFT);
    assert_int_equal(fog.renderer.blend, SKIRL_BLEND_ADDITIVE);
    assert_near(fog.start_size.min, 3.5, 0);
    assert_near(fog.start_size.max, 3.5, 0);
    assert_srgb(fog.start_color, 0x3a2f5a);
    assert_near(fog.start_color.a * fog.renderer.intensity, 0.06, 1e-7);
    assert_near(fog.noise.frequency, 0.15, 1e-7);
    assert_near(fog.noise.scroll.x, 0.05, 1e-7);
    assert_near(fog.noise.scroll.y, 0, 0);
    assert_near(fog.noise.scroll.z, 0.04, 1e-7);
    skirl_world_destroy(world);
}

static void test_fog_moves_at_its_speed(void **state) {
    skirl_world *world = test_world(test_backend(state));
    play_at(world, "fog", origin);
    test_ticks(world, 10);
    test_particles fog = take_census(world, "fog");
    double squares = 0;
    for (uint32_t i = 0; i < fog.count; i++) {
        skirl_vec3 v = fog.at[i].velocity;
        squares += v.x * v.x + v.y * v.y + v.z * v.z;
    }
    /* The layer spans few cells of the noise, so it is a small sample of it. */
    assert_near(sqrt(squares / fog.count), 0.4, 0.1);
    skirl_world_destroy(world);
}

static int quarter(double share) {
    return (int)fmin(fmax(share * 4, 0), 3);
}

/* Every particle is in the cylinder, and 64 cells of equal volume hold them as chance would. */
static void assert_even(skirl_world *world, const layer *known, skirl_vec3 centre) {
    const double chi_squared_limit = 124; /* Passed once in 100,000 times, at 63 degrees. */
    test_particles all = take_census(world, known->name);
    assert_int_equal(all.count, known->counts[0]);
    double cells[64] = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const double *p = all.at[i].position;
        double outward = hypot(p[0] - centre.x, p[2] - centre.z) / known->radius;
        double upward = (p[1] - centre.y - known->bottom) / (known->top - known->bottom);
        double around = atan2(p[2] - centre.z, p[0] - centre.x) / FULL_TURN + 0.5;
        assert_near(outward, 0, 1.001);
        assert_near(upward, 0.5, 0.501);
        cells[quarter(outward * outward) * 16 + quarter(upward) * 4 + quarter(around)]++;
    }
    double expected = all.count / 64.0;
    double chi_squared = 0;
    for (size_t i = 0; i < SKL_COUNT(cells); i++) {
        chi_squared += (cells[i] - expected) * (cells[i] - expected) / expected;
    }
    assert_near(chi_squared, 0, chi_squared_limit);
}

static void test_layers_stay_even(void **state) {
    uint32_t cpu_seconds = test_is_long() ? 3600 : 20;
    uint32_t seconds = test_backend(state) == SKIRL_BACKEND_CPU ? cpu_seconds : 3;
    skirl_world *world = test_world(test_backend(state));
    test_box(world, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){60, 1, 60});
    play_at(world, "rain", origin);
    play_at(world, "fog", origin);
    for (int look = 0; look < 4; look++) {
        test_ticks(world, seconds * TICK_RATE / 4);
        assert_even(world, &layers[0], origin);
        assert_even(world, &layers[1], origin);
    }
    skirl_world_destroy(world);
}

/* Long ticks bring on in minutes what errors of integration would do in hours. */
static void test_fog_does_not_gather_at_its_walls(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    desc.tick_rate = 4;
    skirl_world *world = test_world_from(&desc);
    play_at(world, "fog", origin);
    test_ticks(world, 1000);
    assert_even(world, &layers[1], origin);
    skirl_world_destroy(world);
}

static void test_layers_follow_a_camera(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_instance played[] = {play_at(world, "rain", origin), play_at(world, "fog", origin)};
    skirl_vec3 camera = origin;
    for (int frame = 1; frame <= 40; frame++) {
        camera = (skirl_vec3){(float)frame, 0.05F * (float)frame, -0.5F * (float)frame};
        assert_ok(world, skirl_instance_move(world, played[0], camera, TEST_NO_TURN));
        assert_ok(world, skirl_instance_move(world, played[1], camera, TEST_NO_TURN));
        test_ticks(world, 2);
    }
    assert_even(world, &layers[0], camera);
    assert_even(world, &layers[1], camera);

    camera = (skirl_vec3){-5000, 300, 700};
    assert_ok(world, skirl_instance_teleport(world, played[0], camera, TEST_NO_TURN));
    assert_ok(world, skirl_instance_teleport(world, played[1], camera, TEST_NO_TURN));
    test_ticks(world, 2);
    assert_even(world, &layers[0], camera);
    assert_even(world, &layers[1], camera);
    skirl_world_destroy(world);
}

/* As the layer moves, a particle stays put in the world, unless it is at the rim, where drawing
 * has faded it out. */
static void test_fog_jumps_only_from_rim_to_rim(void **state) {
    static skirl_particle before[4000];
    skirl_world *world = test_world(test_backend(state));
    skirl_instance fog = play_at(world, "fog", origin);
    test_ticks(world, 1);
    memcpy(before, take_census(world, "fog").at, sizeof before);
    assert_ok(world, skirl_instance_move(world, fog, (skirl_vec3){0.1F, 0, 0}, TEST_NO_TURN));
    test_ticks(world, 1);
    test_particles after = take_census(world, "fog");
    uint32_t returned = 0;
    for (uint32_t i = 0; i < after.count; i++) {
        const double *from = before[i].position;
        const double *to = after.at[i].position;
        if (hypot(hypot(to[0] - from[0], to[2] - from[2]), to[1] - from[1]) > 0.05) {
            returned++;
            assert_near(hypot(from[0], from[2]), layers[1].radius, 0.11);
            assert_near(hypot(to[0] - 0.1, to[2]), layers[1].radius, 0.11);
        }
    }
    assert_in_range(returned, 5, 60);
    skirl_world_destroy(world);
}

static void test_fast_rain_stops_on_a_thin_slab_and_splashes_there(void **state) {
    const float slab = 6;
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc fast = desc_of(world, "rain");
    fast.name = "fast";
    fast.ambient.vertical_from = -90;
    fast.ambient.vertical_to = -150;
    skirl_effect effect;
    assert_ok(world, skirl_particles_create(world, &fast, &effect));
    test_box(world, (skirl_vec3){0, slab, 0}, (skirl_vec3){40, 0.002F, 40});
    play_at(world, "fast", origin);
    test_ticks(world, 30); /* Time for the drops that began below it to return to the top. */

    for (int look = 0; look < 3; look++) {
        test_ticks(world, 1);
        test_particles drops = take_census(world, "fast");
        assert_int_equal(drops.count, 8000);
        for (uint32_t i = 0; i < drops.count; i++) {
            assert_true(drops.at[i].position[1] > slab);
        }
    }
    test_particles ripples = take_census(world, "rain_ripple");
    assert_true(ripples.count > 1000);
    for (uint32_t i = 0; i < ripples.count; i++) {
        assert_near(ripples.at[i].position[1], slab + 0.005, 0.005);
    }
    test_particles droplets = take_census(world, "rain_splash");
    assert_true(droplets.count > 1000);
    for (uint32_t i = 0; i < droplets.count; i++) {
        assert_near(droplets.at[i].position[1], slab + 0.2, 0.2);
    }
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(test_each_tier_has_its_budgets),
        TEST_ON_BOTH(test_a_host_can_replace_a_budget),
        TEST_ON_BOTH(test_layers_start_from_their_seeds),
        TEST_ON_CPU(test_layers_have_their_looks),
        TEST_ON_BOTH(test_fog_moves_at_its_speed),
        TEST_ON_BOTH(test_layers_stay_even),
        TEST_ON_CPU(test_fog_does_not_gather_at_its_walls),
        TEST_ON_BOTH(test_layers_follow_a_camera),
        TEST_ON_BOTH(test_fog_jumps_only_from_rim_to_rim),
        TEST_ON_BOTH(test_fast_rain_stops_on_a_thin_slab_and_splashes_there),
    };
    return TEST_RUN(tests);
}
