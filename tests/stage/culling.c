/* Culling leaves out only what cannot be seen, and draws are few. */
#include "yard.h"

#include "base/alloc.h"
#include "base/random.h"

#define MESHES 40

static const skirl_color white = {1, 1, 1, 1};

static float between(uint32_t id, uint32_t channel, float low, float high) {
    return skl_mix(low, high, skl_random(id, channel));
}

static skirl_color some_color(uint32_t id, float opacity) {
    return (skirl_color){skl_random(id, 20), skl_random(id, 21), skl_random(id, 22), opacity};
}

/* From specks to walls, and from rods to slabs. */
static skirl_prop_pose some_pose(uint32_t id, float reach) {
    float size = exp2f(between(id, 0, -6, 1));
    return (skirl_prop_pose){
        {between(id, 1, -reach, reach), between(id, 2, 0, 3), between(id, 3, -reach, reach)},
        {between(id, 4, -1, 1), between(id, 5, -1, 1), between(id, 6, -1, 1), 0.5F},
        {size * between(id, 7, 0.05F, 2), size, size * between(id, 8, 0.05F, 2)}};
}

/* One in ten is glass, and one in three a mesh. */
static void scatter(const studio *yard, uint32_t count, float reach) {
    skirl_stage_mesh meshes[MESHES];
    for (uint32_t i = 0; i < MESHES; i++) {
        meshes[i] = make_sheet(yard, 1 + i % 9);
    }
    for (uint32_t i = 0; i < count; i++) {
        skirl_prop_desc desc = skirl_prop_defaults();
        desc.shape = i / 3 % (SKIRL_PRIMITIVE_ICOSAHEDRON + 1);
        desc.mesh = i % 3 == 0 ? meshes[i / 3 % MESHES] : desc.mesh;
        desc.tint = some_color(i, i % 10 == 4 ? 0.5F : 1);
        desc.moves = i % 7 == 1;
        skirl_prop_pose pose = some_pose(i, reach);
        assert_ok(yard->world, skirl_props_add(yard->stage, &desc, &pose, 1, NULL));
    }
}

/* Walls, with posters of every size in the very plane of their faces, some of them twice. */
static void build_walls(const studio *yard) {
    add_shape(yard, SKIRL_PRIMITIVE_PLANE, white, pose_at(0, 0, 0, 60));
    for (uint32_t wall = 0; wall < 4; wall++) {
        skirl_prop_pose pose = pose_at(8 * (float)wall - 12, 2, 4 * (float)(wall % 2), 1);
        pose.scale = (skirl_vec3){7, 4, 0.5F};
        add_shape(yard, SKIRL_PRIMITIVE_BOX, some_color(wall, 1), pose);
        for (uint32_t i = 40 * wall; i < 40 * wall + 40; i++) {
            skirl_prop_pose poster = pose;
            poster.position.x += between(i / 2, 0, -3, 3);
            poster.position.y += between(i / 2, 1, -1, 1);
            poster.scale.x = poster.scale.y = exp2f(between(i / 2, 2, -4, 1));
            add_shape(yard, SKIRL_PRIMITIVE_BOX, some_color(i, 1), poster);
        }
    }
}

static void culling_changes_no_pixel(void **state) {
    (void)state;
    static const skirl_vec3 cameras[] = {
        {0, 1.5F, 11}, {-4, 2, 4.3F}, {17, 0.2F, 9}, {3, 30, 5}, {-2, 1, -150}};
    uint32_t count = test_is_long() ? 4000 : 600;
    skirl_stage_quality quality = SKIRL_STAGE_QUICK;
    do {
        studio culled = open_yard(quality, 0);
        studio whole = open_yard(quality, SKIRL_FEATURE_CULLING);
        for (const studio *yard = &culled; yard; yard = yard == &culled ? &whole : NULL) {
            build_walls(yard);
            scatter(yard, count, 15);
        }
        /* They take the views in opposite orders, so what came before differs too. */
        static photo pictures[2][SKL_COUNT(cameras)];
        for (size_t i = 0; i < SKL_COUNT(cameras); i++) {
            size_t other = SKL_COUNT(cameras) - 1 - i;
            look_from(&culled, cameras[i], (skirl_vec3){0, 1, 0});
            look_from(&whole, cameras[other], (skirl_vec3){0, 1, 0});
            skirl_stage_stats few = snap(&culled, &pictures[0][i]);
            skirl_stage_stats all = snap(&whole, &pictures[1][other]);
            assert_int_equal(all.drawn_instances, all.instances);
            assert_in_range(few.drawn_instances, 20, all.instances * 9 / 10);
        }
        assert_memory_equal(pictures[0], pictures[1], sizeof pictures[0]);
        close_studio(&culled);
        close_studio(&whole);
        count /= 5;
    } while (test_is_long() && quality++ < SKIRL_STAGE_FULL);
}

/* It has terrain, leaves, wires and slivers. */
static void culling_changes_no_pixel_of_the_street(void **state) {
    (void)state;
    if (!test_is_long()) {
        skip();
    }
    studio room =
        open_studio(skirl_builtin_scene_text("street"), SKIRL_STAGE_QUICK, SKIRL_TIER_MEDIUM);
    photo culled;
    photo whole;
    take_photo(&room, 0, &culled);
    assert_ok(room.world, skirl_stage_set_without(room.stage, SKIRL_FEATURE_CULLING));
    take_photo(&room, 0, &whole);
    assert_memory_equal(culled.pixels, whole.pixels, sizeof whole.pixels);
    close_studio(&room);
}

static void what_is_hidden_or_out_of_view_is_not_drawn(void **state) {
    (void)state;
    enum { COLUMNS = 25, BOXES = COLUMNS * 12 };
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    for (uint32_t i = 0; i < BOXES; i++) {
        uint32_t row = i / COLUMNS;
        add_shape(&yard, SKIRL_PRIMITIVE_BOX, white,
                  pose_at(0.4F * (float)(i % COLUMNS) - 4.8F, 0.4F * (float)row - 2.2F, -2, 0.3F));
    }
    skirl_stage_stats stats = snap(&yard, NULL);
    assert_int_equal(stats.drawn_instances, BOXES);
    assert_in_range(stats.drawn_triangles, 2 * BOXES, 6 * BOXES);

    skirl_prop_pose pose = pose_at(0, 0, 0, 1);
    pose.scale = (skirl_vec3){12, 7, 0.1F};
    skirl_prop wall = add_shape(&yard, SKIRL_PRIMITIVE_BOX, white, pose);
    stats = snap(&yard, NULL);
    assert_int_equal(stats.instances, BOXES + 1);
    assert_int_equal(stats.drawn_instances, 1);
    assert_int_equal(stats.drawn_triangles, 2);

    assert_ok(yard.world, skirl_props_remove(yard.stage, &wall, 1));
    look_from(&yard, (skirl_vec3){0, 0, 10}, (skirl_vec3){0, 0, 20});
    assert_int_equal(snap(&yard, NULL).drawn_instances, 0);
    close_studio(&yard);
}

static void triangles_that_fall_between_samples_are_not_drawn(void **state) {
    (void)state;
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.mesh = make_sheet(&yard, 100);
    skirl_prop_pose pose = pose_at(0, 0, 0, 1); /* Under 11 pixels wide. */
    assert_ok(yard.world, skirl_props_add(yard.stage, &desc, &pose, 1, NULL));
    assert_in_range(snap(&yard, NULL).drawn_triangles, 10 * 10, 2000);
    assert_ok(yard.world, skirl_stage_set_without(yard.stage, SKIRL_FEATURE_CULLING));
    assert_int_equal(snap(&yard, NULL).drawn_triangles, 2 * 100 * 100);
    close_studio(&yard);
}

static uint32_t draw_calls_for(uint32_t count, uint32_t without) {
    studio yard = open_yard(SKIRL_STAGE_QUICK, without);
    skirl_prop_desc floor = skirl_prop_defaults();
    floor.wetness = without ? 0 : 1;
    skirl_prop_pose pose = {{0, -1, 0}, SKL_NO_ROTATION, {500, 1, 500}};
    assert_ok(yard.world, skirl_props_add(yard.stage, &floor, &pose, 1, NULL));
    scatter(&yard, count - 1, sqrtf((float)count));
    look_from(&yard, (skirl_vec3){0, 3, 10}, (skirl_vec3){0});
    photo picture;
    assert_ok(yard.world, skirl_stage_render(yard.stage, (uint8_t *)picture.pixels));
    skirl_stats stats = {0};
    skirl_world_get_stats(yard.world, &stats);
    assert_int_equal(snap(&yard, NULL).instances, count);
    close_studio(&yard);
    return stats.draw_calls;
}

/* A busy set may be given no mirror, so that is left out of the comparison. */
static void draw_calls_do_not_grow_with_the_props(void **state) {
    (void)state;
    uint32_t few = draw_calls_for(10, SKIRL_FEATURE_MIRROR);
    assert_in_range(few, 5, 49);
    assert_int_equal(draw_calls_for(10000, SKIRL_FEATURE_MIRROR), few);
    if (test_is_long()) {
        assert_int_equal(draw_calls_for(100000, SKIRL_FEATURE_MIRROR), few);
        assert_in_range(draw_calls_for(10, 0), few + 1, 49);
        assert_in_range(draw_calls_for(100000, 0), few, 49);
    }
}

/* Past 256 panes the GPU sorts them. Those that are added for that are behind the camera. */
static void glass_is_blended_from_far_to_near(void **state) {
    (void)state;
    static const skirl_color tints[] = {{1, 0, 0, 0.8F}, {0, 1, 0, 0.8F}, {0, 0, 1, 0.8F}};
    photo pictures[3];
    for (uint32_t run = 0; run < SKL_COUNT(pictures); run++) {
        studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
        for (uint32_t i = 0; i < SKL_COUNT(tints); i++) {
            uint32_t which = (i + run) % SKL_COUNT(tints);
            add_shape(&yard, SKIRL_PRIMITIVE_BOX, tints[which],
                      pose_at(0, 0, -3 * (float)which, 2));
            for (uint32_t spare = 0; run == 2 && spare < 100; spare++) {
                add_shape(&yard, SKIRL_PRIMITIVE_BOX, tints[0],
                          pose_at(0, 0, 12 + 0.1F * (float)spare, 1));
            }
        }
        snap(&yard, &pictures[run]);
        assert_memory_equal(pictures[run].pixels, pictures[0].pixels, sizeof pictures[0].pixels);
        close_studio(&yard);
    }
    skirl_vec3 light = pixel_light(&pictures[0], WIDTH / 2, HEIGHT / 2);
    assert_true(light.x > 2 * light.y && light.y > light.z);
}

static void triangles_past_the_limit_are_counted(void **state) {
    (void)state;
    enum { CELLS = 250, SHEETS = 70 };
    if (!test_is_long()) {
        skip();
    }
    studio yard = open_yard(SKIRL_STAGE_DRAFT, SKIRL_FEATURE_CULLING);
    skirl_prop_desc desc = skirl_prop_defaults();
    desc.mesh = make_sheet(&yard, CELLS);
    for (uint32_t i = 0; i < SHEETS; i++) {
        skirl_prop_pose pose = pose_at(0, 0, -(float)i, 1);
        assert_ok(yard.world, skirl_props_add(yard.stage, &desc, &pose, 1, NULL));
    }
    skirl_stage_stats stats = snap(&yard, NULL);
    assert_int_equal(stats.drawn_triangles, SKIRL_MAX_DRAWN_TRIANGLES);
    assert_int_equal(stats.dropped_triangles,
                     2 * CELLS * CELLS * SHEETS - SKIRL_MAX_DRAWN_TRIANGLES);
    assert_ok(yard.world, skirl_stage_set_without(yard.stage, 0));
    assert_int_equal(snap(&yard, NULL).dropped_triangles, 0);
    close_studio(&yard);
}

static void the_debug_views_tell_props_and_depths_apart(void **state) {
    (void)state;
    studio yard = open_yard(SKIRL_STAGE_DRAFT, 0);
    add_shape(&yard, SKIRL_PRIMITIVE_BOX, white, pose_at(-2, 0, 0, 4));
    add_shape(&yard, SKIRL_PRIMITIVE_BOX, white, pose_at(6, 0, -20, 12));
    photo picture;
    assert_ok(yard.world, skirl_stage_set_debug_view(yard.stage, SKIRL_DEBUG_INSTANCES));
    snap(&yard, &picture);
    assert_true(skl_length(skl_sub(pixel_light(&picture, 60, 45), pixel_light(&picture, 100, 45))) >
                0.1F);
    assert_near(skl_length(pixel_light(&picture, 155, 2)), 0, 0.002);

    assert_ok(yard.world, skirl_stage_set_debug_view(yard.stage, SKIRL_DEBUG_DEPTH_PYRAMID));
    snap(&yard, &picture);
    assert_near(pixel_light(&picture, 60, 45).y, pow(20.0 / (20 + 8), 2), 0.01);
    assert_near(pixel_light(&picture, 100, 45).y, pow(20.0 / (20 + 24), 2), 0.01);
    assert_near(pixel_light(&picture, 155, 2).y, 0, 0.002);
    close_studio(&yard);
}

int test_culling(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_changes_no_pixel),
        cmocka_unit_test(culling_changes_no_pixel_of_the_street),
        cmocka_unit_test(what_is_hidden_or_out_of_view_is_not_drawn),
        cmocka_unit_test(triangles_that_fall_between_samples_are_not_drawn),
        cmocka_unit_test(draw_calls_do_not_grow_with_the_props),
        cmocka_unit_test(glass_is_blended_from_far_to_near),
        cmocka_unit_test(triangles_past_the_limit_are_counted),
        cmocka_unit_test(the_debug_views_tell_props_and_depths_apart),
    };
    return TEST_RUN(tests);
}
