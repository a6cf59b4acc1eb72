/* The faster paths, against hardware raster at full resolution. */
#include "scenes.h"

/* Each blend into half floats rounds, and lavapipe's rounds down: 270 layers lose 4% of their
 * light. Comparisons are made in 32-bit floats, so that they measure the paths and not that. */
static skirl_device *exact_device;

static skirl_world_desc exact_world_desc(void) {
    if (!exact_device) {
        exact_device = host_open_exact_device();
    }
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    desc.device = exact_device;
    return desc;
}

static skirl_world *exact_world(void) {
    skirl_world_desc desc = exact_world_desc();
    return test_world_from(&desc);
}

static test_shot made_exact(test_shot shot) {
    shot.device = exact_device;
    shot.view.color_format = WGPUTextureFormat_RGBA32Float;
    return shot;
}

static test_picture full_raster(skirl_world *world, test_shot shot) {
    shot.view.path = SKIRL_PATH_RASTER;
    shot.view.reduce_soft_sprites = false;
    return host_take(world, &shot);
}

/* Gives the PSNR between the raster path with and without reduction, and destroys the world. */
static double check_every_path(skirl_world *world, test_shot shot) {
    test_picture reference = full_raster(world, shot);
    test_light light = picture_light(reference);
    assert_true(light.peak > 0.3 && light.total < 0.5 * shot.width * shot.height);

    shot.view.path = SKIRL_PATH_TILES;
    shot.view.reduce_soft_sprites = false;
    assert_same_picture(host_take(world, &shot), reference, ROUNDING_DB);
    shot.view.reduce_soft_sprites = true;
    assert_same_picture(host_take(world, &shot), reference, FAST_PATH_DB);
    picture_free(reference);

    /* This path blends its haze in half floats, so its reference is rounded likewise. */
    shot.view.path = SKIRL_PATH_RASTER;
    shot.view.color_format = WGPUTextureFormat_RGBA16Float;
    reference = full_raster(world, shot);
    test_picture reduced = host_take(world, &shot);
    double psnr = picture_psnr(reduced, reference);
    assert_same_picture(reduced, reference, FAST_PATH_DB);
    picture_free(reference);
    skirl_world_destroy(world);
    return psnr;
}

static test_shot sized_arena_shot(void) {
    test_shot shot = made_exact(arena_shot(SKIRL_PATH_AUTO));
    shot.width = test_is_long() ? 1920 : 320;
    shot.height = test_is_long() ? 1080 : 180;
    return shot;
}

static void rain_and_fog_are_the_same_on_every_path(void **state) {
    (void)state;
    skirl_world *world = exact_world();
    play_named(world, "rain", ORIGIN);
    play_named(world, "fog", ORIGIN);
    test_ticks(world, 60);
    assert_true(isfinite(check_every_path(world, sized_arena_shot())));
}

static void a_medley_is_the_same_on_every_path(void **state) {
    (void)state;
    skirl_world_desc desc = exact_world_desc();
    check_every_path(medley_world(&desc), sized_arena_shot());
}

static void near_smoke_is_reduced_and_keeps_its_order(void **state) {
    (void)state;
    const skirl_color colors[] = {{0.9F, 0.1F, 0.1F, 0.3F}, {0.1F, 0.9F, 0.1F, 0.3F}};
    skirl_particles_desc dots = cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 0.5F, WHITE, 100);
    skirl_world *world = exact_world();
    test_start(world, &dots, (skirl_vec3){0, 3, -1});
    for (int i = 0; i < 2; i++) {
        skirl_particles_desc smoke = cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_SOFT, 6, colors[i], 20);
        test_start(world, &smoke, (skirl_vec3){0, 3, 4});
    }
    test_ticks(world, 1);
    assert_true(isfinite(check_every_path(world, sized_arena_shot())));
}

static void many_small_sorted_sprites_are_the_same_on_every_path(void **state) {
    (void)state;
    const skirl_color colors[] = {{0.9F, 0.1F, 0.1F, 0.7F}, {0.1F, 0.7F, 0.9F, 0.7F}};
    skirl_world *world = exact_world();
    for (int i = 0; i < 2; i++) {
        uint32_t count = test_is_long() ? 500000 : 15000;
        float size = test_is_long() ? 0.05F : 0.3F;
        skirl_particles_desc desc =
            cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_SOFT, size, colors[i], count);
        test_start(world, &desc, (skirl_vec3){0, 3, 0});
    }
    test_ticks(world, 1);
    check_every_path(world, sized_arena_shot());
}

/* These need about 20 entries each, where the list has room for 14. The nearest are faint, so
 * that the loss of the farthest would show. */
static void sprites_that_overflow_the_tile_list_are_still_drawn_in_order(void **state) {
    (void)state;
    const skirl_color faint = {0.1F, 0.1F, 0.9F, 0.001F};
    const skirl_color colors[] = {{0.9F, 0.1F, 0.1F, 0.5F}, {0.1F, 0.9F, 0.1F, 0.5F}};
    skirl_particles_desc near = cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 16, faint, 1200);
    near.shape.size.z = 1;
    near.start_size.min = 14;
    skirl_world *world = exact_world();
    test_start(world, &near, (skirl_vec3){0, 0, -5});
    for (int i = 0; i < 2; i++) {
        skirl_particles_desc far = cloud(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 5, colors[i], 20);
        test_start(world, &far, (skirl_vec3){0, 0, -10});
    }
    test_ticks(world, 1);
    test_shot shot = made_exact(shot_on_path(SKIRL_PATH_TILES));
    test_picture reference = full_raster(world, shot);
    assert_true(picture_light(reference).peak > 0.2);
    assert_ok(world, skirl_view_create(world, &shot.view, &shot.existing));
    assert_same_picture(host_take(world, &shot), reference, ROUNDING_DB);
    picture_free(host_take(world, &shot)); /* This frame takes in the count of the first. */
    assert_int_equal(test_stats(world).tile_overflows, 1);
    picture_free(reference);
    skirl_world_destroy(world);
}

static void the_same_frame_gives_the_same_bits(void **state) {
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    skirl_world *world = medley_world(&desc);
    test_shot shot = arena_shot(test_path(state));
    test_picture first = host_take(world, &shot);
    assert_same_picture(host_take(world, &shot), first, INFINITY);
    picture_free(first);
    skirl_world_destroy(world);
}

static void both_back_ends_give_the_same_picture(void **state) {
    test_shot shot = arena_shot(test_path(state));
    test_picture pictures[2];
    for (int i = 0; i < 2; i++) {
        skirl_world_desc desc = host_world_desc(test_backends[i]);
        skirl_world *world = medley_world(&desc);
        pictures[i] = host_take(world, &shot);
        skirl_world_destroy(world);
    }
    assert_same_picture(pictures[1], pictures[0], ROUNDING_DB);
    picture_free(pictures[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rain_and_fog_are_the_same_on_every_path),
        cmocka_unit_test(a_medley_is_the_same_on_every_path),
        cmocka_unit_test(near_smoke_is_reduced_and_keeps_its_order),
        cmocka_unit_test(many_small_sorted_sprites_are_the_same_on_every_path),
        cmocka_unit_test(sprites_that_overflow_the_tile_list_are_still_drawn_in_order),
        TEST_ON_PATHS(the_same_frame_gives_the_same_bits),
        TEST_ON_PATHS(both_back_ends_give_the_same_picture),
    };
    int status = TEST_RUN(tests);
    skirl_device_release(exact_device);
    return status;
}
