/* The position-based liquid and sand, against theory and experiment. */
#include "crowds/fixture.h"
#include "support/dam_break.h"

#define WATER_DENSITY 1000.0

/* A channel from x = 0, centred on z = 0. */
static void add_channel(skirl_world *world, float length, float width) {
    add_floor(world);
    test_box(world, (skirl_vec3){-0.5F, 2, 0}, (skirl_vec3){1, 6, 4});
    test_box(world, (skirl_vec3){length + 0.5F, 2, 0}, (skirl_vec3){1, 6, 4});
    test_box(world, (skirl_vec3){0, 2, -width / 2 - 0.5F}, (skirl_vec3){20, 6, 1});
    test_box(world, (skirl_vec3){0, 2, width / 2 + 0.5F}, (skirl_vec3){20, 6, 1});
}

static skirl_grains_desc water_in_corner(skirl_vec3 size, uint32_t count) {
    skirl_grains_desc desc = skirl_grains_defaults();
    desc.particle_count = count;
    desc.scale = size;
    desc.position = (skirl_vec3){size.x / 2, size.y / 2, 0};
    return desc;
}

/* It spreads over twice the ground, so it must end half as deep, with the pressure of its depth. */
static void a_liquid_levels_and_keeps_its_volume(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_channel(world, 0.8F, 0.4F);
    skirl_grains_desc desc =
        water_in_corner((skirl_vec3){0.4F, 0.8F, 0.4F}, test_is_long() ? 1024 : 250);
    desc.viscosity = 0.6F;
    desc.cohesion = 0; /* It would add to the pressure. */
    skirl_body water = add_grains(world, &desc);
    test_ticks(world, 180);
    skirl_summary pool = summary_of(world, water);
    double pressure = 0;
    test_particles all = look(world);
    for (uint32_t i = 0; i < all.count; i++) {
        pressure += (double)all.at[i].pressure / all.count;
    }
    print_message("%.3f m deep, at a mean %.0f Pa and %.3f m/s\n", 2 * pool.centre[1], pressure,
                  pool.rms_speed);
    assert_near(2 * pool.centre[1], 0.4, 0.05 * 0.4);
    assert_near(pool.centre[0], 0.4, 0.02);
    assert_near(pool.max[1], 0.4, all.at->size / 2);
    assert_near(pressure / (WATER_DENSITY * GRAVITY * 0.2), 1, 0.25);
    assert_near(pool.rms_speed, 0, 0.05);
    assert_int_equal(test_stats(world).contacts_dropped, 0);
    skirl_world_destroy(world);
}

static void a_dam_break_follows_the_experiment(void **state) {
    const float width = 0.5F;
    skirl_world *world = test_world(test_backend(state));
    add_channel(world, 5 * width, width / 2);
    skirl_grains_desc desc =
        water_in_corner((skirl_vec3){width, 2 * width, width / 2}, test_is_long() ? 3456 : 1000);
    skirl_body water = add_grains(world, &desc);
    double radius = look(world).at->size / 2;
    test_fronts fronts = {0};
    while (test_add_front(&fronts, TEST_TICK * sqrt(2 * GRAVITY / width),
                          (summary_of(world, water).max[0] + radius) / width)) {
        test_ticks(world, 1);
    }
    assert_near(test_worst_front(&fronts), 0, 0.10);
    skirl_world_destroy(world);
}

/* Without gravity, one ball of grains is thrown at another of half the density. */
static void grains_that_collide_keep_their_momentum(void **state) {
    for (int type = SKIRL_GRAINS_LIQUID; type <= SKIRL_GRAINS_SAND; type++) {
        skirl_world *world = test_world(test_backend(state));
        assert_ok(world, skirl_world_set_gravity(world, (skirl_vec3){0, 0, 0}));
        skirl_grains_desc desc = skirl_grains_defaults();
        desc.type = (skirl_grains_type)type;
        desc.shape = SKIRL_PRIMITIVE_SPHERE;
        desc.particle_count = 120;
        desc.density = 1000;
        skirl_body struck = add_grains(world, &desc);
        desc.density = 2000;
        desc.position.x = -1.1F;
        desc.velocity.x = 3;
        add_grains(world, &desc);
        test_ticks(world, 30);
        test_particles all = look(world);
        skirl_vec3 momentum = {0, 0, 0};
        for (uint32_t i = 0; i < all.count; i++) {
            momentum = skl_add_scaled(momentum, all.at[i].velocity, all.at[i].mass);
        }
        float thrown = 120 * all.at[120].mass * desc.velocity.x;
        assert_near(skl_length(skl_sub(momentum, (skirl_vec3){thrown, 0, 0})), 0, 1e-3 * thrown);
        assert_true(summary_of(world, struck).centre[0] > 0.3);
        skirl_world_destroy(world);
    }
}

static skirl_grains_desc column_of_sand(float friction, uint32_t count) {
    skirl_grains_desc desc = skirl_grains_defaults();
    desc.type = SKIRL_GRAINS_SAND;
    desc.shape = SKIRL_PRIMITIVE_CYLINDER;
    desc.particle_count = count;
    desc.scale = (skirl_vec3){1, 1.2F, 1};
    desc.position.y = 0.6F;
    desc.material.friction = friction;
    return desc;
}

/* A cone's mean height is a quarter of its height, and its mean radius half its radius. */
static double slope_in_degrees(test_particles heap) {
    double heights = 0;
    double radii = 0;
    for (const skirl_particle *at = heap.at; at < heap.at + heap.count; at++) {
        heights += at->position[1];
        radii += hypot(at->position[0], at->position[2]);
    }
    return atan2(2 * heights, radii) * 180 / SKL_PI;
}

static void assert_heaps(void **state, float friction) {
    skirl_world *world = test_world(test_backend(state));
    add_floor(world);
    skirl_grains_desc desc = column_of_sand(friction, test_is_long() ? 1000 : 400);
    skirl_body sand = add_grains(world, &desc);
    int seconds = 0;
    do {
        test_ticks(world, 60);
        assert_true(++seconds <= 8);
    } while (summary_of(world, sand).rms_speed > 0);
    double slope = slope_in_degrees(look(world));
    print_message("with friction %.2f the slope is %.1f degrees, after %d s\n", friction, slope,
                  seconds);
    assert_near(slope, atanf(friction) * 180 / SKL_PI, 4);

    /* Kept awake, it still does not creep. */
    skirl_blast_desc nudge = skirl_blast_defaults();
    nudge.radius = 10;
    nudge.velocity.y = 1.0e-6F;
    for (int i = 0; i < 60; i++) {
        assert_ok(world, skirl_bodies_blast(world, &nudge));
        test_ticks(world, 1);
    }
    assert_near(slope_in_degrees(look(world)), slope, 0.05);
    assert_int_equal(test_stats(world).contacts_dropped, 0);
    skirl_world_destroy(world);
}

static void sand_heaps_at_its_friction_angle_and_stays(void **state) {
    assert_heaps(state, 0.6F);
    if (test_is_long()) {
        assert_heaps(state, 0.35F);
    }
}

/* Friction is between grains, and owes nothing to the world's frame. */
static void a_heap_on_a_moving_floor_is_the_same_heap(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider belt = test_box(world, (skirl_vec3){0, -1, 0}, (skirl_vec3){40, 2, 40});
    skirl_grains_desc desc = column_of_sand(0.6F, 400);
    desc.position.x = -3;
    desc.velocity.x = 1;
    skirl_body sand = add_grains(world, &desc);
    for (int tick = 1; tick <= 180; tick++) {
        skirl_vec3 position = {(float)tick / 60, -1, 0};
        assert_ok(world, skirl_collider_move(world, belt, position, TEST_NO_TURN));
        test_ticks(world, 1);
    }
    assert_near(summary_of(world, sand).centre[0], 0, 0.05);
    assert_near(slope_in_degrees(look(world)), atan(0.6) * 180 / SKL_PI, 4);
    skirl_world_destroy(world);
}

static void a_crate_rests_on_sand(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_channel(world, 1, 1);
    skirl_grains_desc desc = water_in_corner((skirl_vec3){1, 0.35F, 1}, 300);
    desc.type = SKIRL_GRAINS_SAND;
    add_grains(world, &desc);
    skirl_rigid_desc crate = skirl_rigid_defaults();
    crate.scale = (skirl_vec3){0.6F, 0.2F, 0.6F};
    crate.position = (skirl_vec3){0.5F, 0.6F, 0};
    crate.density = 700;
    skirl_body body = {0};
    assert_ok(world, skirl_rigid_create(world, &crate, &body));
    test_ticks(world, 150);
    skirl_summary rest = summary_of(world, body);
    assert_near(rest.centre[1], 0.35 + 0.1, 0.08);
    assert_near(rest.rms_speed, 0, 0.02);
    skirl_world_destroy(world);
}

static void fill_with_sand_and_water(skirl_world *world) {
    add_floor(world);
    skirl_grains_desc desc = column_of_sand(0.6F, 600);
    add_grains(world, &desc);
    desc.type = SKIRL_GRAINS_LIQUID;
    desc.position.x = 1;
    desc.velocity.x = -2;
    add_grains(world, &desc);
}

static void grains_repeat_to_the_bit(void **state) {
    assert_repeats(test_backend(state), fill_with_sand_and_water, 4);
}

static void the_back_ends_agree(void **state) {
    (void)state;
    assert_back_ends_agree(fill_with_sand_and_water, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_liquid_levels_and_keeps_its_volume),
        TEST_SLOW_ON_GPU(a_dam_break_follows_the_experiment),
        TEST_SLOW_ON_GPU(grains_that_collide_keep_their_momentum),
        TEST_ON_BOTH(sand_heaps_at_its_friction_angle_and_stays),
        TEST_SLOW_ON_GPU(a_heap_on_a_moving_floor_is_the_same_heap),
        TEST_SLOW_ON_GPU(a_crate_rests_on_sand),
        TEST_ON_BOTH(grains_repeat_to_the_bit),
        TEST_ON_GPU(the_back_ends_agree),
    };
    return TEST_RUN(tests);
}
