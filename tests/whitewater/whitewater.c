/* What throws whitewater, where it goes, and that all of it is accounted for. */
#include "support/particles.h"

#include <stdlib.h>

#define KINDS 3
#define PARTICLES 1500
#define SPLASH_TICKS 48

static const char *const kinds[KINDS] = {"spray", "foam", "bubbles"};

/* A block of water that is thrown at the floor and at one wall of its tank. */
static skirl_fluid_desc splash_desc(float size) {
    skirl_fluid_desc desc = skirl_fluid_defaults();
    desc.particle_count = PARTICLES;
    desc.scale = (skirl_vec3){size, size, size};
    desc.position = (skirl_vec3){0.6F * size, size, 0.6F * size};
    desc.velocity = (skirl_vec3){2 * sqrtf(size), -4 * sqrtf(size), 0};
    desc.boundary_max = (skirl_vec3){1.8F * size, 3 * size, 1.2F * size};
    return desc;
}

static skirl_fluid add_fluid(skirl_world *world, const skirl_fluid_desc *desc) {
    skirl_fluid fluid = {0};
    assert_ok(world, skirl_fluid_create(world, desc, &fluid));
    return fluid;
}

static skirl_effect find(skirl_world *world, const char *name) {
    skirl_effect effect = {0};
    assert_ok(world, skirl_effect_find(world, name, &effect));
    return effect;
}

static skirl_summary summary_of(skirl_world *world, const char *name) {
    return test_summary(world, (skirl_selection){.effect = find(world, name)});
}

/* Destroys the world. */
static skirl_stats stats_after_splash(skirl_world *world, const skirl_fluid_desc *desc) {
    add_fluid(world, desc);
    test_ticks(world, SPLASH_TICKS / 2);
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.spawned, stats.particles + stats.deaths + stats.dropped);
    skirl_world_destroy(world);
    return stats;
}

static void check_inside(const skirl_summary *summary, skirl_vec3 tank) {
    const double slack = 1.0e-3;
    const double sides[] = {tank.x, tank.y, tank.z};
    for (int axis = 0; axis < 3; axis++) {
        assert_near(summary->min[axis], sides[axis] / 2, sides[axis] / 2 + slack);
        assert_near(summary->max[axis], sides[axis] / 2, sides[axis] / 2 + slack);
    }
}

static void a_splash_throws_each_kind_and_keeps_it_in_the_tank(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = splash_desc(1);
    desc.whitewater = 3;
    add_fluid(world, &desc);
    double highest[KINDS] = {0};
    for (int tick = 0; tick < SPLASH_TICKS; tick += 4) {
        test_ticks(world, 4);
        for (size_t kind = 0; kind < KINDS; kind++) {
            skirl_summary summary = summary_of(world, kinds[kind]);
            check_inside(&summary, desc.boundary_max);
            highest[kind] = fmax(highest[kind], summary.centre[1]);
        }
    }
    for (size_t kind = 0; kind < KINDS; kind++) {
        assert_true(summary_of(world, kinds[kind]).spawned > 10);
    }
    assert_true(highest[0] > highest[2]);
    skirl_world_destroy(world);
}

static void calm_smooth_thick_and_gaseous_fluids_throw_nothing(void **state) {
    skirl_fluid_desc pool = skirl_fluid_defaults();
    pool.particle_count = PARTICLES;
    skirl_fluid_desc falling = pool;
    falling.velocity.x = 3;
    falling.boundary_min = (skirl_vec3){-1, -3, -1};
    falling.boundary_max = (skirl_vec3){3, 1, 1};
    skirl_fluid_desc honey = splash_desc(1);
    honey.viscosity = 10;
    skirl_fluid_desc gas = splash_desc(1);
    gas.type = SKIRL_FLUID_GAS;
    const skirl_fluid_desc *quiet[] = {&pool, &falling, &honey, &gas};
    for (size_t i = 0; i < sizeof quiet / sizeof quiet[0]; i++) {
        assert_int_equal(stats_after_splash(test_world(test_backend(state)), quiet[i]).spawned, 0);
    }
}

static void with_none_asked_for_it_has_no_instances_and_no_pools(void **state) {
    skirl_world *world = test_world(test_backend(state));
    uint64_t bare_bytes = test_stats(world).simulation_bytes;
    skirl_fluid_desc desc = splash_desc(1);
    desc.whitewater = 0;
    skirl_fluid_stats fluid = {.size = sizeof fluid};
    assert_ok(world, skirl_fluid_get_stats(world, add_fluid(world, &desc), &fluid));
    test_ticks(world, SPLASH_TICKS / 2);
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.spawned, 0);
    assert_int_equal(stats.instances, 0);
    assert_in_range(stats.simulation_bytes, bare_bytes, bare_bytes + fluid.bytes);
    skirl_world_destroy(world);
}

/* Whitewater leaves the water alone, so only chance blurs the ratios. */
static void the_setting_and_the_tier_scale_it(void **state) {
    skirl_fluid_desc desc = splash_desc(1);
    double full = (double)stats_after_splash(test_world(test_backend(state)), &desc).spawned;
    assert_true(full > 200);
    double chance = 4 / sqrt(full);

    skirl_world *world = test_world(test_backend(state));
    assert_ok(world, skirl_world_set_tier(world, SKIRL_TIER_MEDIUM));
    assert_near((double)stats_after_splash(world, &desc).spawned / full, 0.4, chance * 0.4);
    desc.whitewater = 2;
    world = test_world(test_backend(state));
    assert_near((double)stats_after_splash(world, &desc).spawned / full, 2, chance * 2);
}

static void both_back_ends_throw_about_as_much(void **state) {
    skirl_fluid_desc desc = splash_desc(1);
    desc.whitewater = 3; /* Several draws for each drop. */
    double on_cpu = (double)stats_after_splash(test_world(SKIRL_BACKEND_CPU), &desc).spawned;
    double on_gpu = (double)stats_after_splash(test_world(test_backend(state)), &desc).spawned;
    assert_near(on_gpu / on_cpu, 1, 0.05);
}

static double mean_size(skirl_world *world, const char *name) {
    test_particles particles = test_capture(world, find(world, name));
    assert_true(particles.count > 20);
    double sum = 0;
    for (uint32_t i = 0; i < particles.count; i++) {
        sum += particles.at[i].size;
    }
    free(particles.at);
    return sum / particles.count;
}

/* Time goes as the root of size. */
static void its_size_follows_the_spacing(void **state) {
    double sizes[2];
    for (uint32_t root = 1; root <= 2; root++) {
        skirl_world *world = test_world(test_backend(state));
        skirl_fluid_desc desc = splash_desc((float)(root * root));
        desc.whitewater = 3;
        add_fluid(world, &desc);
        test_ticks(world, root * SPLASH_TICKS / 2);
        sizes[root - 1] = mean_size(world, "spray");
        skirl_world_destroy(world);
    }
    assert_near(sizes[1] / sizes[0], 4, 0.6);
}

/* Two fluids and an ordinary play share each pool. */
static uint64_t hash_of_two_splashes(skirl_backend backend, uint32_t seed, uint32_t ticks_a_step) {
    skirl_world_desc world_desc = test_world_desc(backend);
    world_desc.seed = seed;
    skirl_world *world = test_world_from(&world_desc);
    skirl_fluid_desc desc = splash_desc(1);
    add_fluid(world, &desc);
    desc.velocity.z = 1;
    add_fluid(world, &desc);
    for (uint32_t tick = 0; tick < SPLASH_TICKS / 3; tick += ticks_a_step) {
        if (tick == 8) {
            test_play(world, find(world, "foam"), (skirl_vec3){1, 1, 1});
        }
        test_ticks(world, ticks_a_step);
    }
    assert_true(test_stats(world).particles > 50);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void two_runs_give_the_same_bits(void **state) {
    uint64_t hash = hash_of_two_splashes(test_backend(state), 1, 1);
    assert_int_equal(hash_of_two_splashes(test_backend(state), 1, 8), hash);
}

static void another_seed_throws_other_drops(void **state) {
    assert_int_not_equal(hash_of_two_splashes(test_backend(state), 1, 8),
                         hash_of_two_splashes(test_backend(state), 2, 8));
}

static void a_hosts_effect_replaces_the_built_in_one(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_particles_desc own = test_burst(0);
    own.name = "foam";
    own.max_particles = 8;
    own.lifetime = (skirl_range){0.1F, 0.1F};
    own.start_color = (skirl_color){1, 0, 0, 1};
    skirl_effect effect = test_define(world, &own);
    own.name = "bubbles";
    own.ambient.enabled = true;
    test_define(world, &own);

    skirl_fluid_desc desc = splash_desc(1);
    desc.whitewater = 5;
    add_fluid(world, &desc);
    test_ticks(world, SPLASH_TICKS / 3);
    test_particles foam = test_capture(world, effect);
    assert_in_range(foam.count, 1, own.max_particles);
    for (uint32_t i = 0; i < foam.count; i++) {
        assert_near(foam.at[i].color.g, 0, 0);
        assert_true(foam.at[i].lifetime <= 0.101F);
    }
    free(foam.at);
    assert_true(summary_of(world, "foam").dropped > 0);
    assert_int_equal(summary_of(world, "bubbles").spawned, 0); /* A layer has no births. */

    assert_ok(world, skirl_effect_destroy(world, effect));
    test_ticks(world, 2);
    assert_int_equal(test_stats(world).instances, KINDS - 1);
    skirl_world_destroy(world);
}

/* Too few are born to fill a pool, so only the queue can drop any. */
static void what_the_queue_cannot_hold_is_counted(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = splash_desc(1);
    desc.whitewater = 10;
    desc.velocity.y = -10;
    skirl_stats stats = stats_after_splash(world, &desc);
    assert_true(stats.dropped > 0);
    assert_true(stats.spawned - stats.dropped < 16384);
}

static void it_goes_with_its_fluid(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = splash_desc(1);
    skirl_fluid fluid = add_fluid(world, &desc);
    test_ticks(world, SPLASH_TICKS / 3);
    assert_true(test_stats(world).particles > 0);
    assert_ok(world, skirl_fluid_destroy(world, fluid));
    test_ticks(world, 1);
    assert_int_equal(test_stats(world).particles, 0);
    assert_int_equal(test_stats(world).instances, 0);
    skirl_world_destroy(world);
}

static void it_follows_a_shift_of_the_origin(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = splash_desc(1);
    add_fluid(world, &desc);
    assert_ok(world, skirl_world_shift_origin(world, (skirl_vec3){1000, 0, 0}));
    test_ticks(world, SPLASH_TICKS / 3);
    assert_near(summary_of(world, "foam").centre[0], -1000 + desc.boundary_max.x / 2,
                desc.boundary_max.x / 2);
    skirl_world_destroy(world);
}

static void check_recovery_to(skirl_device *next) {
    skirl_world_desc world_desc = test_world_desc(SKIRL_BACKEND_GPU);
    skirl_device_desc device_desc = skirl_device_defaults();
    assert_ok(NULL, skirl_device_open(&device_desc, &world_desc.device, NULL));
    skirl_world *world = test_world_from(&world_desc);
    skirl_fluid_desc desc = splash_desc(1);
    add_fluid(world, &desc);
    skirl_device_report_lost(world_desc.device);
    skirl_device_release(world_desc.device);
    assert_ok(world, skirl_world_recover(world, next));
    test_ticks(world, SPLASH_TICKS / 3);
    assert_true(test_stats(world).particles > 0);
    skirl_world_destroy(world);
}

static void it_goes_on_after_a_lost_device(void **state) {
    (void)state;
    check_recovery_to(NULL);
    check_recovery_to(test_device());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_splash_throws_each_kind_and_keeps_it_in_the_tank),
        TEST_ON_CPU(calm_smooth_thick_and_gaseous_fluids_throw_nothing),
        TEST_ON_CPU(with_none_asked_for_it_has_no_instances_and_no_pools),
        TEST_ON_CPU(the_setting_and_the_tier_scale_it),
        TEST_ON_GPU(both_back_ends_throw_about_as_much),
        TEST_ON_CPU(its_size_follows_the_spacing),
        TEST_ON_BOTH(two_runs_give_the_same_bits),
        TEST_ON_CPU(another_seed_throws_other_drops),
        TEST_ON_BOTH(a_hosts_effect_replaces_the_built_in_one),
        TEST_ON_BOTH(what_the_queue_cannot_hold_is_counted),
        TEST_ON_CPU(it_goes_with_its_fluid),
        TEST_ON_CPU(it_follows_a_shift_of_the_origin),
        TEST_ON_GPU(it_goes_on_after_a_lost_device),
    };
    return TEST_RUN(tests);
}
