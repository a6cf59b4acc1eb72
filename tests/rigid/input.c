/* Rigid bodies from odd meshes, bad descs, and other hosts' spaces. */
#include "yard.h"

#define BOX SKIRL_PRIMITIVE_BOX

/* A unit cube with no top, a corner given twice, and a triangle of no area. */
static const skirl_vec3 cube_corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1},
                                          {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {0, 0, 0}};
static const uint32_t cube_indices[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 8, 1, 4, 1, 5,
                                        4, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5, 0, 8, 1};

static void open_flat_and_degenerate_meshes_rest_as_their_hulls(void **state) {
    static const uint32_t flat[] = {0, 1, 4, 1, 5, 4};
    static const skirl_vec3 sliver[] = {{0, 0, 0}, {0.5F, 0, 0.001F}, {1, 0, 0}};
    const skirl_mesh meshes[] = {{cube_corners, NULL, 9, cube_indices, 11},
                                 {cube_corners, NULL, 9, flat, 2},
                                 {sliver, NULL, 3, cube_indices, 1}};
    skirl_body bodies[6];
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    for (size_t i = 0; i < 6; i++) {
        skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){5 * (float)i, 0.1F, 0}, 1);
        desc.mesh = &meshes[i % 3];
        desc.density = 500;
        desc.fragment_count = i < 3 ? 0 : 5;
        desc.break_impulse = 1.0e-4F;
        bodies[i] = yard_add(world, &desc);
    }
    test_ticks(world, 30);
    skirl_body_info info = {sizeof info};
    assert_ok(world, skirl_body_get_info(world, bodies[0], &info));
    assert_near(info.mass, 500, 0.5);
    for (size_t i = 0; i < 3; i++) {
        skirl_vec3 place = {5 * (float)i, 0, 0};
        assert_near(yard_distance(yard_look(world, bodies[i]).position, place), 0, 0.02);
        skirl_summary debris = test_summary(world, (skirl_selection){.body = bodies[3 + i]});
        assert_true(debris.min[1] > -0.002 && debris.max[1] < 1.2 && debris.rms_speed < 2);
    }
    assert_int_equal(test_stats(world).break_events, 3);
    skirl_world_destroy(world);
}

static void refuse(skirl_world *world, skirl_rigid_desc *desc, const char *field) {
    assert_int_not_equal(skirl_rigid_create(world, desc, NULL), SKIRL_OK);
    assert_contains(skirl_world_error(world)->message, field);
    *desc = skirl_rigid_defaults();
}

static void a_bad_desc_is_refused_by_name(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    const struct {
        float *field;
        const char *name;
    } rows[] = {{&desc.mass, "mass"},
                {&desc.density, "density"},
                {&desc.drag, "drag"},
                {&desc.angular_drag, "angular_drag"},
                {&desc.break_impulse, "break_impulse"},
                {&desc.fragment_lifetime, "fragment_lifetime"},
                {&desc.dust, "dust"},
                {&desc.wind_response, "wind_response"},
                {&desc.rolling_resistance, "rolling_resistance"},
                {&desc.material.friction, "friction"},
                {&desc.material.restitution, "restitution"},
                {&desc.position.y, "position"},
                {&desc.rotation.w, "rotation"},
                {&desc.scale.x, "scale"},
                {&desc.velocity.z, "velocity"},
                {&desc.spin.x, "spin"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        *rows[i].field = NAN;
        refuse(world, &desc, rows[i].name);
        *rows[i].field = -INFINITY;
        refuse(world, &desc, rows[i].name);
    }
    desc.fragment_count = SKIRL_MAX_FRAGMENTS + 1;
    refuse(world, &desc, "fragment_count");
    desc.scale = (skirl_vec3){0, 0, 0};
    refuse(world, &desc, "scale");
    skirl_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
    desc.mesh = &(skirl_mesh){corners, NULL, 3, cube_indices, 1};
    refuse(world, &desc, "mesh.positions[2]");
    desc.mesh = &(skirl_mesh){cube_corners, NULL, 3, cube_indices, 2};
    refuse(world, &desc, "mesh.indices[5]");
    desc.mesh = &(skirl_mesh){cube_corners, NULL, 9, cube_indices + 30, 1};
    refuse(world, &desc, "no triangle with any area");
    assert_int_equal(test_stats(world).bodies, 0);
    skirl_world_destroy(world);
}

static void calls_on_the_wrong_piece_or_body_are_refused(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    skirl_body body = yard_add(world, &desc);
    skirl_transform transform = {sizeof transform};
    assert_refused(world, skirl_rigid_break(world, body), SKIRL_ERROR_INVALID, "fragment_count");
    assert_int_not_equal(skirl_rigid_get_transform(world, body, 1, &transform), SKIRL_OK);
    assert_contains(skirl_world_error(world)->message, "piece");
    assert_ok(world, skirl_body_destroy(world, body));
    assert_int_not_equal(skirl_rigid_break(world, body), SKIRL_OK);
    assert_int_not_equal(skirl_rigid_get_transform(world, body, 0, &transform), SKIRL_OK);
    skirl_world_destroy(world);
}

static void bodies_of_any_size_rest_on_the_floor(void **state) {
    const float sizes[] = {0.005F, 0.05F, 50};
    skirl_body bodies[3];
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    for (size_t i = 0; i < 3; i++) {
        skirl_vec3 position = {40 * (float)i, sizes[i] / 2 + 0.05F, 0};
        skirl_rigid_desc desc = yard_desc(BOX, position, sizes[i]);
        desc.density = 1000;
        bodies[i] = yard_add(world, &desc);
    }
    test_ticks(world, 30);
    for (size_t i = 0; i < 3; i++) {
        assert_near(yard_look(world, bodies[i]).position.y, sizes[i] / 2,
                    0.01 * fminf(sizes[i], 1));
    }
    skirl_world_destroy(world);
}

static void a_host_in_centimetres_with_z_up_sees_a_ball_roll_its_own_way(void **state) {
    skirl_world_desc space = test_world_desc(test_backend(state));
    space.up_axis = SKIRL_UP_Z;
    space.left_handed = true;
    space.units_per_metre = 100;
    skirl_world *world = test_world_from(&space);
    test_box(world, (skirl_vec3){0, 0, -50}, (skirl_vec3){2000, 2000, 100});
    skirl_rigid_desc desc = yard_desc(SKIRL_PRIMITIVE_SPHERE, (skirl_vec3){0, 0, 25}, 50);
    desc.velocity.x = 140;
    skirl_body ball = yard_add(world, &desc);
    test_ticks(world, 12);
    skirl_transform now = yard_look(world, ball);
    assert_near(now.position.z, 25, 0.1);
    assert_near(now.velocity.x, 100, 0.5);
    assert_near(now.spin.y, 4, 0.02);
    assert_true(skl_rotate(now.rotation, (skirl_vec3){0, 0, 1}).x > 0.3F);
    skirl_world_destroy(world);
}

static void a_body_takes_the_place_of_one_that_was_destroyed(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0.5F, 0}, 1);
    skirl_body lower = yard_add(world, &desc);
    desc.position.y = 1.5F;
    skirl_body upper = yard_add(world, &desc);
    desc.position.y = 0.5F;
    desc.shape = SKIRL_PRIMITIVE_CYLINDER;
    for (int i = 0; i < 3; i++) {
        test_ticks(world, 5);
        assert_ok(world, skirl_body_destroy(world, lower));
        lower = yard_add(world, &desc);
    }
    test_ticks(world, 5);
    assert_near(yard_distance(yard_look(world, upper).position, (skirl_vec3){0, 1.5F, 0}), 0,
                0.001);
    skirl_world_destroy(world);
}

static const struct CMUnitTest tests[] = {
    TEST_ON_BOTH(open_flat_and_degenerate_meshes_rest_as_their_hulls),
    TEST_ON_CPU(a_bad_desc_is_refused_by_name),
    TEST_ON_CPU(calls_on_the_wrong_piece_or_body_are_refused),
    TEST_SLOW_ON_GPU(bodies_of_any_size_rest_on_the_floor),
    TEST_ON_CPU(a_host_in_centimetres_with_z_up_sees_a_ball_roll_its_own_way),
    TEST_ON_BOTH(a_body_takes_the_place_of_one_that_was_destroyed),
};
const yard_suite input_suite = {tests, sizeof tests / sizeof *tests};
