/* The public calls on colliders. */
#include "support/particles.h"

static void test_bad_descs_are_refused_by_name(void **state) {
    static const struct {
        skirl_collider_desc desc;
        const char *field;
    } cases[] = {
        {{.shape = (skirl_primitive)99, .rotation = {.w = 1}}, "shape"},
        {{.position = {0, INFINITY, 0}, .rotation = {.w = 1}}, "position"},
        {{.scale = {1, 1, 1}}, "rotation"},
        {{.rotation = {.w = 1}, .scale = {1, NAN, 1}}, "scale"},
    };
    skirl_world *world = test_world(test_backend(state));
    skirl_collider collider = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        skirl_collider_desc desc = cases[i].desc;
        desc.size = sizeof desc;
        assert_int_equal(skirl_collider_create(world, &desc, &collider), SKIRL_ERROR_INVALID);
        assert_contains(skirl_world_error(world)->message, cases[i].field);
        assert_int_equal(collider.id, 0);
    }
    assert_int_equal(skirl_collider_create(world, NULL, &collider), SKIRL_ERROR_INVALID);

    const skirl_vec3 ones = {1, 1, 1};
    collider = test_box(world, ones, ones);
    assert_ok(world, skirl_collider_destroy(world, collider));
    test_box(world, ones, ones);
    assert_int_equal(skirl_collider_move(world, collider, ones, TEST_NO_TURN),
                     SKIRL_ERROR_STALE_HANDLE);
    assert_int_equal(skirl_collider_destroy(world, collider), SKIRL_ERROR_STALE_HANDLE);
    skirl_world_destroy(world);
}

static double height_of_only_particle(skirl_world *world) {
    skirl_summary summary = test_summary(world, (skirl_selection){0});
    assert_int_equal(summary.count, 1);
    return summary.centre[2];
}

static void test_a_lift_raises_a_particle_in_a_hosts_space(void **state) {
    skirl_world_desc centimetres = test_world_desc(test_backend(state));
    centimetres.up_axis = SKIRL_UP_Z;
    centimetres.left_handed = true;
    centimetres.units_per_metre = 100;
    skirl_world *world = test_world_from(&centimetres);
    skirl_collider lift = test_box(world, (skirl_vec3){0, 500, 0}, (skirl_vec3){100, 100, 20});
    skirl_particles_desc pebble = test_burst(1);
    pebble.force.gravity_modifier = 1;
    pebble.collision = (skirl_collision){.enabled = true, .radius = 0.05F};
    test_start(world, &pebble, (skirl_vec3){40, 540, 50});
    test_ticks(world, 30);
    assert_near(height_of_only_particle(world), 15, 0.02);

    assert_ok(world, skirl_collider_move(world, lift, (skirl_vec3){0, 500, 100}, TEST_NO_TURN));
    test_ticks(world, 30);
    assert_near(height_of_only_particle(world), 115, 0.02);

    assert_ok(world, skirl_collider_teleport(world, lift, (skirl_vec3){0, 500, 900}, TEST_NO_TURN));
    test_ticks(world, 60);
    assert_true(height_of_only_particle(world) < 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_CPU(test_bad_descs_are_refused_by_name),
        TEST_ON_BOTH(test_a_lift_raises_a_particle_in_a_hosts_space),
    };
    return TEST_RUN(tests);
}
