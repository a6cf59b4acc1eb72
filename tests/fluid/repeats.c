/* What a fluid keeps, and what gives the same result twice. */
#include "fluid/fixture.h"

#include <stdlib.h>

/* The same on every processor, thread count and compiler. */
#define PINNED_HASH UINT64_C(0xc919a4c3912a788e)

/* A dam breaks on a ball, under an inflow and over a drain. */
static skirl_fluid add_busy_scene(skirl_world *world, skirl_vec3 at) {
    skirl_collider_desc ball = skirl_collider_defaults();
    ball.shape = SKIRL_PRIMITIVE_SPHERE;
    ball.position = (skirl_vec3){at.x + 1, at.y, at.z + 0.25F};
    ball.scale = (skirl_vec3){0.4F, 0.4F, 0.4F};
    assert_ok(world, skirl_collider_create(world, &ball, NULL));
    skirl_fluid_desc desc = water_box((skirl_vec3){0.5F, 1, 0.5F}, 1500);
    desc.position = (skirl_vec3){at.x + 0.25F, at.y + 0.5F, at.z + 0.25F};
    desc.max_particles = SMALL_COUNT;
    desc.boundary_min = at;
    desc.boundary_max = (skirl_vec3){at.x + 1.5F, at.y + 1.5F, at.z + 0.5F};
    skirl_fluid water = add_fluid(world, &desc);
    skirl_tap_desc tap = skirl_tap_defaults();
    tap.position = (skirl_vec3){at.x + 1.25F, at.y + 1, at.z + 0.25F};
    tap.scale = (skirl_vec3){0.25F, 0.25F, 0.25F};
    assert_ok(world, skirl_tap_create(world, water, &tap, NULL));
    tap.type = SKIRL_TAP_DRAIN;
    tap.position.y = at.y;
    assert_ok(world, skirl_tap_create(world, water, &tap, NULL));
    return water;
}

static uint64_t busy_hash(const skirl_world_desc *desc, int frames, skirl_vec3 at) {
    skirl_world *world = test_world_from(desc);
    skirl_fluid water = add_busy_scene(world, at);
    for (int frame = 0; frame < frames; frame++) {
        assert_ok(world, skirl_world_step(world, 2.0 / 3 / frames));
    }
    skirl_fluid_stats stats = stats_of(world, water);
    assert_true(stats.drained > 0 && stats.spawned > 1500);
    uint64_t hash = test_hash(world);
    skirl_world_destroy(world);
    return hash;
}

static void runs_give_the_same_bits_at_any_frame_rate(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    uint64_t hash = busy_hash(&desc, 40, (skirl_vec3){0});
    assert_int_equal(busy_hash(&desc, 20, (skirl_vec3){0}), hash);
    assert_int_equal(busy_hash(&desc, 96, (skirl_vec3){0}), hash);
    desc.seed = 1;
    assert_int_not_equal(busy_hash(&desc, 40, (skirl_vec3){0}), hash);
}

static void the_widest_kernel_gives_the_pinned_bits(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    assert_int_equal(busy_hash(&desc, 40, (skirl_vec3){0}), PINNED_HASH);
}

static void few_workgroups_give_the_same_bits(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    uint64_t hash = busy_hash(&desc, 40, (skirl_vec3){0});
    skirl_device_desc narrow = skirl_device_defaults();
    narrow.max_groups = 3;
    assert_ok(NULL, skirl_device_open(&narrow, &desc.device, NULL));
    assert_int_equal(busy_hash(&desc, 40, (skirl_vec3){0}), hash);
    skirl_device_release(desc.device);
}

/* Fails unless the particles have the same ids, and 99% lie within `tolerance` of each other. */
static void assert_same_flow(test_particles a, test_particles b, skirl_vec3 shift,
                             double tolerance) {
    assert_int_equal(a.count, b.count);
    uint32_t apart = 0;
    for (uint32_t i = 0; i < a.count; i++) {
        const double *p = a.at[i].position;
        const double *q = b.at[i].position;
        assert_int_equal(a.at[i].id, b.at[i].id);
        apart += !(hypot(hypot(p[0] + shift.x - q[0], p[1] + shift.y - q[1]),
                         p[2] + shift.z - q[2]) <= tolerance);
    }
    assert_in_range(apart, 0, a.count / 100);
    free(a.at);
    free(b.at);
}

static test_particles busy_particles(skirl_backend backend, skirl_vec3 at, bool shifts) {
    skirl_world *world = test_world(backend);
    skirl_fluid water = add_busy_scene(world, at);
    run_for(world, 0.2);
    if (shifts) {
        assert_ok(world, skirl_world_shift_origin(world, at));
    }
    run_for(world, 0.1);
    test_particles all = particles_of(world, water);
    skirl_world_destroy(world);
    return all;
}

static void the_back_ends_agree(void **state) {
    const skirl_vec3 none = {0};
    assert_same_flow(busy_particles(SKIRL_BACKEND_CPU, none, false),
                     busy_particles(test_backend(state), none, false), none, 1.0e-4);
}

static void it_flows_alike_far_from_the_origin(void **state) {
    const skirl_vec3 none = {0};
    const skirl_vec3 far_off = {100000, 0, -50000};
    skirl_backend backend = test_backend(state);
    assert_same_flow(busy_particles(backend, none, false), busy_particles(backend, far_off, false),
                     far_off, 1.0e-3);
    assert_same_flow(busy_particles(backend, none, false), busy_particles(backend, far_off, true),
                     none, 1.0e-3);
}

static double turning_of(skirl_world *world, skirl_fluid fluid) {
    skirl_summary summary = summary_of(world, fluid);
    test_particles all = particles_of(world, fluid);
    double sum = 0;
    for (const skirl_particle *at = all.at; at < all.at + all.count; at++) {
        sum += (at->position[0] - summary.centre[0]) * at->velocity.y -
               (at->position[1] - summary.centre[1]) * at->velocity.x;
    }
    free(all.at);
    return sum;
}

/* Two halves of a block, thrown at each other off centre. */
static void free_flight_keeps_mass_and_momentum(void **state) {
    enum { SIDE = 12, COUNT = SIDE * SIDE * SIDE };
    skirl_vec3 *positions = lattice_of(SIDE, SIDE, SIDE, 0.1F);
    skirl_vec3 velocities[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        bool is_left = i % SIDE < SIDE / 2;
        positions[i].x += is_left ? -0.4F : 0.4F;
        positions[i].y += is_left ? 0.3F : 0;
        velocities[i] = (skirl_vec3){is_left ? 2.0F : -2.0F, 0, 0};
    }
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, COUNT, 10);
    desc.positions = positions;
    desc.velocities = velocities;
    desc.spacing = 0.1F;
    desc.velocity = (skirl_vec3){1, 4, -0.5F};
    skirl_fluid water = add_fluid(world, &desc);
    free(positions);
    double turning = turning_of(world, water);
    run_for(world, 0.8);
    skirl_vec3 velocity = mean_velocity(world, water);
    /* A substep may round a speed by one unit of the grid's sums. */
    skirl_fluid_stats stats = stats_of(world, water);
    double rounding = (double)stats.total_substeps * stats.top_speed * 0x1p-20;
    assert_true(rounding < 0.01);
    assert_near(velocity.x, 1, rounding);
    assert_near(velocity.y, 4 - 0.8 * GRAVITY, rounding);
    assert_near(velocity.z, -0.5, rounding);
    assert_near(turning_of(world, water) / turning, 1, 0.05);
    assert_contained(world, water, COUNT);
    skirl_world_destroy(world);
}

static void a_particle_keeps_its_id_through_sorting(void **state) {
    skirl_world *world = weightless_world(test_backend(state));
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, SMALL_COUNT, 5);
    desc.velocity = (skirl_vec3){4, -2, 6};
    skirl_fluid water = add_fluid(world, &desc);
    test_particles before = particles_of(world, water);
    run_for(world, 0.5);
    assert_same_flow(before, particles_of(world, water), (skirl_vec3){2, -1, 3}, 0.02);
    skirl_world_destroy(world);
}

static void fluids_in_one_world_leave_each_other_alone(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid water = add_busy_scene(world, (skirl_vec3){0});
    skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, 500, 5);
    desc.type = SKIRL_FLUID_GAS;
    skirl_fluid gas = add_fluid(world, &desc);
    run_for(world, 0.2);
    assert_int_equal(test_summary(world, (skirl_selection){0}).count,
                     summary_of(world, water).count + 500);
    assert_ok(world, skirl_fluid_destroy(world, gas));
    run_for(world, 0.1);
    assert_same_flow(particles_of(world, water),
                     busy_particles(test_backend(state), (skirl_vec3){0}, false), (skirl_vec3){0},
                     0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(runs_give_the_same_bits_at_any_frame_rate),
        TEST_ON_CPU(the_widest_kernel_gives_the_pinned_bits),
        TEST_ON_GPU(few_workgroups_give_the_same_bits),
        TEST_ON_GPU(the_back_ends_agree),
        TEST_SLOW_ON_GPU(it_flows_alike_far_from_the_origin),
        TEST_ON_BOTH(free_flight_keeps_mass_and_momentum),
        TEST_ON_BOTH(a_particle_keeps_its_id_through_sorting),
        TEST_ON_BOTH(fluids_in_one_world_leave_each_other_alone),
    };
    return TEST_RUN(tests);
}
