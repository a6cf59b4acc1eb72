/* However a host sets up its frame, it gets the same picture. */
#include "scenes.h"

typedef struct scene {
    skirl_world *world;
    test_shot shot;
    test_picture reference;
} scene;

static scene open_scene(test_shot shot) {
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    scene opened = {medley_world(&desc), shot};
    opened.reference = host_take(opened.world, &shot);
    assert_true(picture_light(opened.reference).peak > 0.5);
    return opened;
}

static void close_scene(scene *closed) {
    picture_free(closed->reference);
    skirl_world_destroy(closed->world);
}

#define assert_unchanged(scene, least_db)                                                          \
    assert_same_picture(host_take((scene).world, &(scene).shot), (scene).reference, least_db)

static void reversed_and_infinite_depth(void **state) {
    scene s = open_scene(arena_shot(test_path(state)));
    s.shot.lens = LENS_INFINITE;
    assert_unchanged(s, ROUNDING_DB);
    s.shot.view.reversed_depth = true;
    assert_unchanged(s, ROUNDING_DB);
    s.shot.lens = LENS_PERSPECTIVE;
    assert_unchanged(s, ROUNDING_DB);
    close_scene(&s);
}

static void an_eight_bit_srgb_target(void **state) {
    scene s = open_scene(arena_shot(test_path(state)));
    for (uint32_t i = 0; i < SHOT_WIDTH * SHOT_HEIGHT; i++) {
        skirl_color *pixel = &s.reference.pixels[i];
        *pixel = (skirl_color){skl_min(pixel->r, 1), skl_min(pixel->g, 1), skl_min(pixel->b, 1)};
    }
    s.shot.view.color_format = WGPUTextureFormat_BGRA8UnormSrgb;
    s.shot.view.depth_format = WGPUTextureFormat_Depth24Plus;
    assert_unchanged(s, FAST_PATH_DB);
    close_scene(&s);
}

/* Samples rightly differ at the edges of geometry. So the wall that cuts through the medley has
 * none in view, and meshes are compared by their light in all, then hidden. */
static void multisampling(void **state) {
    const test_block wall = {{0, 0, -0.5F}, {100, 100, 1}};
    test_shot shot = shot_on_path(test_path(state));
    shot.blocks = &wall;
    shot.block_count = 1;
    scene s = open_scene(shot);
    s.shot.view.sample_count = 4;
    test_picture smoothed = host_take(s.world, &s.shot);
    assert_near(picture_light(smoothed).total / picture_light(s.reference).total, 1, 0.005);
    picture_free(smoothed);

    skirl_effect meshes = {0};
    assert_ok(s.world, skirl_effect_find(s.world, MEDLEY_MESHES, &meshes));
    assert_ok(s.world, skirl_effect_show(s.world, meshes, 0));
    picture_free(s.reference);
    s.reference = host_take(s.world, &shot);
    assert_unchanged(s, ROUNDING_DB);
    close_scene(&s);
}

static void sprites_follow_a_multisampled_edge(void **state) {
    const test_block wall = {{-5, 0, 1}, {10, 100, 0.001F}};
    test_shot shot = shot_on_path(test_path(state));
    shot.blocks = &wall;
    shot.block_count = 1;
    shot.view.sample_count = 4;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 4, WHITE);
    skirl_world *world = world_with(&desc, ORIGIN);
    test_picture picture = host_take(world, &shot);
    for (uint32_t i = 0; i < 3; i++) {
        assert_near(picture_at(picture, SHOT_WIDTH / 2 - 1 + i, SHOT_HEIGHT / 2).g, 0.5 * i, 0);
    }
    picture_free(picture);
    skirl_world_destroy(world);
}

/* In the plane that the two lenses share, and before a wall that takes half of the light. */
static void an_orthographic_camera(void **state) {
    const test_block wall = {{0, 0, -1.5F}, {100, 100, 1}};
    test_shot shot = shot_on_path(test_path(state));
    shot.blocks = &wall;
    shot.block_count = 1;
    skirl_particles_desc desc = cloud(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, 2, WHITE, 10);
    desc.shape.size.z = 0;
    desc.renderer.softness = 2;
    scene s = {world_with(&desc, ORIGIN), shot};
    s.reference = host_take(s.world, &shot);
    assert_near(picture_light(s.reference).peak, 0.6, 0.3);
    s.shot.lens = LENS_ORTHOGRAPHIC;
    assert_unchanged(s, ROUNDING_DB);
    s.shot.view.reversed_depth = true;
    assert_unchanged(s, ROUNDING_DB);
    close_scene(&s);
}

static void no_depth_at_all(void **state) {
    test_shot shot = arena_shot(test_path(state));
    shot.block_count = 0;
    scene s = open_scene(shot);
    s.shot.view.depth_format = WGPUTextureFormat_Undefined;
    assert_unchanged(s, ROUNDING_DB);
    close_scene(&s);
}

static void skirls_own_passes(void **state) {
    scene s = open_scene(arena_shot(test_path(state)));
    s.shot.uses_render = true;
    assert_unchanged(s, INFINITY);
    close_scene(&s);
}

static void two_eyes_in_one_frame(void **state) {
    scene left = open_scene(arena_shot(test_path(state)));
    test_shot eyes[] = {left.shot, left.shot};
    eyes[1].eye.x += 1;
    test_picture right = host_take(left.world, &eyes[1]);
    assert_true(picture_psnr(left.reference, right) < 30);
    test_picture together[2];
    host_take_all(left.world, eyes, 2, together);
    assert_same_picture(together[0], left.reference, INFINITY);
    assert_same_picture(together[1], right, INFINITY);
    picture_free(right);
    close_scene(&left);
}

static void other_axes_and_units(void **state) {
    scene s = open_scene(arena_shot(test_path(state)));
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    for (size_t i = 0; host_take_space(i, &desc, &s.shot); i++) {
        skirl_world_destroy(s.world);
        s.world = medley_world(&desc);
        assert_unchanged(s, ROUNDING_DB);
    }
    close_scene(&s);
}

static void far_from_the_origin(void **state) {
    scene s = open_scene(shot_on_path(test_path(state)));
    const float far_metres = 65536;
    assert_ok(s.world, skirl_world_shift_origin(s.world, (skirl_vec3){-far_metres, 0, 0}));
    s.shot.eye.x += far_metres;
    s.shot.target.x += far_metres;
    assert_unchanged(s, ROUNDING_DB);
    close_scene(&s);
}

static void a_view_pauses_at_no_size_and_resumes_at_any(void **state) {
    scene s = open_scene(arena_shot(test_path(state)));
    assert_ok(s.world, skirl_view_create(s.world, &s.shot.view, &s.shot.existing));
    test_shot other = s.shot;
    other.width = 40;
    other.height = 200;
    picture_free(host_take(s.world, &other));
    other.width = 800;
    other.height = 0;
    skirl_frame_desc paused = shot_frame(&other);
    assert_ok(s.world, skirl_view_set_frame(s.world, s.shot.existing, &paused));
    assert_ok(s.world, skirl_view_prepare(s.world, s.shot.existing));
    assert_ok(s.world, skirl_view_render(s.world, s.shot.existing, NULL));
    assert_unchanged(s, INFINITY);
    other.height = 100;
    picture_free(host_take(s.world, &other));
    assert_unchanged(s, INFINITY);
    close_scene(&s);
}

/* The view is older than the effects, too. */
static void a_view_outlives_a_lent_device_that_is_lost(void **state) {
    scene s = open_scene(arena_shot(test_path(state)));
    skirl_world_destroy(s.world);
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    desc.device = host_lend_device();
    s.world = test_world_from(&desc);
    assert_ok(s.world, skirl_view_create(s.world, &s.shot.view, &s.shot.existing));
    play_medley(s.world);
    test_ticks(s.world, MEDLEY_TICKS);
    assert_unchanged(s, INFINITY);

    skirl_device_report_lost(desc.device);
    skirl_device_release(desc.device);
    assert_int_equal(skirl_view_prepare(s.world, s.shot.existing), SKIRL_ERROR_DEVICE_LOST);
    assert_ok(s.world, skirl_world_recover(s.world, test_device()));
    assert_unchanged(s, INFINITY);
    close_scene(&s);
}

/* Over a clear background, the picture has the light and the cover that the mask is made of. */
static void assert_mask_follows(skirl_world *world, test_shot shot) {
    test_picture picture = host_take(world, &shot);
    shot.view.reactive_mask = shot.takes_mask = true;
    test_picture mask = host_take(world, &shot);
    double sum = 0;
    double error = 0;
    for (uint32_t i = 0; i < mask.width * mask.height; i++) {
        skirl_color pixel = picture.pixels[i];
        double expected = 1 - (1 - pixel.a) * expf(-4 * fmaxf(pixel.r, fmaxf(pixel.g, pixel.b)));
        sum += expected;
        error += fabs(mask.pixels[i].r - expected);
    }
    assert_true(sum > 100);
    assert_near(error / sum, 0, 0.05);
    picture_free(picture);
    picture_free(mask);
}

static void a_reactive_mask_has_cover_and_added_light(void **state) {
    test_shot shot = shot_on_path(test_path(state));
    skirl_particles_desc desc =
        cloud(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_SOFT, 0.8F, (skirl_color){0, 0.2F, 0, 1}, 200);
    skirl_world *world = world_with(&desc, ORIGIN);
    assert_mask_follows(world, shot);
    skirl_world_destroy(world);

    skirl_world_desc host = host_world_desc(SKIRL_BACKEND_CPU);
    world = medley_world(&host);
    assert_mask_follows(world, shot);
    shot.uses_render = true;
    assert_mask_follows(world, shot);
    skirl_world_destroy(world);
}

static void a_reactive_mask_is_hidden_by_depth_and_must_be_asked_for(void **state) {
    const test_block wall = {{-5, 0, 3}, {10, 10, 0.1F}, WHITE};
    test_shot shot = shot_on_path(test_path(state));
    shot.view.reactive_mask = shot.takes_mask = true;
    shot.blocks = &wall;
    shot.block_count = 1;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ADDITIVE, SKIRL_LOOK_DISC, 4, WHITE);
    skirl_world *world = world_with(&desc, ORIGIN);
    test_picture mask = host_take(world, &shot);
    assert_near(picture_at(mask, SHOT_WIDTH / 2 - 5, SHOT_HEIGHT / 2).r, 0, 0);
    assert_near(picture_at(mask, SHOT_WIDTH / 2 + 5, SHOT_HEIGHT / 2).r, 1 - exp(-4), 0.005);
    picture_free(mask);

    skirl_view view;
    skirl_view_desc plain = skirl_view_defaults();
    assert_ok(world, skirl_view_create(world, &plain, &view));
    skirl_frame_desc frame = shot_frame(&shot);
    frame.mask = (WGPUTextureView)&frame; /* It is refused before it is used. */
    assert_refused(world, skirl_view_set_frame(world, view, &frame), SKIRL_ERROR_INVALID,
                   "reactive_mask");
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_PATHS(reversed_and_infinite_depth),
        TEST_ON_PATHS(an_eight_bit_srgb_target),
        TEST_ON_PATHS(multisampling),
        TEST_ON_PATHS(sprites_follow_a_multisampled_edge),
        TEST_ON_PATHS(an_orthographic_camera),
        TEST_ON_PATHS(no_depth_at_all),
        TEST_ON_PATHS(skirls_own_passes),
        TEST_ON_PATHS(a_reactive_mask_has_cover_and_added_light),
        TEST_ON_PATHS(a_reactive_mask_is_hidden_by_depth_and_must_be_asked_for),
        TEST_ON_PATHS(two_eyes_in_one_frame),
        TEST_ON_PATHS(other_axes_and_units),
        TEST_ON_PATHS(far_from_the_origin),
        TEST_ON_PATHS(a_view_pauses_at_no_size_and_resumes_at_any),
        TEST_ON_PATHS(a_view_outlives_a_lent_device_that_is_lost),
    };
    return TEST_RUN(tests);
}
