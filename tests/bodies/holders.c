/* Bodies against colliders that are thin, or that jump. */
#include "base/alloc.h"
#include "bodies/rig.h"

static skirl_rope_desc level_rope(uint32_t segments) {
    skirl_rope_desc desc = skirl_rope_defaults();
    desc.start = (skirl_vec3){-1.5F, 0.3F, 0};
    desc.end = (skirl_vec3){1.5F, 0.3F, 0};
    desc.segments = segments;
    desc.damping = 0.05F;
    return desc;
}

static void add_bar(skirl_world *world, float x, float width, float friction) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.shape = SKIRL_PRIMITIVE_CYLINDER;
    desc.position.x = x;
    desc.rotation = (skirl_quat){sqrtf(0.5F), 0, 0, sqrtf(0.5F)};
    desc.scale = (skirl_vec3){width, 2, width};
    desc.material.friction = friction;
    assert_ok(world, skirl_collider_create(world, &desc, NULL));
}

/* Its two sides differ by a tenth, and the capstan's law lets friction hold far more. */
static void a_rope_hangs_over_a_bar_by_friction(void **state) {
    for (int is_rough = 0; is_rough < 2; is_rough++) {
        skirl_world *world = rig_world(state, 0);
        add_bar(world, 0.07F, 0.1F, is_rough ? 0.5F : 0);
        skirl_rope_desc desc = level_rope(20);
        skirl_body rope = rig_rope(world, &desc);
        test_ticks(world, 240);
        const rig_shot *shot = rig_look(world, rope);
        assert_true(is_rough ? shot->high.y > 0 && shot->low.y < -1.3F : shot->high.y < -0.5F);
        skirl_world_destroy(world);
    }
}

static void a_segment_rests_on_bars_far_from_its_particles(void **state) {
    skirl_world *world = rig_world(state, 0);
    add_bar(world, -0.75F, 0.02F, 0.5F);
    test_box(world, (skirl_vec3){0.75F, 0, 0}, (skirl_vec3){0.02F, 0.02F, 2});
    skirl_rope_desc desc = level_rope(1);
    skirl_body rope = rig_rope(world, &desc);
    test_ticks(world, 45);
    const rig_shot *shot = rig_look(world, rope);
    assert_near(shot->low.y, 0.01 + desc.radius, 0.002);
    assert_near(shot->high.y, 0.01 + desc.radius, 0.002);
    skirl_world_destroy(world);
}

static void a_rope_that_is_pinned_in_a_bar_hangs_still(void **state) {
    skirl_world *world = rig_world(state, 0);
    add_bar(world, 0, 0.1F, 0.5F);
    skirl_rope_desc desc = skirl_rope_defaults();
    desc.start = (skirl_vec3){0.01F, 0.04F, 0};
    desc.end = (skirl_vec3){0.01F, -2.96F, 0};
    desc.pins = &(skirl_pin){0};
    desc.pin_count = 1;
    skirl_body rope = rig_rope(world, &desc);
    test_ticks(world, 30);
    const rig_shot *shot = rig_look(world, rope);
    assert_near(shot->low.x, 0.01, 0.001);
    assert_near(shot->high.x, 0.01, 0.001);
    skirl_world_destroy(world);
}

static const skirl_quat no_turn = {0, 0, 0, 1};
static const skirl_quat quarter_turn = {0, 0.70710678F, 0, 0.70710678F};
static const skirl_vec3 far_off = {20, 3, -7};

typedef enum subject { CAPE, JELLY, LOAD, SUBJECTS } subject;

/* With no collider its pins are plain. A load hangs by a second rope from one that hangs by a
 * first. */
static skirl_body hang_from(skirl_world *world, skirl_collider holder, subject what) {
    skirl_pin pins[8];
    if (what == CAPE) {
        skirl_cloth_desc desc = rig_sheet(SKL_COUNT(pins), 1);
        desc.tear_force = 200;
        desc.pins = pins;
        for (; desc.pin_count < desc.columns; desc.pin_count++) {
            pins[desc.pin_count] = (skirl_pin){desc.pin_count, holder};
        }
        return rig_cloth(world, &desc);
    }
    pins[0] = (skirl_pin){0, holder};
    if (what == JELLY) {
        skirl_soft_desc desc = skirl_soft_defaults();
        desc.resolution = 4;
        desc.pins = pins;
        desc.pin_count = 1;
        return rig_soft(world, &desc);
    }
    skirl_body load;
    for (int i = 0; i < 2; i++) {
        skirl_rope_desc rope = skirl_rope_defaults();
        skirl_rigid_desc box = skirl_rigid_defaults();
        rope.start = (skirl_vec3){0.6F * (float)i, 0, 0};
        rope.end = box.position = (skirl_vec3){rope.start.x + 0.6F, 0, 0};
        box.scale = (skirl_vec3){0.1F, 0.1F, 0.1F};
        assert_ok(world, skirl_rigid_create(world, &box, &load));
        rope.segments = 4;
        pins[1] = (skirl_pin){rope.segments, .body = load};
        rope.pins = pins;
        rope.pin_count = 2;
        rig_rope(world, &rope);
        pins[0] = (skirl_pin){0, .body = load};
    }
    return load;
}

/* In mid-swing, and then against a twin that stayed where it was. */
static void compare_with_a_jump(void **state, subject what, bool is_plain) {
    const rig_shot *shots[2];
    for (int jumps = 0; jumps < 2; jumps++) {
        skirl_world *world = rig_world(state, 0);
        skirl_collider holder =
            is_plain ? (skirl_collider){0} : rig_ball(world, (skirl_vec3){0, 2, 0}, 0.1F);
        skirl_body body = hang_from(world, holder, what);
        test_ticks(world, 8);
        if (jumps && is_plain) {
            assert_ok(world, skirl_body_teleport_pins(world, body, far_off, quarter_turn));
        } else if (jumps) {
            skirl_vec3 place = skl_add(far_off, (skirl_vec3){0, 2, 0});
            assert_ok(world,
                      skirl_collider_teleport(world, holder, (skirl_vec3){5, 5, 5}, no_turn));
            assert_ok(world, skirl_collider_teleport(world, holder, place, quarter_turn));
        }
        test_ticks(world, 8);
        shots[jumps] = rig_look(world, body);
        skirl_world_destroy(world);
    }
    assert_true(shots[0]->fastest > 0.5F);
    for (uint32_t i = 0; i < shots[0]->count; i++) {
        skirl_vec3 expected = skl_add(far_off, skl_rotate(quarter_turn, shots[0]->at[i]));
        assert_near(rig_distance(shots[1]->at[i], expected), 0, 0.002);
    }
}

static void bodies_jump_with_a_teleported_holder(void **state) {
    for (subject what = CAPE; what < SUBJECTS; what++) {
        compare_with_a_jump(state, what, false);
    }
    compare_with_a_jump(state, CAPE, true);
}

/* It is drawn between two ticks, here in steps that are too short to have one. */
static void a_jump_leaves_no_streak(void **state) {
    skirl_world *world = rig_world(state, 0);
    skirl_body cape = hang_from(world, (skirl_collider){0}, CAPE);
    test_ticks(world, 2);
    assert_ok(world, skirl_body_teleport_pins(world, cape, far_off, no_turn));
    for (int step = 0; step < 4; step++) {
        assert_ok(world, skirl_world_step(world, 0.4 * TEST_TICK));
        assert_near(rig_distance(rig_look(world, cape)->centre, far_off), 0, 0.05);
        skirl_body_vertex vertices[64];
        uint32_t indices[6 * 49];
        skirl_piece_transform transform;
        skirl_mesh_arrays_desc arrays = skirl_mesh_arrays_defaults();
        arrays.bodies = &cape;
        arrays.body_count = arrays.transform_capacity = 1;
        arrays.vertices = vertices;
        arrays.vertex_capacity = SKL_COUNT(vertices);
        arrays.indices = indices;
        arrays.index_capacity = SKL_COUNT(indices);
        arrays.transforms = &transform;
        assert_ok(world, skirl_bodies_fill_arrays(world, &arrays));
        assert_near(vertices[0].position.x, far_off.x - 0.5, 0.001);
    }
    skirl_world_destroy(world);
}

static void add_plane(skirl_world *world, skirl_vec3 position, skirl_quat rotation) {
    skirl_collider_desc desc = skirl_collider_defaults();
    desc.shape = SKIRL_PRIMITIVE_PLANE;
    desc.position = position;
    desc.rotation = rotation;
    desc.scale = (skirl_vec3){30, 1, 30};
    assert_ok(world, skirl_collider_create(world, &desc, NULL));
}

static skirl_body add_grains(skirl_world *world, skirl_vec3 position) {
    skirl_grains_desc desc = skirl_grains_defaults();
    desc.particle_count = 100;
    desc.position = position;
    skirl_body grains;
    assert_ok(world, skirl_grains_create(world, &desc, &grains));
    return grains;
}

static void what_is_made_across_a_plane_starts_clear_of_it(void **state) {
    skirl_world *world = rig_world(state, 0);
    add_plane(world, (skirl_vec3){0, 0, 0}, (skirl_quat){1, 0, 0, 0});
    const skirl_vec3 places[] = {{0, 0.4F, 0}, {3, 0, 0}, {6, -0.2F, 0}, {20, 0, 0}};
    skirl_soft_desc desc = skirl_soft_defaults();
    desc.resolution = 4;
    skirl_body balls[SKL_COUNT(places)];
    for (size_t i = 0; i < SKL_COUNT(places); i++) {
        desc.position = places[i];
        balls[i] = rig_soft(world, &desc);
    }
    skirl_body grains = add_grains(world, (skirl_vec3){-4, 0, 0});
    test_ticks(world, 1);
    assert_near(rig_look(world, balls[0])->low.y, 0.015, 0.015);
    assert_near(rig_look(world, balls[1])->low.y, 0.015, 0.015);
    assert_near(rig_look(world, balls[2])->high.y, -0.015, 0.015);
    assert_near(rig_look(world, balls[3])->centre.y, 0, 0.005); /* It is beyond the edge. */
    test_ticks(world, 20);
    assert_true(rig_look(world, grains)->low.y > 0);
    assert_true(rig_look(world, balls[1])->low.y > -0.001F);
    skirl_world_destroy(world);
}

static void what_overlaps_two_facing_planes_is_not_pushed_through_one(void **state) {
    const skirl_quat upright = {0, 0, sqrtf(0.5F), sqrtf(0.5F)};
    skirl_world *world = rig_world(state, 0);
    add_plane(world, (skirl_vec3){-0.25F, 0, 0}, upright);
    add_plane(world, (skirl_vec3){0.25F, 0, 0}, upright);
    skirl_body grains = add_grains(world, (skirl_vec3){0, 0, 0});
    test_ticks(world, 1);
    assert_near(rig_look(world, grains)->centre.x, 0, 0.08);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_SLOW_ON_GPU(a_rope_hangs_over_a_bar_by_friction),
        TEST_ON_BOTH(a_segment_rests_on_bars_far_from_its_particles),
        TEST_SLOW_ON_GPU(a_rope_that_is_pinned_in_a_bar_hangs_still),
        TEST_SLOW_ON_GPU(bodies_jump_with_a_teleported_holder),
        TEST_ON_BOTH(a_jump_leaves_no_streak),
        TEST_SLOW_ON_GPU(what_is_made_across_a_plane_starts_clear_of_it),
        TEST_SLOW_ON_GPU(what_overlaps_two_facing_planes_is_not_pushed_through_one),
    };
    return TEST_RUN(tests);
}
