/* The shared buffer's layout and ranges, and filling an array with it. */
#include "fixture.h"

static skirl_shared_particle particles[PLACES];

static skirl_shared_range range_at(const skirl_world *world, uint32_t index) {
    skirl_shared_range range = {.size = sizeof range};
    assert_true(skirl_shared_get_range(world, index, &range));
    return range;
}

static void the_layout_is_three_vec4s(void **state) {
    (void)state;
    assert_int_equal(sizeof(skirl_shared_particle), 48);
    assert_int_equal(offsetof(skirl_shared_particle, radius), 12);
    assert_int_equal(offsetof(skirl_shared_particle, velocity), 16);
    assert_int_equal(offsetof(skirl_shared_particle, type), 32);
    assert_int_equal(offsetof(skirl_shared_particle, pressure), 44);
}

static void ranges_follow_each_other_oldest_first(void **state) {
    two_fluids fluids = two_fluids_create(test_backend(state), NULL);
    skirl_world *world = fluids.world;
    assert_int_equal(skirl_shared_count(world), PLACES);
    assert_int_equal(range_at(world, 0).fluid.id, fluids.pool.id);
    assert_int_equal(range_at(world, 0).count, POOL_CAPACITY);
    assert_int_equal(range_at(world, 1).first, POOL_CAPACITY);
    assert_int_equal(range_at(world, 1).type, SKIRL_SHARED_FLUID);
    skirl_shared_range past = {.size = sizeof past};
    assert_false(skirl_shared_get_range(world, 2, &past));

    assert_ok(world, skirl_fluid_destroy(world, fluids.pool));
    assert_int_equal(skirl_shared_count(world), BLOB_PARTICLES);
    assert_int_equal(range_at(world, 0).fluid.id, fluids.blob.id);
    assert_int_equal(range_at(world, 0).first, 0);
    skirl_world_destroy(world);
}

static void an_array_shows_the_drawn_moment(void **state) {
    skirl_world *world = two_fluids_create(test_backend(state), NULL).world;
    assert_ok(world, skirl_shared_fill_array(world, particles, PLACES));
    check_against_capture(world, particles, 0);
    assert_ok(world, skirl_world_step_ticks(world, 5, 0.25F));
    assert_ok(world, skirl_shared_fill_array(world, particles, PLACES));
    check_against_capture(world, particles, 0.75 * TEST_TICK);
    skirl_world_destroy(world);
}

static void a_gpu_world_fills_an_array_from_its_capture(void **state) {
    skirl_world *world = two_fluids_create(test_backend(state), test_device()).world;
    test_ticks(world, 5);
    assert_refused(world, skirl_shared_fill_array(world, particles, PLACES), SKIRL_ERROR_ORDER,
                   "skirl_capture_request");
    assert_ok(world, skirl_capture_request(world));
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_shared_fill_array(world, particles, PLACES));
    check_against_capture(world, particles, 0);
    skirl_world_destroy(world);
}

static void each_body_has_a_range_of_its_type_after_the_fluids(void **state) {
    static const struct {
        body_name body;
        skirl_shared_type type;
    } expected[] = {
        {CLOTH, SKIRL_SHARED_CLOTH},  {ROPE, SKIRL_SHARED_CLOTH},  {SOFT, SKIRL_SHARED_CLOTH},
        {LIQUID, SKIRL_SHARED_FLUID}, {SAND, SKIRL_SHARED_DEBRIS}, {CRATE, SKIRL_SHARED_RIGID},
        {VASE, SKIRL_SHARED_RIGID},   {VASE, SKIRL_SHARED_DEBRIS}, {CROWD, SKIRL_SHARED_CROWD}};
    all_bodies bodies = all_bodies_create(test_backend(state), NULL);
    skirl_world *world = bodies.world;
    uint32_t end = range_at(world, 0).count;
    assert_int_not_equal(range_at(world, 0).fluid.id, 0);
    for (uint32_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        skirl_shared_range range = range_at(world, 1 + i);
        assert_int_equal(range.body.id, bodies.at[expected[i].body].id);
        assert_int_equal(range.type, expected[i].type);
        assert_int_equal(range.first, end);
        end += range.count;
    }
    assert_int_equal(skirl_shared_count(world), end);
    assert_int_equal(test_stats(world).body_particles, end - range_at(world, 0).count);

    uint32_t first = range_at(world, 1).first;
    assert_ok(world, skirl_body_destroy(world, bodies.at[CLOTH]));
    assert_int_equal(range_at(world, 1).body.id, bodies.at[ROPE].id);
    assert_int_equal(range_at(world, 1).first, first);
    skirl_world_destroy(world);
}

static double mass_in(skirl_shared_range range) {
    double mass = 0;
    for (uint32_t i = 0; i < range.count; i++) {
        mass += particles[range.first + i].mass;
    }
    return mass;
}

static void breaking_moves_a_bodys_mass_to_its_debris(void **state) {
    all_bodies bodies = all_bodies_create(test_backend(state), NULL);
    skirl_world *world = bodies.world;
    for (int is_broken = 0; is_broken < 2; is_broken++) {
        test_ticks(world, 2);
        assert_ok(world, skirl_capture_request(world));
        assert_ok(world, skirl_world_wait(world));
        assert_ok(world, skirl_shared_fill_array(world, particles, PLACES));
        check_bodies(world, particles, 0);
        assert_near(mass_in(range_at(world, 1 + VASE)), !is_broken, 1.0e-3);
        assert_near(mass_in(range_at(world, 2 + VASE)), is_broken, 1.0e-3);
        assert_ok(world, skirl_rigid_break(world, bodies.at[VASE]));
    }
    skirl_world_destroy(world);
}

static void bad_calls_are_refused(void **state) {
    skirl_world *world = two_fluids_create(test_backend(state), NULL).world;
    assert_refused(world, skirl_shared_fill_array(world, particles, PLACES - 1), SKIRL_ERROR_LIMIT,
                   "capacity is 1300, and the world's objects need 1301");
    assert_refused(world, skirl_shared_fill_array(world, NULL, PLACES), SKIRL_ERROR_INVALID,
                   "particles is NULL");
    assert_refused(world, skirl_shared_reserve(world, PLACES), SKIRL_ERROR_NO_DEVICE, "no device");
    assert_refused(world, skirl_shared_fill_buffer(world), SKIRL_ERROR_NO_DEVICE, "no device");
    assert_null(skirl_shared_buffer(world));
    assert_int_equal(skirl_shared_fill_buffer(NULL), SKIRL_ERROR_INVALID);
    assert_int_equal(skirl_shared_count(NULL), 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_is_three_vec4s),
        TEST_ON_CPU(ranges_follow_each_other_oldest_first),
        TEST_ON_CPU(an_array_shows_the_drawn_moment),
        TEST_ON_GPU(a_gpu_world_fills_an_array_from_its_capture),
        TEST_ON_CPU(each_body_has_a_range_of_its_type_after_the_fluids),
        TEST_ON_CPU(bad_calls_are_refused),
        TEST_SLOW_ON_GPU(breaking_moves_a_bodys_mass_to_its_debris),
    };
    return TEST_RUN(tests);
}
