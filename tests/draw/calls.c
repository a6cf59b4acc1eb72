/* Calls on views that are wrong, and what a frame may cost. */
#include "base/alloc.h"
#include "scenes.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static skirl_view make_view(skirl_world *world, skirl_draw_path path) {
    skirl_view view = {0};
    skirl_view_desc desc = shot_on_path(path).view;
    assert_ok(world, skirl_view_create(world, &desc, &view));
    return view;
}

static void a_bad_desc_is_refused_by_name(void **state) {
    (void)state;
    skirl_world *world = host_world();
    skirl_view_desc descs[4];
    for (size_t i = 0; i < SKL_COUNT(descs); i++) {
        descs[i] = skirl_view_defaults();
    }
    descs[0].color_format = WGPUTextureFormat_R32Uint;
    descs[1].depth_format = WGPUTextureFormat_RGBA8Unorm;
    descs[2].sample_count = 2;
    descs[3].path = SKIRL_PATH_TILES + 1;
    const char *words[] = {"color_format", "depth_format", "sample_count is 2", "path"};
    skirl_view view = {0};
    for (size_t i = 0; i < SKL_COUNT(descs); i++) {
        assert_refused(world, skirl_view_create(world, &descs[i], &view), SKIRL_ERROR_INVALID,
                       words[i]);
    }
    assert_int_equal(view.id, 0);
    skirl_world_destroy(world);

    world = test_world(SKIRL_BACKEND_CPU);
    descs[0] = skirl_view_defaults();
    assert_refused(world, skirl_view_create(world, descs, &view), SKIRL_ERROR_NO_DEVICE, "draws");
    skirl_world_destroy(world);
}

static void a_bad_frame_is_refused_by_name(void **state) {
    (void)state;
    skirl_world *world = host_world();
    skirl_view view = make_view(world, SKIRL_PATH_RASTER);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    skirl_frame_desc frames[6];
    for (size_t i = 0; i < SKL_COUNT(frames); i++) {
        shot.view.reversed_depth = i == 5;
        frames[i] = shot_frame(&shot);
    }
    frames[0].width = 100000;
    frames[1].view[12] = NAN;
    memset(frames[2].projection, 0, sizeof frames[2].projection);
    frames[3].to_sun.x = INFINITY;
    frames[4].ambient_color.g = -1;
    const char *words[] = {"width",  "view must",     "projection must",
                           "to_sun", "ambient_color", "reversed_depth is false"};
    for (size_t i = 0; i < SKL_COUNT(frames); i++) {
        assert_refused(world, skirl_view_set_frame(world, view, &frames[i]), SKIRL_ERROR_INVALID,
                       words[i]);
    }
    assert_refused(world, skirl_view_prepare(world, view), SKIRL_ERROR_ORDER,
                   "skirl_view_set_frame");
    assert_ok(world, skirl_view_destroy(world, view));
    assert_refused(world, skirl_view_prepare(world, view), SKIRL_ERROR_STALE_HANDLE, "view");
    skirl_world_destroy(world);
}

static void drawing_out_of_order_is_refused(void **state) {
    (void)state;
    skirl_world *world = host_world();
    skirl_view view = make_view(world, SKIRL_PATH_RASTER);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    skirl_frame_desc frame = shot_frame(&shot);
    assert_ok(world, skirl_view_set_frame(world, view, &frame));
    assert_ok(world, skirl_view_prepare(world, view));

    WGPUDevice device = skirl_device_webgpu(test_device());
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    WGPURenderPassDescriptor nothing = {0};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &nothing);
    assert_refused(world, skirl_view_draw(world, view, pass), SKIRL_ERROR_ORDER, "begin_frame");
    assert_ok(world, skirl_world_begin_frame(world, encoder));
    assert_refused(world, skirl_view_draw(world, view, pass), SKIRL_ERROR_ORDER, "prepare");
    assert_refused(world, skirl_view_draw(world, view, NULL), SKIRL_ERROR_INVALID, "pass");
    assert_ok(world, skirl_world_submitted(world));
    wgpuRenderPassEncoderRelease(pass);
    wgpuCommandEncoderRelease(encoder);
    skirl_world_destroy(world);
}

static void rendering_outside_a_frame_submits_and_refuses_a_wrong_target(void **state) {
    (void)state;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 2, WHITE);
    skirl_world *world = world_with(&desc, ORIGIN);
    skirl_view view = make_view(world, SKIRL_PATH_RASTER);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    skirl_frame_desc frame = shot_frame(&shot);
    assert_ok(world, skirl_view_set_frame(world, view, &frame));
    const WGPUTextureFormat formats[] = {WGPUTextureFormat_RGBA8Unorm, shot.view.color_format};
    const skirl_result results[] = {SKIRL_ERROR_DEVICE, SKIRL_OK};
    for (size_t i = 0; i < SKL_COUNT(formats); i++) {
        skl_texture_desc target = {"target", shot.width, shot.height, formats[i],
                                   WGPUTextureUsage_RenderAttachment};
        skl_texture texture = {0};
        assert_ok(world, skl_gpu_texture(world->gpu, &target, &texture));
        assert_int_equal(skirl_view_render(world, view, texture.view), results[i]);
        skl_texture_release(&texture);
    }
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    assert_int_equal(stats.draw_calls, 1);
    skirl_world_destroy(world);
}

static void a_pool_too_large_to_draw_is_refused_and_drawing_goes_on(void **state) {
    (void)state;
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_DISC, 2, WHITE);
    skirl_world *world = world_with(&desc, ORIGIN);
    test_shot shot = shot_on_path(SKIRL_PATH_RASTER);
    shot.existing = make_view(world, SKIRL_PATH_RASTER);
    desc.max_particles = 1500000;
    desc.ribbon.enabled = true;
    skirl_effect effect = {0};
    assert_refused(world, skirl_particles_create(world, &desc, &effect), SKIRL_ERROR_LIMIT,
                   "a view's sprites");
    test_picture picture = host_take(world, &shot);
    assert_near(picture_middle(picture).g, 1, 0);
    picture_free(picture);
    skirl_world_destroy(world);
}

static void a_small_view_reduces_nothing(void **state) {
    (void)state;
    skirl_world *world = host_world();
    play_named(world, "fog", ORIGIN);
    test_ticks(world, 1);
    test_shot shot = arena_shot(SKIRL_PATH_RASTER);
    shot.view.reduce_soft_sprites = false;
    test_picture full = host_take(world, &shot);
    shot.view.reduce_soft_sprites = true;
    shot.keeps_tuning = true;
    assert_same_picture(host_take(world, &shot), full, INFINITY);
    picture_free(full);
    skirl_world_destroy(world);
}

static void make_a_large_pool(skirl_world *world) {
    skirl_particles_desc desc = test_burst(200000);
    test_start(world, &desc, ORIGIN);
}

/* No tick comes between the new pool and the drawing, as in a paused game or at 144 Hz. */
static void pools_may_grow_at_any_point_of_a_frame(void **state) {
    skirl_world_desc desc = host_world_desc(test_backend(state));
    skirl_world *world = medley_world(&desc);
    test_shot shot = arena_shot(SKIRL_PATH_RASTER);
    shot.existing = make_view(world, SKIRL_PATH_RASTER);
    test_picture first = host_take(world, &shot);
    make_a_large_pool(world);
    assert_same_picture(host_take(world, &shot), first, INFINITY);
    shot.before_draw = make_a_large_pool;
    assert_same_picture(host_take(world, &shot), first, INFINITY);
    shot.before_draw = NULL;
    assert_same_picture(host_take(world, &shot), first, INFINITY);
    picture_free(first);
    skirl_world_destroy(world);
}

static void a_frame_allocates_nothing_and_batches_its_effects(void **state) {
    test_ledger counts = {0};
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    desc.allocator = test_counting_allocator(&counts);
    skirl_world *world = test_world_from(&desc);
    test_shot shot = arena_shot(test_path(state));
    shot.existing = make_view(world, shot.view.path);
    skirl_stats stats[2] = {{.size = sizeof *stats}, {.size = sizeof *stats}};
    for (int round = 0; round < 2; round++) {
        play_medley(world);
        test_ticks(world, 1);
        counts.allocations = 0;
        picture_free(host_take(world, &shot));
        assert_int_equal(counts.allocations, 0);
        skirl_world_get_stats(world, &stats[round]);
    }
    assert_int_equal(stats[1].dispatches, stats[0].dispatches);
    assert_int_equal(stats[1].draw_calls, stats[0].draw_calls);
    assert_in_range(stats[1].draw_calls, 1, 4);
    skirl_world_destroy(world);
}

static void a_world_with_no_particles_records_nothing(void **state) {
    skirl_particles_desc desc = still_particle(SKIRL_BLEND_ALPHA, SKIRL_LOOK_SOFT, 1, WHITE);
    desc.max_particles = 100000;
    desc.lifetime = (skirl_range){0.05F, 0.05F};
    skirl_world *world = world_with(&desc, ORIGIN);
    test_ticks(world, 10);
    test_shot shot = shot_on_path(test_path(state));
    picture_free(host_take(world, &shot));
    skirl_stats stats = {.size = sizeof stats};
    skirl_world_get_stats(world, &stats);
    assert_int_equal(stats.dispatches + stats.draw_calls, 0);
    skirl_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_desc_is_refused_by_name),
        cmocka_unit_test(a_bad_frame_is_refused_by_name),
        cmocka_unit_test(drawing_out_of_order_is_refused),
        cmocka_unit_test(rendering_outside_a_frame_submits_and_refuses_a_wrong_target),
        cmocka_unit_test(a_pool_too_large_to_draw_is_refused_and_drawing_goes_on),
        cmocka_unit_test(a_small_view_reduces_nothing),
        TEST_ON_BOTH(pools_may_grow_at_any_point_of_a_frame),
        TEST_ON_PATHS(a_frame_allocates_nothing_and_batches_its_effects),
        TEST_ON_PATHS(a_world_with_no_particles_records_nothing),
    };
    return TEST_RUN(tests);
}
