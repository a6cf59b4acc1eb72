/* What a fluid does among baked surfaces, and to them. */
#include "fields/baking.h"
#include "fluid/fixture.h"

#include <stdlib.h>

static const skirl_vec3 zero = {0, 0, 0};
static const skirl_vec3 ones = {1, 1, 1};

/* A software adapter takes minutes over the full sizes. */
static bool is_full_size(skirl_backend backend) {
    return test_is_long() && backend == SKIRL_BACKEND_CPU;
}

static double mean_lift(skirl_world *world, skirl_collider collider, int ticks) {
    double lift = 0;
    for (int tick = 0; tick < ticks; tick++) {
        skirl_vec3 force;
        test_ticks(world, 1);
        assert_ok(world, skirl_world_wait(world));
        assert_ok(world, skirl_collider_get_force(world, collider, &force, NULL));
        lift += force.y / (double)ticks;
    }
    return lift;
}

static void an_open_bowl_carries_water_and_bears_its_weight(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider bowl = place_surface(world, bake_mesh(world, bowl_mesh(1), 32), zero, ones);
    const uint32_t count = 1000;
    skirl_fluid_desc desc = open_water((skirl_vec3){0.8F, 0.4F, 0.8F}, count, 2);
    desc.position = (skirl_vec3){0, -0.5F, 0};
    skirl_fluid water = add_fluid(world, &desc);
    const int lap = 90;
    for (int tick = 1; tick <= (is_full_size(test_backend(state)) ? 20 : 1) * lap; tick++) {
        float rise = 0.2F * (1 - (float)cos(2 * PI * tick / lap));
        skirl_quat turn = {0, sinf(0.01F * (float)tick), 0, cosf(0.01F * (float)tick)};
        assert_ok(world, skirl_collider_move(world, bowl, (skirl_vec3){0, rise, 0}, turn));
        test_ticks(world, 1);
    }
    assert_near(mean_lift(world, bowl, 60) / (256 * GRAVITY), -1, 0.05);
    test_particles all = particles_of(world, water);
    assert_int_equal(all.count, count);
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        assert_true(hypot(hypot(at->position[0], at->position[1]), at->position[2]) < 1 - 2.0 / 32);
    }
    free(all.at);
    skirl_world_destroy(world);
}

/* As a share of Archimedes'. With no mesh, the shape is the primitive. */
static double lift_on(skirl_backend backend, const skirl_mesh *mesh, skirl_primitive shape,
                      float size) {
    skirl_world *world = test_world(backend);
    skirl_collider_desc solid = skirl_collider_defaults();
    solid.shape = shape;
    solid.position = (skirl_vec3){0.5F, 0.5F, 0.5F};
    solid.scale = mesh ? ones : (skirl_vec3){size, size, size};
    solid.surface = mesh ? bake_mesh(world, mesh, 24) : solid.surface;
    solid.feels_forces = true;
    skirl_collider sunk;
    assert_ok(world, skirl_collider_create(world, &solid, &sunk));
    skirl_fluid_desc desc = water_box(ones, is_full_size(backend) ? 8000 : SMALL_COUNT);
    add_fluid(world, &desc);
    run_for(world, 0.5);
    double volume = pow(size, 3) * (shape == SKIRL_PRIMITIVE_SPHERE ? PI / 6 : 1);
    double lift = mean_lift(world, sunk, 40) / (1000 * GRAVITY * volume);
    print_message("lift %.1f%% of Archimedes'\n", 100 * lift);
    skirl_world_destroy(world);
    return lift;
}

static void water_lifts_a_baked_ball_as_archimedes_says(void **state) {
    assert_near(lift_on(test_backend(state), ball_mesh(0.3F), SKIRL_PRIMITIVE_SPHERE, 0.6F), 1,
                0.1);
}

/* Its faces must count as flat: with a ball's curvature it loses a tenth of its lift. */
static void water_lifts_a_baked_cube_as_it_does_a_box(void **state) {
    double baked = lift_on(test_backend(state), cube_mesh(0.22F), SKIRL_PRIMITIVE_BOX, 0.44F);
    assert_near(baked, lift_on(test_backend(state), NULL, SKIRL_PRIMITIVE_BOX, 0.44F), 0.03);
    assert_near(baked, 1, 0.1);
}

/* Once it is 2 m across, this is y = r² / 2, which holds pi h² below the level h. */
static float hollow(float x, float z) {
    return 2 * (x * x + z * z);
}

static void a_pond_finds_its_level_in_a_height_field(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider ground =
        place_surface(world, bake_ground(world, hollow, 65), zero, (skirl_vec3){2, 1, 2});
    skirl_fluid_desc desc = open_water((skirl_vec3){0.9F, 0.3F, 0.9F}, SMALL_COUNT, 1.5F);
    desc.position = (skirl_vec3){0, 0.36F, 0};
    desc.viscosity = 20; /* It settles sooner. */
    skirl_fluid water = add_fluid(world, &desc);
    const double volume = 0.9 * 0.3 * 0.9;
    run_for(world, is_full_size(test_backend(state)) ? 10 : 1.5);
    assert_near(mean_lift(world, ground, 30) / (1000 * GRAVITY * volume), -1, 0.05);
    skirl_summary pond = summary_of(world, water);
    double level = 1.5 * pond.centre[1];
    print_message("level %.1f%% of the paraboloid's\n", 100 * level / sqrt(volume / PI));
    assert_int_equal(pond.count, SMALL_COUNT);
    assert_true(pond.min[1] > 0);
    assert_near(level / sqrt(volume / PI), 1, 0.05);
    skirl_world_destroy(world);
}

/* The sheet is two triangles, and comes out under half as thick as a cell of the water's grid. */
static void fast_water_does_not_cross_a_baked_sheet(void **state) {
    skirl_world *world = test_world(test_backend(state));
    const skirl_vec3 corners[] = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
    skirl_mesh sheet = {corners, NULL, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2};
    place_surface(world, bake_mesh(world, &sheet, 128), (skirl_vec3){0.25F, -0.5F, 0.25F}, ones);
    skirl_fluid_desc desc = water_box((skirl_vec3){0.5F, 0.5F, 0.5F}, 1000);
    desc.boundary_min = (skirl_vec3){-0.5F, -2, -0.5F};
    desc.boundary_max = ones;
    desc.velocity.y = -30;
    skirl_fluid water = add_fluid(world, &desc);
    run_for(world, 0.1);
    assert_true(summary_of(world, water).min[1] > -0.5);
    assert_contained(world, water, 1000);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(an_open_bowl_carries_water_and_bears_its_weight),
        TEST_ON_BOTH(water_lifts_a_baked_ball_as_archimedes_says),
        TEST_ON_BOTH(fast_water_does_not_cross_a_baked_sheet),
        TEST_SLOW_ON_GPU(water_lifts_a_baked_cube_as_it_does_a_box),
        TEST_SLOW_ON_GPU(a_pond_finds_its_level_in_a_height_field),
    };
    return TEST_RUN(tests);
}
