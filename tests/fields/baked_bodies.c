/* What bodies do on baked surfaces. */
#include "fields/baking.h"
#include "skirl/flexible.h"
#include "skirl/rigid.h"

#define GRAVITY 9.81
#define SLOPE 0.3

static const skirl_vec3 zero = {0, 0, 0};
static const skirl_vec3 ones = {1, 1, 1};

static float ramp(float x, float z) {
    return -x + 0 * z;
}

static skirl_transform transform_of(skirl_world *world, skirl_body body) {
    skirl_transform transform = {.size = sizeof transform};
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_rigid_get_transform(world, body, 0, &transform));
    return transform;
}

static void a_ball_rolls_down_a_height_field_at_five_sevenths(void **state) {
    skirl_world *world = test_world(test_backend(state));
    place_surface(world, bake_ground(world, ramp, 33), zero, (skirl_vec3){10, 10 * SLOPE, 10});
    double angle = atan(SLOPE);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.shape = SKIRL_PRIMITIVE_SPHERE;
    desc.position.y = (float)(0.5 / cos(angle));
    desc.rolling_resistance = 0;
    skirl_body ball;
    assert_ok(world, skirl_rigid_create(world, &desc, &ball));
    test_ticks(world, 60);
    skirl_transform now = transform_of(world, ball);
    double speed = GRAVITY * sin(angle) * 5 / 7;
    assert_near(skl_length(now.velocity), speed, 0.02 * speed);
    assert_near(now.position.y + SLOPE * now.position.x, desc.position.y, 0.005);
    skirl_world_destroy(world);
}

/* Its lower four corners rest on the bowl. */
static void a_box_rides_in_a_rising_bowl(void **state) {
    const double inside = 1 - 2.0 / 32;
    skirl_world *world = test_world(test_backend(state));
    skirl_collider bowl = place_surface(world, bake_mesh(world, bowl_mesh(1), 32), zero, ones);
    skirl_rigid_desc desc = skirl_rigid_defaults();
    desc.scale = (skirl_vec3){0.6F, 0.2F, 0.6F};
    desc.position.y = -0.7F;
    skirl_body box;
    assert_ok(world, skirl_rigid_create(world, &desc, &box));
    test_ticks(world, 20);
    assert_ok(world, skirl_collider_move(world, bowl, (skirl_vec3){0, 0.5F, 0}, TEST_NO_TURN));
    test_ticks(world, 40);
    assert_near(transform_of(world, box).position.y,
                0.5 + 0.1 - sqrt(inside * inside - 2 * 0.3 * 0.3), 0.01);
    skirl_world_destroy(world);
}

static void keep_nearest(const skirl_particle *particle, void *user) {
    const double *at = particle->position;
    double *nearest = user;
    *nearest = fmin(*nearest, hypot(hypot(at[0], at[1]), at[2]));
}

static void a_sheet_drapes_over_a_baked_ball(void **state) {
    skirl_world *world = test_world(test_backend(state));
    place_surface(world, bake_mesh(world, ball_mesh(0.5F), 32), zero, ones);
    skirl_cloth_desc desc = skirl_cloth_defaults();
    desc.columns = desc.rows = 13;
    desc.scale = (skirl_vec3){1.6F, 1, 1.6F};
    desc.position.y = 0.6F;
    desc.thickness = 0.04F;
    assert_ok(world, skirl_cloth_create(world, &desc, NULL));
    test_ticks(world, 50);
    skirl_summary sheet = test_summary(world, (skirl_selection){0});
    double nearest = INFINITY;
    assert_ok(world, skirl_capture_visit(world, (skirl_selection){0}, keep_nearest, &nearest));
    assert_near(nearest, 0.5 + desc.thickness / 2, 0.005);
    assert_true(sheet.max[1] > 0.49 && sheet.min[1] < 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(a_ball_rolls_down_a_height_field_at_five_sevenths),
        TEST_ON_BOTH(a_box_rides_in_a_rising_bowl),
        TEST_ON_BOTH(a_sheet_drapes_over_a_baked_ball),
    };
    return TEST_RUN(tests);
}
