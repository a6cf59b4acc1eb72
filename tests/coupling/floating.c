/* Bodies that float, sink and make waves. */
#include "coupling/tests.h"

#include <stdlib.h>

/* A flume is two cells wide, so that few particles resolve a hull that spans it. */
#define SPACING 0.03F
#define FLUME_WIDTH (4 * SPACING)
#define HULL_WIDTH (FLUME_WIDTH - 0.004F)

static void add_thick_pool(skirl_world *world, skirl_vec3 size, float spacing) {
    float count = size.x * size.y * size.z / (spacing * spacing * spacing);
    skirl_fluid_desc desc = water_box(size, (uint32_t)lroundf(count));
    desc.boundary_min = (skirl_vec3){0, 0, 0};
    desc.boundary_max = (skirl_vec3){size.x, size.y + 1, size.z};
    desc.viscosity = 3; /* So that it settles soon. */
    add_fluid(world, &desc);
}

/* Over half a second. */
static double mean_height(skirl_world *world, skirl_body body) {
    double sum = 0;
    for (int i = 0; i < 10; i++) {
        test_ticks(world, 3);
        sum += figures_of(world, body).centre[1] / 10;
    }
    return sum;
}

/* A level box that starts on the surface. What it displaces raises the level round it. */
static void assert_draught(skirl_world *world, skirl_body box, skirl_vec3 pool, skirl_vec3 size,
                           double density, double seconds) {
    run_for(world, seconds);
    double keel = mean_height(world, box) - size.y / 2;
    double draught = (pool.y - keel) / (1 - size.x * size.z / (pool.x * pool.z));
    double expected = size.y * density / WATER_DENSITY;
    print_message("%.0f kg/m³ draws %.3f m for %.3f\n", density, draught, expected);
    assert_near(draught, expected, 0.1 * expected);
    skirl_world_destroy(world);
}

void a_hull_floats_at_the_draught_of_archimedes(void **state) {
    const skirl_vec3 pool = {1.32F, 0.39F, FLUME_WIDTH};
    const skirl_vec3 size = {0.78F, 0.5F, HULL_WIDTH};
    const float densities[] = {600, 400, 800};

    for (int i = 0; i < 3; i++) {
        skirl_world *world = test_world(test_backend(state));
        add_thick_pool(world, pool, SPACING);
        skirl_vec3 centre = {pool.x / 2, pool.y + size.y / 2, pool.z / 2};
        skirl_body hull = add_rigid(world, SKIRL_PRIMITIVE_BOX, centre, size, densities[i]);
        assert_draught(world, hull, pool, size, densities[i], runs_long(state) ? 4 : 1);
    }
}

void crates_and_jellies_float_at_the_draught_of_archimedes(void **state) {
    const skirl_vec3 pool = {1.3F, 0.42F, 1.3F};
    const skirl_vec3 size = {0.8F, 0.45F, 0.8F};
    const skirl_vec3 centre = {pool.x / 2, pool.y + size.y / 2, pool.z / 2};
    const float densities[] = {600, 850};

    for (int i = 0; i < 4; i++) {
        float density = densities[i % 2];
        skirl_world *world = test_world(test_backend(state));
        add_thick_pool(world, pool, SPACING);
        skirl_body box = i < 2 ? add_rigid(world, SKIRL_PRIMITIVE_BOX, centre, size, density)
                               : add_soft_box(world, centre, size, density);
        assert_draught(world, box, pool, size, density, 2.5);
    }
}

/* Pebbles are too small to be walls, and a gem is a hull of planes. */
void the_light_float_and_the_heavy_sink(void **state) {
    const skirl_vec3 ball = {0.3F, 0.3F, 0.3F};
    const skirl_vec3 pebble = {0.05F, 0.05F, 0.05F};
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid water = add_pool(world, (skirl_vec3){2, 0.5F, 0.5F}, SMALL_COUNT);
    const skirl_body light[] = {
        add_rigid(world, SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0.2F, 0.66F, 0.25F}, ball, 10),
        add_soft_box(world, (skirl_vec3){0.6F, 0.68F, 0.25F}, ball, 300),
        add_rigid(world, SKIRL_PRIMITIVE_BOX, (skirl_vec3){0.95F, 0.3F, 0.25F}, pebble, 400)};
    const skirl_body heavy[] = {
        add_rigid(world, SKIRL_PRIMITIVE_BOX, (skirl_vec3){1.15F, 0.5F, 0.25F}, pebble, 2600),
        add_rigid(world, SKIRL_PRIMITIVE_ICOSAHEDRON, (skirl_vec3){1.7F, 0.66F, 0.25F}, ball,
                  3000)};
    run_for(world, 1.25);
    for (int i = 0; i < 3; i++) {
        body_figures figures = figures_of(world, light[i]);
        assert_near(figures.centre[1], 0.6, 0.12);
        assert_true(figures.fastest < 1);
    }
    assert_near(figures_of(world, heavy[0]).centre[1], 0.025, 0.02);
    assert_near(figures_of(world, heavy[1]).centre[1], 0.15, 0.05);
    assert_contained(world, water, SMALL_COUNT);
    skirl_world_destroy(world);
}

/* From the mean height of the particles within 10 cm, which is half of it. */
static double depth_at(skirl_world *world, skirl_fluid water, double x) {
    test_particles all = particles_of(world, water);
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        bool is_near = fabs(all.at[i].position[0] - x) < 0.1;
        sum += is_near ? all.at[i].position[1] : 0;
        count += is_near;
    }
    free(all.at);
    return 2 * sum / count;
}

/* Scott Russell's wave maker (1845). The crest's speed is √(g (depth + height)). */
void a_sinking_weight_sends_a_solitary_wave(void **state) {
    const skirl_vec3 pool = {3.6F, 0.24F, 0.16F};
    const double gauges[] = {1.2, 2.7};
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid water = add_pool(world, pool, 2160);
    add_rigid(world, SKIRL_PRIMITIVE_BOX, (skirl_vec3){0.18F, 0.44F, 0.08F},
              (skirl_vec3){0.35F, 0.4F, 0.156F}, 1500);
    double rises[2] = {0};
    double times[2] = {0};
    for (int tick = 2; tick <= 108; tick += 2) {
        test_ticks(world, 2);
        for (int i = 0; i < 2; i++) {
            double rise = depth_at(world, water, gauges[i]) - pool.y;
            times[i] = rise > rises[i] ? tick * TEST_TICK : times[i];
            rises[i] = fmax(rise, rises[i]);
        }
    }
    double speed = (gauges[1] - gauges[0]) / (times[1] - times[0]);
    double expected = sqrt(GRAVITY * (pool.y + (rises[0] + rises[1]) / 2));
    print_message("a crest of %.3f, then %.3f m, at %.2f m/s for %.2f\n", rises[0], rises[1], speed,
                  expected);
    assert_true(rises[1] > 0.15 * pool.y);
    assert_near(speed, expected, 0.1 * expected);
    skirl_world_destroy(world);
}
