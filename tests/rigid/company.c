/* Rigid bodies among other things: free particles, tanks, and colliders that feel them. */
#include "yard.h"

#define BOX SKIRL_PRIMITIVE_BOX
#define SPHERE SKIRL_PRIMITIVE_SPHERE

static void add_momentum(const skirl_particle *particle, void *user) {
    *(double *)user += particle->mass * particle->velocity.x;
}

/* Each is a kilogram that flies along x at 3 m/s, at a slab that stands at the origin. */
static skirl_body throw_at_slab(skirl_world *world, skirl_body_kind kind) {
    const skirl_vec3 position = {-0.4F, 0, 0};
    const skirl_vec3 velocity = {3, 0, 0};
    skirl_body body;
    if (kind == SKIRL_BODY_CLOTH) {
        skirl_cloth_desc desc = skirl_cloth_defaults();
        desc.columns = desc.rows = 8;
        desc.position = position;
        desc.rotation = yard_turn((skirl_vec3){0, 0, 1}, 90);
        desc.velocity = velocity;
        desc.wind_response = 0;
        assert_ok(world, skirl_cloth_create(world, &desc, &body));
    } else if (kind == SKIRL_BODY_ROPE) {
        skirl_rope_desc desc = skirl_rope_defaults();
        desc.start = (skirl_vec3){position.x, -0.5F, 0};
        desc.end = (skirl_vec3){position.x, 0.5F, 0};
        desc.velocity = velocity;
        desc.mass = 1;
        desc.wind_response = 0;
        assert_ok(world, skirl_rope_create(world, &desc, &body));
    } else if (kind == SKIRL_BODY_SOFT) {
        skirl_soft_desc desc = skirl_soft_defaults();
        desc.resolution = 5;
        desc.position = position;
        desc.scale = (skirl_vec3){0.4F, 0.4F, 0.4F};
        desc.velocity = velocity;
        assert_ok(world, skirl_soft_create(world, &desc, &body));
    } else {
        skirl_grains_desc desc = skirl_grains_defaults();
        desc.type = SKIRL_GRAINS_SAND;
        desc.particle_count = 64;
        desc.position = position;
        desc.scale = (skirl_vec3){0.25F, 0.25F, 0.25F};
        desc.density = 64;
        desc.velocity = velocity;
        assert_ok(world, skirl_grains_create(world, &desc, &body));
    }
    return body;
}

static void every_body_of_particles_pushes_a_slab_and_keeps_the_momentum(void **state) {
    for (skirl_body_kind kind = SKIRL_BODY_CLOTH; kind <= SKIRL_BODY_GRAINS; kind++) {
        skirl_world *world = yard_weightless_world(state);
        skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0, 0, 0}, 2);
        desc.scale.x = 0.2F;
        desc.mass = 2;
        skirl_body slab = yard_add(world, &desc);
        skirl_selection thrown = {.body = throw_at_slab(world, kind)};
        test_ticks(world, 12);
        skirl_transform now = yard_look(world, slab);
        assert_true(test_summary(world, thrown).max[0] < now.position.x - 0.09);
        double momentum = 2 * now.velocity.x;
        assert_ok(world, skirl_capture_visit(world, thrown, add_momentum, &momentum));
        assert_near(momentum, 3, 0.03);
        assert_true(now.velocity.x > 0.7F);
        skirl_world_destroy(world);
    }
}

static void a_pinned_sheet_holds_a_ball_up(void **state) {
    skirl_world *world = yard_world(state, 0);
    const skirl_pin pins[] = {{0}, {11}, {132}, {143}};
    skirl_cloth_desc sheet = skirl_cloth_defaults();
    sheet.columns = sheet.rows = 12;
    sheet.pins = pins;
    sheet.pin_count = 4;
    assert_ok(world, skirl_cloth_create(world, &sheet, NULL));
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){0, 0.3F, 0}, 0.4F);
    desc.mass = 3;
    skirl_body ball = yard_add(world, &desc);
    test_ticks(world, 40);
    assert_true(yard_look(world, ball).position.y > -0.1F);
    skirl_world_destroy(world);
}

static void a_tank_holds_a_body_with_its_floor_and_sides(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_fluid_desc water = skirl_fluid_defaults();
    water.particle_count = 0;
    water.max_particles = 100;
    water.boundary_min = (skirl_vec3){-1, -1, -1};
    water.boundary_max = (skirl_vec3){1, 1, 1};
    skirl_fluid fluid;
    assert_ok(world, skirl_fluid_create(world, &water, &fluid));
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){0.5F, -0.6F, -0.5F}, 0.5F);
    desc.material.friction = 0;
    desc.velocity = (skirl_vec3){3, 0, -3};
    skirl_body box = yard_add(world, &desc);
    test_ticks(world, 15);
    assert_near(yard_distance(yard_look(world, box).position, (skirl_vec3){0.75F, -0.75F, -0.75F}),
                0, 0.005);
    skirl_world_destroy(world);
}

static skirl_vec3 force_on(skirl_world *world, skirl_collider collider, skirl_vec3 *torque) {
    skirl_vec3 force;
    assert_ok(world, skirl_world_wait(world));
    assert_ok(world, skirl_collider_get_rigid_force(world, collider, &force, torque));
    return force;
}

static void a_collider_feels_the_weight_of_a_stack_awake_or_asleep(void **state) {
    skirl_world *world = yard_world(state, 0);
    skirl_collider_desc scales = yard_floor_desc();
    scales.feels_forces = true;
    skirl_collider floor = yard_collider(world, &scales);
    skirl_rigid_desc desc = yard_desc(BOX, (skirl_vec3){2, 0.5F, 0}, 1);
    desc.mass = 300;
    skirl_body boxes[2] = {yard_add(world, &desc)};
    desc.position.y = 1.5F;
    boxes[1] = yard_add(world, &desc);
    const double weight = 600 * YARD_GRAVITY;
    skirl_vec3 torque;
    for (int is_asleep = 0; is_asleep < 2; is_asleep++) {
        test_ticks(world, 30);
        assert_int_equal(yard_look(world, boxes[0]).is_asleep, is_asleep);
        assert_near(force_on(world, floor, &torque).y, -weight, 0.01 * weight);
        assert_near(torque.z, -2 * weight, 0.02 * weight);
    }
    assert_ok(world, skirl_body_destroy(world, boxes[0]));
    test_ticks(world, 1);
    assert_near(force_on(world, floor, NULL).y, 0, 0);
    assert_refused(world, skirl_collider_get_rigid_force(world, yard_floor(world), NULL, NULL),
                   SKIRL_ERROR_INVALID, "feels_forces");
    skirl_world_destroy(world);
}

static void a_collider_takes_the_momentum_that_a_ball_loses_on_it(void **state) {
    skirl_world *world = yard_weightless_world(state);
    skirl_collider_desc target = yard_floor_desc();
    target.feels_forces = true;
    skirl_collider floor = yard_collider(world, &target);
    skirl_rigid_desc desc = yard_desc(SPHERE, (skirl_vec3){0, 0.3F, 0}, 0.1F);
    desc.mass = 0.01F;
    desc.velocity = (skirl_vec3){-3, -5, 0};
    desc.material.restitution = 0.5F;
    skirl_body ball = yard_add(world, &desc);
    skirl_vec3 taken = {0, 0, 0};
    for (int tick = 0; tick < 6; tick++) {
        test_ticks(world, 1);
        taken = skl_add_scaled(taken, force_on(world, floor, NULL), (float)TEST_TICK);
    }
    skirl_vec3 lost = skl_scale(skl_sub(desc.velocity, yard_look(world, ball).velocity), desc.mass);
    assert_near(taken.y, -1.5 * 5 * 0.01, 1.0e-4);
    assert_near(yard_distance(taken, lost), 0, 1.0e-6);
    skirl_world_destroy(world);
}

static const struct CMUnitTest tests[] = {
    TEST_ON_BOTH(every_body_of_particles_pushes_a_slab_and_keeps_the_momentum),
    TEST_SLOW_ON_GPU(a_pinned_sheet_holds_a_ball_up),
    TEST_ON_BOTH(a_tank_holds_a_body_with_its_floor_and_sides),
    TEST_ON_BOTH(a_collider_feels_the_weight_of_a_stack_awake_or_asleep),
    TEST_ON_BOTH(a_collider_takes_the_momentum_that_a_ball_loses_on_it),
};
const yard_suite company_suite = {tests, sizeof tests / sizeof *tests};
