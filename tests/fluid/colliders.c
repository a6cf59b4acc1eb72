/* Water among colliders: thin ones, moving ones, and what it does to them. */
#include "fluid/fixture.h"

#include <stdlib.h>

#define WATER_WEIGHT (1000 * GRAVITY) /* N/m³ */
#define JUG_WIDTH 0.3F
#define JUG_WALLS 5

static skirl_collider add_sensor(skirl_world *world, skirl_primitive shape, skirl_vec3 position,
                                 skirl_vec3 size) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.shape = shape;
    desc.position = position;
    desc.scale = size;
    desc.feels_forces = true;
    skirl_collider collider;
    assert_ok(world, skirl_collider_create(world, &desc, &collider));
    return collider;
}

typedef struct load {
    skirl_vec3 force, torque;
} load;

/* The mean over a time. */
static load load_on(skirl_world *world, skirl_collider collider, double seconds) {
    float share = (float)(TEST_TICK / seconds);
    load mean = {0};
    for (long tick = lround(seconds / TEST_TICK); tick > 0; tick--) {
        load now;
        test_ticks(world, 1);
        assert_ok(world, skirl_world_wait(world));
        assert_ok(world, skirl_collider_get_force(world, collider, &now.force, &now.torque));
        mean.force.x += now.force.x * share;
        mean.force.y += now.force.y * share;
        mean.torque.z += now.torque.z * share;
    }
    return mean;
}

/* Each wall is 2 mm thick, a twenty-fourth of a cell. */
static const skirl_vec3 jug[JUG_WALLS][2] = {
    {{0.15F, -0.001F, 0.15F}, {0.304F, 0.002F, 0.304F}},
    {{-0.001F, 0.3F, 0.15F}, {0.002F, 0.6F, 0.304F}},
    {{0.301F, 0.3F, 0.15F}, {0.002F, 0.6F, 0.304F}},
    {{0.15F, 0.3F, -0.001F}, {0.304F, 0.6F, 0.002F}},
    {{0.15F, 0.3F, 0.301F}, {0.304F, 0.6F, 0.002F}},
};

/* It goes round, up and down, and about its own axis, and is back after each lap. */
static void carry_jug(skirl_world *world, const skirl_collider *walls, double laps) {
    double phase = 2 * PI * laps;
    double heading = 0.8 * (1 - cos(phase));
    skirl_quat turn = {0, (float)sin(heading / 2), 0, (float)cos(heading / 2)};
    for (int i = 0; i < JUG_WALLS; i++) {
        skirl_vec3 own = jug[i][0];
        skirl_vec3 place = {
            (float)(own.x * cos(heading) + own.z * sin(heading) + 0.3 * (1 - cos(phase))),
            (float)(own.y + 0.1 * (1 - cos(phase))),
            (float)(own.z * cos(heading) - own.x * sin(heading) + 0.03 * (1 - cos(2 * phase)))};
        assert_ok(world, skirl_collider_move(world, walls[i], place, turn));
    }
}

static void water_is_carried_in_a_thin_jug(void **state) {
    const int lap_ticks = 180;
    skirl_world *world = test_world(test_backend(state));
    skirl_collider walls[JUG_WALLS];
    for (int i = 0; i < JUG_WALLS; i++) {
        walls[i] = add_sensor(world, SKIRL_PRIMITIVE_BOX, jug[i][0], jug[i][1]);
    }
    skirl_fluid_desc desc =
        open_water((skirl_vec3){JUG_WIDTH, JUG_WIDTH, JUG_WIDTH}, SMALL_COUNT, 1.5F);
    desc.boundary_min.y = -0.1F;
    skirl_fluid water = add_fluid(world, &desc);
    for (int tick = 1; tick <= (test_is_long() ? 10 : 1) * lap_ticks; tick++) {
        carry_jug(world, walls, (double)tick / lap_ticks);
        test_ticks(world, 1);
    }
    run_for(world, 0.5);
    skirl_summary summary = summary_of(world, water);
    print_message("volume %.1f%%\n", 200 * summary.centre[1] / JUG_WIDTH);
    assert_int_equal(summary.count, SMALL_COUNT);
    assert_true(summary.min[0] > 0 && summary.min[1] > 0 && summary.min[2] > 0);
    assert_true(summary.max[0] < JUG_WIDTH && summary.max[2] < JUG_WIDTH);
    assert_near(2 * summary.centre[1] / JUG_WIDTH, 1, 0.05);
    assert_near(load_on(world, walls[0], 0.5).force.y / (WATER_WEIGHT * pow(JUG_WIDTH, 3)), -1,
                0.02);
    skirl_world_destroy(world);
}

/* Water stands on one side of a plane, which bears half the bottom's pressure, a third of the way
 * up. */
static void a_plane_holds_water_back_and_bears_its_load(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider gate =
        add_sensor(world, SKIRL_PRIMITIVE_PLANE, (skirl_vec3){0}, (skirl_vec3){4, 1, 4});
    skirl_quat upright = {0, 0, (float)sqrt(0.5), (float)sqrt(0.5)};
    assert_ok(world, skirl_collider_teleport(world, gate, (skirl_vec3){1, 0, 0.5F}, upright));
    skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, SMALL_COUNT);
    desc.boundary_max = (skirl_vec3){3, 1.5F, 1};
    skirl_fluid water = add_fluid(world, &desc);
    run_for(world, 0.5);
    load borne = load_on(world, gate, 0.5);
    assert_true(summary_of(world, water).max[0] < 1);
    assert_near(borne.force.x / (WATER_WEIGHT / 2), 1, 0.05);
    assert_near(borne.torque.z / (WATER_WEIGHT / 6), -1, 0.05);
    skirl_world_destroy(world);
}

static void fast_water_does_not_cross_a_plane(void **state) {
    skirl_world *world = test_world(test_backend(state));
    add_sensor(world, SKIRL_PRIMITIVE_PLANE, (skirl_vec3){0, -0.5F, 0}, (skirl_vec3){9, 1, 9});
    skirl_fluid_desc desc = water_box((skirl_vec3){0.5F, 0.5F, 0.5F}, 1000);
    desc.boundary_min = (skirl_vec3){-0.5F, -2, -0.5F};
    desc.boundary_max = (skirl_vec3){1, 1, 1};
    desc.velocity.y = -30;
    skirl_fluid water = add_fluid(world, &desc);
    run_for(world, 0.1);
    assert_true(summary_of(world, water).min[1] > -0.5);
    assert_contained(world, water, 1000);
    skirl_world_destroy(world);
}

/* All the momentum that the water gains is what the paddle reports having lost. */
static void a_fast_thin_paddle_throws_water_and_feels_it(void **state) {
    const float speed = 8;
    skirl_world *world = weightless_world(test_backend(state));
    skirl_vec3 place = {-0.3F, 0.25F, 0.25F};
    skirl_collider paddle =
        add_sensor(world, SKIRL_PRIMITIVE_BOX, place, (skirl_vec3){0.001F, 9, 9});
    skirl_fluid_desc desc = open_water((skirl_vec3){0.5F, 0.5F, 0.5F}, 1000, 4);
    skirl_fluid water = add_fluid(world, &desc);
    double impulse = 0;
    for (int tick = 0; tick < 10; tick++) {
        place.x += speed * (float)TEST_TICK;
        assert_ok(world, skirl_collider_move(world, paddle, place, TEST_NO_TURN));
        impulse -= load_on(world, paddle, TEST_TICK).force.x * TEST_TICK;
    }
    assert_true(summary_of(world, water).min[0] > place.x);
    assert_contained(world, water, 1000);
    double momentum = 125 * mean_velocity(world, water).x;
    assert_near(momentum / (125 * speed), 1.1, 0.11); /* It splashes, and hardly bounces. */
    assert_near(impulse / momentum, 1, 0.01);
    skirl_world_destroy(world);
}

static void a_fluid_fills_round_a_collider_and_lifts_it(void **state) {
    uint32_t count = test_is_long() ? 16000 : SMALL_COUNT;
    skirl_world *world = test_world(test_backend(state));
    skirl_collider ball = add_sensor(world, SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0.5F, 0.5F, 0.5F},
                                     (skirl_vec3){0.6F, 0.6F, 0.6F});
    skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, count);
    skirl_fluid water = add_fluid(world, &desc);
    double volume = PI / 6 * pow(0.6, 3);
    assert_near(stats_of(world, water).particle_mass * (double)count, 1000 * (1 - volume), 2);
    run_for(world, 1);
    double lift = load_on(world, ball, 1).force.y / (WATER_WEIGHT * volume);
    print_message("lift %.1f%% of Archimedes'\n", 100 * lift);
    assert_near(lift, 1, 0.1);
    test_particles all = particles_of(world, water);
    assert_int_equal(all.count, count);
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        assert_true(hypot(hypot(at->position[0] - 0.5, at->position[1] - 0.5),
                          at->position[2] - 0.5) > 0.3);
    }
    free(all.at);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_SLOW_ON_GPU(water_is_carried_in_a_thin_jug),
        TEST_ON_BOTH(a_plane_holds_water_back_and_bears_its_load),
        TEST_ON_BOTH(fast_water_does_not_cross_a_plane),
        TEST_ON_BOTH(a_fast_thin_paddle_throws_water_and_feels_it),
        TEST_SLOW_ON_GPU(a_fluid_fills_round_a_collider_and_lifts_it),
    };
    return TEST_RUN(tests);
}
