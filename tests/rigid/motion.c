/* Rigid bodies that fall, slide, roll and bounce, against the mechanics of each. */
#include "yard.h"

#include <string.h>

#define BOX SKIRL_PRIMITIVE_BOX
#define SPHERE SKIRL_PRIMITIVE_SPHERE

/* Tilting gravity makes a slope of the floor, which falls toward +x. */
static void tilt(skirl_world *world, double degrees) {
    skirl_vec3 gravity = {(float)(YARD_GRAVITY * sin(degrees * YARD_DEGREE)),
                          (float)(-YARD_GRAVITY * cos(degrees * YARD_DEGREE)), 0};
    assert_ok(world, skirl_world_set_gravity(world, gravity));
}

static void a_fall_is_right_at_any_substep_count(void **state) {
    const uint32_t counts[] = {1, 7, 200};
    for (size_t i = 0; i < 3; i++) {
        skirl_world *world = yard_world(state, counts[i]);
        skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){500, 100, 0}, 1);
        desc.velocity.x = 2;
        skirl_body body = yard_add(world, &desc);
        test_ticks(world, 12);
        skirl_transform now = yard_look(world, body);
        assert_near(100 - now.position.y, YARD_GRAVITY * 0.2 * 0.2 / 2, 1.0e-4);
        assert_near(now.position.x, 500.4, 1.0e-4);
        assert_near(now.velocity.y, -YARD_GRAVITY * 0.2, 1.0e-3);
        skirl_world_destroy(world);
    }
}

static skirl_vec3 angular_momentum(skirl_transform now, skirl_vec3 inertia) {
    skirl_vec3 own = skl_rotate(skl_quat_inverse(now.rotation), now.spin);
    return skl_rotate(now.rotation, skl_mul(own, inertia));
}

static void a_box_tumbles_about_its_middle_axis_and_keeps_its_angular_momentum(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0, 0}, 1);
    desc.scale = (skirl_vec3){1, 2, 3};
    desc.spin = (skirl_vec3){0.5F, 15, 0};
    const skirl_vec3 inertia = {13 / 12.0F, 10 / 12.0F, 5 / 12.0F};
    skirl_body body = yard_add(world, &desc);
    skirl_vec3 before = angular_momentum(yard_look(world, body), inertia);
    test_ticks(world, 60);
    skirl_transform now = yard_look(world, body);
    assert_true(skl_rotate(now.rotation, (skirl_vec3){0, 1, 0}).y < -0.5F);
    assert_near(yard_distance(angular_momentum(now, inertia), before), 0,
                0.01 * skl_length(before));
    skirl_world_destroy(world);
}

static void a_block_holds_below_its_friction_angle_and_slides_above_it(void **state) {
    const double angle = atan(0.6) / YARD_DEGREE;
    skirl_world *world = yard_world(state, 0);
    skirl_collider_desc floor = yard_floor_desc();
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0.25F, 0}, 1);
    floor.material = desc.material = (skirl_material){0.4F, 0.6F, 0, 7};
    desc.scale.y = 0.5F;
    yard_collider(world, &floor);
    skirl_body block = yard_add(world, &desc);
    tilt(world, angle - 1);
    test_ticks(world, 50);
    assert_near(yard_look(world, block).position.x, 0, 2.0e-4);
    assert_true(yard_look(world, block).is_asleep);
    assert_int_equal(yard_take_events(world, SKIRL_EVENT_SLIDE).count, 0);

    tilt(world, angle + 1);
    test_ticks(world, 30);
    float speed = yard_look(world, block).velocity.x;
    yard_take_events(world, SKIRL_EVENT_SLIDE);
    test_ticks(world, 15);
    double friction = 0.4 * YARD_GRAVITY * cos((angle + 1) * YARD_DEGREE);
    double gain = (YARD_GRAVITY * sin((angle + 1) * YARD_DEGREE) - friction) / 4;
    assert_near(yard_look(world, block).velocity.x - speed, gain, 0.01 * gain);
    yard_events slides = yard_take_events(world, SKIRL_EVENT_SLIDE);
    assert_int_equal(slides.count, 15);
    assert_near(slides.impulse, friction / 4, 0.01 * friction / 4);
    assert_int_equal(slides.first.other_material, 7);
    skirl_world_destroy(world);
}

static void a_sliding_block_stops_where_coulomb_says(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0.25F, 0}, 0.5F);
    desc.velocity = (skirl_vec3){2.4F, 0, 1.8F};
    skirl_body block = yard_add(world, &desc);
    test_ticks(world, 45);
    double distance = 3 * 3 / (2 * 0.5 * YARD_GRAVITY);
    assert_near(yard_look(world, block).position.x, 0.8 * distance, 0.01 * distance);
    assert_near(yard_look(world, block).position.z, 0.6 * distance, 0.01 * distance);
    skirl_world_destroy(world);
}

static void a_ball_and_a_cylinder_roll_down_a_slope_as_their_inertia_allows(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    tilt(world, 20);
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){0, 0.5F, 0}, 1);
    skirl_body bodies[2] = {yard_add(world, &desc)};
    desc = yard_desc(SKIRL_PRIMITIVE_CYLINDER, (skirl_vec3){0, 0.5F, 3}, 1);
    desc.rotation = yard_turn((skirl_vec3){1, 0, 0}, 90);
    bodies[1] = yard_add(world, &desc);
    test_ticks(world, 60);
    const double shares[] = {5 / 7.0, 2 / 3.0};
    for (size_t i = 0; i < 2; i++) {
        skirl_transform now = yard_look(world, bodies[i]);
        double speed = shares[i] * YARD_GRAVITY * sin(20 * YARD_DEGREE);
        assert_near(now.velocity.x, speed, 0.01 * speed);
        assert_near(now.position.x, speed / 2, 0.01 * speed / 2);
        assert_near(-now.spin.z * 0.5, speed, 0.01 * speed);
        assert_near(now.position.y, 0.5, 1.0e-3);
    }
    skirl_world_destroy(world);
}

static void a_skidding_ball_rolls_on_at_five_sevenths_until_resistance_stops_it(void **state) {
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){0, 0.25F, 0}, 0.5F);
    desc.velocity.x = 3.5F;
    skirl_body skidder = yard_add(world, &desc);
    desc.position.z = 2;
    desc.velocity.x = 0.5F;
    desc.spin.z = -2;
    desc.rolling_resistance = 0.1F;
    skirl_body roller = yard_add(world, &desc);
    test_ticks(world, 50);
    assert_near(yard_look(world, skidder).velocity.x, 2.5, 0.01);
    double distance = 0.5 * 0.5 / (2 * 0.1 * YARD_GRAVITY * 5 / 7);
    assert_near(yard_look(world, roller).position.x, distance, 0.02 * distance);
    assert_near(yard_look(world, roller).velocity.x, 0, 1.0e-3);
    skirl_world_destroy(world);
}

static void a_bounce_keeps_the_share_of_speed_that_restitution_says(void **state) {
    const float restitutions[] = {0, 0.5F, 0.9F, 0.5F};
    skirl_body bodies[4];
    float heights[4] = {0};
    skirl_world *world = yard_world(state, 0);
    yard_floor(world);
    for (size_t i = 0; i < 4; i++) {
        skirl_rigid_desc desc =
            yard_desc(i < 3 ? SPHERE : BOX, (skirl_vec3){2 * (float)i, 0.75F, 0}, 0.5F);
        desc.material.restitution = restitutions[i];
        bodies[i] = yard_add(world, &desc);
    }
    test_ticks(world, 21);
    for (int tick = 0; tick < 20; tick++) {
        test_ticks(world, 1);
        for (size_t i = 0; i < 4; i++) {
            heights[i] = fmaxf(heights[i], yard_look(world, bodies[i]).position.y - 0.25F);
        }
    }
    for (size_t i = 0; i < 4; i++) {
        assert_near(heights[i], 0.5 * restitutions[i] * restitutions[i], 0.005);
    }
    skirl_world_destroy(world);
}

static void a_collision_keeps_momentum_and_reports_its_impulse_and_materials(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){-1, 0, 0}, 1);
    desc.material = (skirl_material){0.5F, 0, 0.6F, 11};
    desc.velocity.x = 8;
    skirl_body ball = yard_add(world, &desc);
    desc = yard_desc(BOX, (skirl_vec3){0.5F, 0, 0}, 1);
    desc.mass = 3;
    desc.material.id = 12;
    skirl_body box = yard_add(world, &desc);
    test_ticks(world, 10);
    double impulse = (1 + 0.6) * 8 * 3 / 4;
    assert_near(yard_look(world, box).velocity.x, impulse / 3, 0.01);
    assert_near(yard_look(world, ball).velocity.x + 3 * yard_look(world, box).velocity.x, 8,
                1.0e-4);
    yard_events impacts = yard_take_events(world, SKIRL_EVENT_BODY_IMPACT);
    assert_int_equal(impacts.count, 1);
    assert_near(impacts.impulse, impulse, 0.01 * impulse);
    bool is_balls = memcmp(&impacts.first.body, &ball, sizeof ball) == 0;
    assert_memory_equal(&impacts.first.other_body, is_balls ? &box : &ball, sizeof box);
    assert_int_equal(impacts.first.material, is_balls ? 11 : 12);
    assert_int_equal(impacts.first.other_material, is_balls ? 12 : 11);
    assert_near(impacts.first.normal.x, is_balls ? -1 : 1, 1.0e-3);
    assert_near(impacts.first.position.x, 0, 0.05);
    skirl_world_destroy(world);
}

static void a_bullet_passes_neither_a_thin_collider_nor_a_thin_body(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_collider_desc slab = yard_floor_desc();
    slab.position = (skirl_vec3){0, 0, 0};
    slab.scale = (skirl_vec3){0.01F, 2, 2};
    yard_collider(world, &slab);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0, 5}, 1);
    desc.scale = slab.scale;
    desc.is_anchored = true;
    yard_add(world, &desc);
    skirl_body bullets[4];
    for (size_t i = 0; i < 4; i++) {
        skirl_vec3 position = {-4, i & 1 ? 0.5F : -0.5F, i & 2 ? 5.0F : 0};
        desc = yard_desc(i & 1 ? BOX : SPHERE, position, 0.05F);
        desc.velocity.x = 150;
        bullets[i] = yard_add(world, &desc);
    }
    test_ticks(world, 5);
    for (size_t i = 0; i < 4; i++) {
        assert_near(yard_look(world, bullets[i]).position.x, -0.03, 0.01);
    }
    skirl_world_destroy(world);
}

static void a_moving_collider_carries_what_rests_on_it(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_collider floor = yard_floor(world);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0.25F, 0}, 0.5F);
    skirl_body box = yard_add(world, &desc);
    test_ticks(world, 40);
    assert_true(yard_look(world, box).is_asleep);
    for (int tick = 1; tick <= 30; tick++) {
        float travel = (float)(tick * TEST_TICK * tick * TEST_TICK);
        skirl_vec3 position = {travel, travel - 0.5F, 0};
        assert_ok(world, skirl_collider_move(world, floor, position, TEST_NO_TURN));
        test_ticks(world, 1);
    }
    assert_near(yard_look(world, box).position.x, 0.25, 0.005);
    assert_near(yard_look(world, box).position.y, 0.5, 0.002);
    skirl_world_destroy(world);
}

static void drag_slows_a_body_and_wind_moves_only_one_that_responds(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_wind_desc gale = skirl_wind_defaults();
    gale.strength = 10;
    gale.turbulence = 0;
    skirl_wind wind;
    assert_ok(world, skirl_wind_create(world, &gale, &wind));
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){0, 0, 0}, 0.5F);
    desc.wind_response = 1;
    skirl_body blown = yard_add(world, &desc);
    desc = yard_desc(SPHERE, (skirl_vec3){0, 2, 0}, 0.5F);
    desc.velocity.y = desc.spin.y = 1;
    desc.drag = 2;
    desc.angular_drag = 4;
    skirl_body slowed = yard_add(world, &desc);
    test_ticks(world, 15);
    /* Half the air's density, its speed, and three quarters of the mean area of its box. */
    double rate = 0.6 * 10 * 0.75 * 6 * 0.5 * 0.5 / 4;
    assert_near(yard_look(world, blown).velocity.x, 10 * (1 - exp(-rate / 4)), 0.01);
    assert_near(yard_look(world, slowed).velocity.x, 0, 0);
    assert_near(yard_look(world, slowed).velocity.y, exp(-0.5), 0.002);
    assert_near(yard_look(world, slowed).spin.y, exp(-1), 0.002);
    skirl_world_destroy(world);
}

static const struct CMUnitTest tests[] = {
    TEST_ON_BOTH(a_fall_is_right_at_any_substep_count),
    TEST_SLOW_ON_GPU(a_box_tumbles_about_its_middle_axis_and_keeps_its_angular_momentum),
    TEST_ON_BOTH(a_block_holds_below_its_friction_angle_and_slides_above_it),
    TEST_SLOW_ON_GPU(a_sliding_block_stops_where_coulomb_says),
    TEST_ON_BOTH(a_ball_and_a_cylinder_roll_down_a_slope_as_their_inertia_allows),
    TEST_SLOW_ON_GPU(a_skidding_ball_rolls_on_at_five_sevenths_until_resistance_stops_it),
    TEST_ON_BOTH(a_bounce_keeps_the_share_of_speed_that_restitution_says),
    TEST_ON_BOTH(a_collision_keeps_momentum_and_reports_its_impulse_and_materials),
    TEST_ON_BOTH(a_bullet_passes_neither_a_thin_collider_nor_a_thin_body),
    TEST_SLOW_ON_GPU(a_moving_collider_carries_what_rests_on_it),
    TEST_ON_BOTH(drag_slows_a_body_and_wind_moves_only_one_that_responds),
};
const yard_suite motion_suite = {tests, sizeof tests / sizeof *tests};
