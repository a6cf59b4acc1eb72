/* The calls on fluids: shapes, a host's space, bad input, memory and a lost device. */
#include "fluid/fixture.h"

#include <stdlib.h>

static void each_primitive_is_filled_with_exactly_its_count(void **state) {
    const struct {
        skirl_primitive shape;
        double volume; /* At a scale of (1, 2, 1). */
    } shapes[] = {{SKIRL_PRIMITIVE_BOX, 2},
                  {SKIRL_PRIMITIVE_SPHERE, PI / 3},
                  {SKIRL_PRIMITIVE_CYLINDER, PI / 2},
                  {SKIRL_PRIMITIVE_CONE, PI / 6},
                  {SKIRL_PRIMITIVE_CAPSULE, PI / 4 + PI / 6},
                  {SKIRL_PRIMITIVE_TORUS, 2 * PI * 0.375 * PI * 0.125 * 0.25},
                  {SKIRL_PRIMITIVE_OCTAHEDRON, 1.0 / 3},
                  {SKIRL_PRIMITIVE_ICOSAHEDRON, 0.634}};
    const uint32_t counts[] = {1, 63, 257, 1999};
    skirl_world *world = weightless_world(test_backend(state));
    for (size_t i = 0; i < sizeof shapes / sizeof shapes[0]; i++) {
        for (size_t k = 0; k < sizeof counts / sizeof counts[0]; k++) {
            skirl_fluid_desc desc = water_box((skirl_vec3){1, 2, 1}, counts[k]);
            desc.shape = shapes[i].shape;
            desc.rotation = (skirl_quat){0.2F * (float)k, 0, 0.1F * (float)k, 1};
            skirl_fluid water = add_fluid(world, &desc);
            test_ticks(world, 2);
            assert_contained(world, water, counts[k]);
            assert_near(stats_of(world, water).particle_mass * (double)counts[k],
                        1000 * shapes[i].volume, 0.1);
            assert_true(counts[k] < 1000 || summary_of(world, water).rms_speed < 0.1);
            assert_ok(world, skirl_fluid_destroy(world, water));
        }
    }
    skirl_world_destroy(world);
}

/* The same stirred dam break, in centimetres with Z up and either hand. */
static skirl_summary stirred_dam(const skirl_world_desc *world_desc) {
    float unit = world_desc->units_per_metre;
    bool z_up = world_desc->up_axis == SKIRL_UP_Z;
    skirl_world *world = test_world_from(world_desc);
    skirl_vec3 up = {0, z_up ? 0.0F : 1.0F, z_up ? 1.0F : 0.0F};
    skirl_fluid_desc desc =
        water_box((skirl_vec3){unit, unit * (1 + up.y), unit * (1 + up.z)}, 1000);
    desc.boundary_max = (skirl_vec3){3 * unit, unit * (1 + 2 * up.y), unit * (1 + 2 * up.z)};
    skirl_fluid water = add_fluid(world, &desc);
    assert_near(stats_of(world, water).boundary_max.x, 3 * unit, 1.0e-4 * unit);
    assert_near(stats_of(world, water).particle_mass, 2, 1.0e-4);

    /* In the host's own numbers, this turns +x toward up. */
    skirl_push_desc stir = skirl_push_defaults();
    stir.position = desc.position;
    stir.radius = 2 * unit;
    stir.spin = (skirl_vec3){0, -3 * up.z, 3 * up.y};
    assert_ok(world, skirl_fluid_push(world, water, &stir));
    run_for(world, 0.3);
    skirl_summary summary = summary_of(world, water);
    skirl_world_destroy(world);
    return summary;
}

static void a_host_uses_its_own_axes_and_units(void **state) {
    skirl_world_desc desc = test_world_desc(test_backend(state));
    skirl_summary plain = stirred_dam(&desc);
    desc.up_axis = SKIRL_UP_Z;
    desc.units_per_metre = 100;
    for (int hand = 0; hand < 2; hand++) {
        desc.left_handed = hand;
        skirl_summary own = stirred_dam(&desc);
        assert_near(own.centre[0], 100 * plain.centre[0], 0.5);
        assert_near(own.centre[1], 50, 0.5);
        assert_near(own.centre[2], 100 * plain.centre[1], 0.5);
    }
}

#define assert_desc_refused(change, result, words)                                                 \
    do {                                                                                           \
        skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, 1000);                            \
        (change);                                                                                  \
        assert_refused(world, skirl_fluid_create(world, &desc, NULL), result, words);              \
        skirl_error error;                                                                         \
        assert_int_equal(skirl_fluid_check(&desc, (skirl_vec3){0}, NULL, &error), result);         \
        assert_contains(error.message, words);                                                     \
    } while (0)

static void bad_descs_are_refused_by_field(void **state) {
    const skirl_result invalid = SKIRL_ERROR_INVALID;
    skirl_world *world = test_world(test_backend(state));
    skirl_vec3 points[1000] = {[7] = {0, NAN, 0}};
    assert_desc_refused(desc.boundary_max = ((skirl_vec3){1, -1, 1}), invalid,
                        "boundary_max has y = -1");
    assert_desc_refused(desc.boundary_max = ((skirl_vec3){1, 0.75F, 1}), invalid,
                        "boundary_max leaves 0.25 m");
    assert_desc_refused(desc.particle_count = 0, invalid, "particle_count");
    assert_desc_refused(desc.particle_count = 20000000, invalid, "16777216");
    assert_desc_refused(desc.max_particles = 999, invalid, "max_particles");
    assert_desc_refused(desc.grid_resolution = 100000, invalid, "2000");
    assert_desc_refused(desc.boundary_max = ((skirl_vec3){1000, 1, 1}), SKIRL_ERROR_LIMIT,
                        "2000 a side");
    assert_desc_refused(desc.viscosity = NAN, invalid, "viscosity");
    assert_desc_refused(desc.bulk_modulus = -5, invalid, "bulk_modulus");
    assert_desc_refused(desc.shape = SKIRL_PRIMITIVE_PLANE, invalid, "plane");
    assert_desc_refused(desc.scale.z = 0, invalid, "scale");
    assert_desc_refused(desc.positions = points, invalid, "spacing");
    assert_desc_refused((desc.positions = points, desc.spacing = 0.1F), invalid, "positions[7]");
    assert_desc_refused(desc.velocities = points, invalid, "no positions");

    skirl_fluid_desc buried = water_box((skirl_vec3){1, 1, 1}, 1000);
    test_box(world, buried.position, (skirl_vec3){2, 2, 2});
    assert_refused(world, skirl_fluid_create(world, &buried, NULL), invalid, "inside a collider");
    assert_int_equal(test_summary(world, (skirl_selection){0}).count, 0);
    skirl_world_destroy(world);
}

static void a_count_past_the_device_is_refused(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, 16000000);
    assert_refused(world, skirl_fluid_create(world, &desc, NULL), SKIRL_ERROR_LIMIT,
                   "particle_count is 16000000");
    assert_contains(skirl_world_error(world)->message, "128 MiB");
    skirl_world_destroy(world);
}

static void taps_pushes_and_sensors_have_limits(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, 1000);
    skirl_fluid water = add_fluid(world, &desc);
    skirl_tap tap = {0};
    skirl_tap_desc inflow = skirl_tap_defaults();
    inflow.position.y = 9;
    assert_refused(world, skirl_tap_create(world, water, &inflow, &tap), SKIRL_ERROR_INVALID,
                   "outside");
    inflow.position = desc.position;
    inflow.scale.x = 1000;
    assert_refused(world, skirl_tap_create(world, water, &inflow, &tap), SKIRL_ERROR_LIMIT,
                   "max_particles is 1000");
    inflow.scale.x = 1;
    skirl_push_desc push = skirl_push_defaults();
    for (int i = 0; i < SKIRL_MAX_TAPS; i++) {
        assert_ok(world, skirl_tap_create(world, water, &inflow, &tap));
        assert_ok(world, skirl_fluid_push(world, water, &push));
    }
    assert_refused(world, skirl_tap_create(world, water, &inflow, NULL), SKIRL_ERROR_LIMIT, "16");
    assert_refused(world, skirl_fluid_push(world, water, &push), SKIRL_ERROR_LIMIT, "16");
    test_ticks(world, 2);
    assert_ok(world, skirl_fluid_push(world, water, &push));
    assert_contained(world, water, 1000);

    skirl_collider plain = test_box(world, (skirl_vec3){9, 9, 9}, (skirl_vec3){1, 1, 1});
    assert_refused(world, skirl_collider_get_force(world, plain, NULL, NULL), SKIRL_ERROR_INVALID,
                   "feels_forces");
    skirl_collider_desc sensor = skirl_collider_defaults();
    sensor.feels_forces = true;
    for (int i = 0; i < SKIRL_MAX_SENSORS; i++) {
        assert_ok(world, skirl_collider_create(world, &sensor, NULL));
    }
    assert_refused(world, skirl_collider_create(world, &sensor, NULL), SKIRL_ERROR_LIMIT, "256");

    assert_ok(world, skirl_fluid_destroy(world, water));
    assert_refused(world, skirl_tap_destroy(world, tap), SKIRL_ERROR_STALE_HANDLE, "tap");
    assert_refused(world, skirl_fluid_push(world, water, &push), SKIRL_ERROR_STALE_HANDLE, "fluid");
    skirl_world_destroy(world);
}

static void a_step_allocates_nothing_and_all_is_freed(void **state) {
    test_ledger ledger = {0};
    skirl_world_desc world_desc = test_world_desc(test_backend(state));
    world_desc.allocator = test_counting_allocator(&ledger);
    skirl_world *world = test_world_from(&world_desc);
    skirl_fluid_desc desc = water_box((skirl_vec3){1, 1, 1}, 500);
    desc.max_particles = 700;
    skirl_fluid water = add_fluid(world, &desc);
    skirl_tap_desc inflow = skirl_tap_defaults();
    inflow.position = (skirl_vec3){0.5F, 1.5F, 0.5F};
    skirl_tap tap;
    assert_ok(world, skirl_tap_create(world, water, &inflow, &tap));
    long allocations = ledger.allocations;
    for (int tick = 0; tick < 30; tick++) {
        inflow.position.y += 0.01F;
        assert_ok(world, skirl_tap_set(world, tap, &inflow));
        test_ticks(world, 1);
    }
    assert_int_equal(ledger.allocations, allocations);
    assert_contained(world, water, 700);
    skirl_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

static void a_fluid_restarts_after_a_lost_device(void **state) {
    for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
        skirl_world_desc world_desc = test_world_desc(test_backend(state));
        skirl_device_desc device = skirl_device_defaults();
        assert_ok(NULL, skirl_device_open(&device, &world_desc.device, NULL));
        skirl_world *world = test_world_from(&world_desc);
        skirl_fluid_desc desc = open_water((skirl_vec3){1, 1, 1}, 500, 9);
        skirl_fluid water = add_fluid(world, &desc);
        run_for(world, 0.2);
        double fallen = summary_of(world, water).centre[1];
        skirl_device_report_lost(world_desc.device);
        assert_int_equal(skirl_world_step(world, TEST_TICK), SKIRL_ERROR_DEVICE_LOST);
        assert_ok(world, skirl_world_recover(world, on_cpu ? NULL : test_device()));
        run_for(world, 0.2);
        assert_near(summary_of(world, water).centre[1], fallen, 1.0e-4);
        assert_int_equal(stats_of(world, water).lost, 500);
        assert_contained(world, water, 500);
        skirl_world_destroy(world);
        skirl_device_release(world_desc.device);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(each_primitive_is_filled_with_exactly_its_count),
        TEST_ON_BOTH(a_host_uses_its_own_axes_and_units),
        TEST_ON_BOTH(bad_descs_are_refused_by_field),
        TEST_ON_GPU(a_count_past_the_device_is_refused),
        TEST_ON_BOTH(taps_pushes_and_sensors_have_limits),
        TEST_ON_BOTH(a_step_allocates_nothing_and_all_is_freed),
        TEST_ON_GPU(a_fluid_restarts_after_a_lost_device),
    };
    return TEST_RUN(tests);
}
