/* However a host sets up its frame, it gets the same water. */
#include "fluid_pool.h"

/* A few pixels that lie on an edge in the bed may fall on its other side. */
#define NEARLY_DB 45.0

typedef struct scene {
    test_pool pool;
    test_picture reference;
} scene;

static scene open_scene(void) {
    skirl_fluid_desc desc = pool_desc();
    scene opened = {pool_open(&desc)};
    pool_furnish(&opened.pool);
    opened.pool.shot.eye.x = 1;
    opened.reference = pool_take(&opened.pool);
    return opened;
}

static void renew_reference(scene *s) {
    picture_free(s->reference);
    s->reference = pool_take(&s->pool);
}

static void close_scene(scene *closed) {
    picture_free(closed->reference);
    pool_close(&closed->pool);
}

#define assert_unchanged(scene, least_db)                                                          \
    assert_same_picture(pool_take(&(scene).pool), (scene).reference, least_db)

static void any_depth_any_format_and_skirls_own_passes(void **state) {
    (void)state;
    scene s = open_scene();
    s.pool.shot.uses_render = true;
    assert_unchanged(s, INFINITY);
    s.pool.shot.uses_render = false;
    s.pool.shot.lens = LENS_INFINITE;
    assert_unchanged(s, NEARLY_DB);
    s.pool.shot.view.reversed_depth = true;
    assert_unchanged(s, NEARLY_DB);
    s.pool.shot.view.color_format = WGPUTextureFormat_BGRA8UnormSrgb;
    assert_unchanged(s, NEARLY_DB);
    close_scene(&s);
}

/* Still water has no ripples, foam or caustics, so only its outline and its mirror differ. */
static void plain_water_is_bent_and_tinted_as_fine_water_is(void **state) {
    (void)state;
    scene s = open_scene();
    s.pool.shot.view.plain_liquids = true;
    test_picture plain = pool_take(&s.pool);
    s.pool.look.display = SKIRL_DISPLAY_HIDDEN;
    test_picture dry = pool_take(&s.pool);
    double gain = picture_psnr(plain, s.reference) - picture_psnr(dry, s.reference);
    print_message("%.1f dB nearer than no water\n", gain);
    assert_true(gain > 6 && isfinite(gain));
    assert_near(picture_light(plain).total / picture_light(s.reference).total, 1, 0.03);
    picture_free(dry);
    picture_free(plain);
    close_scene(&s);
}

/* All its rays are alike, so all of the top is. */
static void an_orthographic_camera(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.set_light = white_sky;
    pool.shot.gives_color = false;
    pool.shot.lens = LENS_ORTHOGRAPHIC;
    pool_aim(&pool, 30, 6);
    for (int reversed = 0; reversed < 2; reversed++) {
        pool.shot.view.reversed_depth = reversed;
        test_picture picture = pool_take(&pool);
        for (uint32_t i = 0; i < 20; i++) {
            skirl_color seen =
                picture_at(picture, SHOT_WIDTH / 2 - 10 + i, SHOT_HEIGHT / 2 - 10 + i);
            assert_near(seen.g, reflectance(0.5, 1, WATER_INDEX), 1e-3);
        }
        picture_free(picture);
    }
    pool_close(&pool);
}

static void water_follows_a_multisampled_edge(void **state) {
    (void)state;
    const test_block wall = {{-5, 0, 3}, {10, 100, 0.001F}, BLACK};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.blocks = &wall;
    pool.shot.block_count = 1;
    pool.shot.background = WHITE;
    pool.shot.gives_color = false;
    pool.look.absorption_color = BLACK;
    pool.shot.set_light = white_sky;
    pool.shot.view.sample_count = 4;
    test_picture picture = pool_take(&pool);
    double water = picture_at(picture, SHOT_WIDTH / 2 + 1, SHOT_HEIGHT / 2).g;
    assert_near(water, reflectance(sin(35 * SKL_PI / 180), 1, WATER_INDEX), 0.002);
    assert_near(picture_middle(picture).g, water / 2, 0.001);
    assert_near(picture_at(picture, SHOT_WIDTH / 2 - 1, SHOT_HEIGHT / 2).g, 0, 0);
    picture_free(picture);
    pool_close(&pool);
}

/* Blending has one alpha, so the bed shows by its dimmest channel, and the rest is a guess. */
static void without_the_hosts_colour_the_bed_still_shows(void **state) {
    (void)state;
    test_block bed = {{0, -1.5F, 0}, {100, 1, 100}, WHITE};
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.blocks = &bed;
    pool.shot.block_count = 1;
    pool.shot.set_light = white_ambient;
    skirl_color exact = pool_middle(&pool);
    pool.shot.gives_color = false;
    skirl_color guessed = pool_middle(&pool);
    assert_near(guessed.r, exact.r, 0.005);
    assert_true(guessed.r < guessed.g && guessed.g < guessed.b && guessed.b < exact.b);
    pool_close(&pool);
}

static void two_eyes_in_one_frame(void **state) {
    (void)state;
    scene left = open_scene();
    test_shot eyes[] = {left.pool.shot, left.pool.shot};
    eyes[1].eye.x += 1;
    test_picture right = host_take(left.pool.world, &eyes[1]);
    test_picture together[2];
    host_take_all(left.pool.world, eyes, 2, together);
    assert_same_picture(together[0], left.reference, INFINITY);
    assert_same_picture(together[1], right, INFINITY);
    picture_free(right);
    close_scene(&left);
}

static skirl_vec3 to_host(const test_shot *shot, skirl_vec3 v) {
    const skirl_vec3 *rows = shot->from_host;
    skirl_vec3 sum =
        skl_add_scaled(skl_add_scaled(skl_scale(rows[0], v.x), rows[1], v.y), rows[2], v.z);
    return skl_scale(sum, 1 / skl_dot(rows[0], rows[0]));
}

static void other_axes_and_units(void **state) {
    (void)state;
    scene s = open_scene();
    skirl_world_desc world = host_world_desc(SKIRL_BACKEND_CPU);
    for (size_t i = 0; host_take_space(i, &world, &s.pool.shot); i++) {
        skirl_fluid_desc desc = pool_desc();
        skirl_vec3 size = to_host(&s.pool.shot, desc.scale);
        desc.position = to_host(&s.pool.shot, desc.position);
        desc.scale = (skirl_vec3){fabsf(size.x), fabsf(size.y), fabsf(size.z)};
        pool_close(&s.pool);
        s.pool.world = test_world_from(&world);
        assert_ok(s.pool.world, skirl_fluid_create(s.pool.world, &desc, &s.pool.fluid));
        assert_unchanged(s, NEARLY_DB);
    }
    close_scene(&s);
}

static void far_from_the_origin(void **state) {
    (void)state;
    scene s = open_scene();
    s.pool.shot.block_count = 0;
    s.pool.shot.eye.x = 0;
    renew_reference(&s);
    const float far_metres = 65536;
    assert_ok(s.pool.world,
              skirl_world_shift_origin(s.pool.world, (skirl_vec3){-far_metres, 0, 0}));
    s.pool.shot.eye.x += far_metres;
    s.pool.shot.target.x += far_metres;
    assert_unchanged(s, ROUNDING_DB);
    close_scene(&s);
}

/* The view is older than the fluid, too. */
static void a_view_outlives_a_new_size_and_a_lost_device(void **state) {
    (void)state;
    scene s = open_scene();
    pool_close(&s.pool);
    skirl_world_desc world = host_world_desc(SKIRL_BACKEND_CPU);
    world.device = host_lend_device();
    s.pool.world = test_world_from(&world);
    assert_ok(s.pool.world,
              skirl_view_create(s.pool.world, &s.pool.shot.view, &s.pool.shot.existing));
    skirl_fluid_desc desc = pool_desc();
    assert_ok(s.pool.world, skirl_fluid_create(s.pool.world, &desc, &s.pool.fluid));
    test_shot other = s.pool.shot;
    other.width = 70;
    other.height = 200;
    picture_free(host_take(s.pool.world, &other));
    assert_unchanged(s, INFINITY);

    skirl_device_report_lost(world.device);
    skirl_device_release(world.device);
    assert_ok(s.pool.world, skirl_world_recover(s.pool.world, test_device()));
    assert_unchanged(s, INFINITY);
    close_scene(&s);
}

static void water_is_in_the_reactive_mask_of_a_multisampled_host(void **state) {
    (void)state;
    skirl_fluid_desc desc = pool_desc();
    test_pool pool = pool_open(&desc);
    pool.shot.view.sample_count = 4;
    pool.shot.view.reactive_mask = pool.shot.takes_mask = true;
    test_picture mask = pool_take(&pool);
    assert_near(picture_middle(mask).r, 1, 0.005);
    assert_near(picture_at(mask, 0, 0).r, 0, 0);
    picture_free(mask);
    pool_close(&pool);
}

int test_hosts(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_depth_any_format_and_skirls_own_passes),
        cmocka_unit_test(plain_water_is_bent_and_tinted_as_fine_water_is),
        cmocka_unit_test(an_orthographic_camera),
        cmocka_unit_test(water_follows_a_multisampled_edge),
        cmocka_unit_test(water_is_in_the_reactive_mask_of_a_multisampled_host),
        cmocka_unit_test(without_the_hosts_colour_the_bed_still_shows),
        cmocka_unit_test(two_eyes_in_one_frame),
        cmocka_unit_test(other_axes_and_units),
        cmocka_unit_test(far_from_the_origin),
        cmocka_unit_test(a_view_outlives_a_new_size_and_a_lost_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
