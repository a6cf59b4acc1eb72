/* The public calls on views. */
#include "draw/view.h"

#include "base/alloc.h"
#include "base/error.h"
#include "draw/camera.h"
#include "draw/lists/sight.h"
#include "draw/veil.h"

#define MOST_PIXELS_A_SIDE 16384U
#define MSAA_SAMPLES 4U

static const WGPUTextureFormat depth_formats[] = {
    WGPUTextureFormat_Undefined,    WGPUTextureFormat_Depth16Unorm,
    WGPUTextureFormat_Depth24Plus,  WGPUTextureFormat_Depth24PlusStencil8,
    WGPUTextureFormat_Depth32Float, WGPUTextureFormat_Depth32FloatStencil8,
};

static const WGPUTextureFormat color_formats[] = {
    WGPUTextureFormat_RGBA16Float,    WGPUTextureFormat_RGBA32Float,
    WGPUTextureFormat_RG11B10Ufloat,  WGPUTextureFormat_RGB10A2Unorm,
    WGPUTextureFormat_RGBA8Unorm,     WGPUTextureFormat_BGRA8Unorm,
    WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8UnormSrgb,
};

void skirl_view_init(skirl_view_desc *desc, size_t size) {
    skirl_view_desc defaults = {
        .color_format = WGPUTextureFormat_RGBA16Float,
        .depth_format = WGPUTextureFormat_Depth32Float,
        .sample_count = 1,
        .reduce_soft_sprites = true,
    };
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

void skirl_frame_init(skirl_frame_desc *desc, size_t size) {
    skirl_frame_desc defaults = {
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .sun_color = SKL_DEFAULT_SUN,
        .ambient_color = SKL_DEFAULT_AMBIENT,
        .value_per_nit = SKIRL_VALUE_PER_NIT,
    };
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static bool is_among(WGPUTextureFormat format, const WGPUTextureFormat *formats, size_t count) {
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found = found || formats[i] == format;
    }
    return found;
}

static skirl_result check_desc(skirl_error *error, const skirl_view_desc *desc) {
    if (!is_among(desc->color_format, color_formats, SKL_COUNT(color_formats))) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "color_format is %u; it must be a float or unorm format with red, green "
                        "and blue, such as RGBA16Float",
                        (unsigned)desc->color_format);
    }
    if (!is_among(desc->depth_format, depth_formats, SKL_COUNT(depth_formats))) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "depth_format is %u; it must be a depth format, or Undefined",
                        (unsigned)desc->depth_format);
    }
    if (desc->sample_count != 1 && desc->sample_count != MSAA_SAMPLES) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID, "sample_count is %u; it must be 1 or %u",
                        desc->sample_count, MSAA_SAMPLES);
    }
    return skl_check_range(error, "path", desc->path, SKIRL_PATH_AUTO, SKIRL_PATH_TILES);
}

static skirl_result find_view(skirl_world *world, skirl_view handle, skl_view **view) {
    SKL_ENTER(world);
    skl_drawing *drawing = world->drawing.state;
    *view = drawing ? skl_handles_find(&drawing->views, handle.id) : NULL;
    return *view ? SKIRL_OK
                 : SKL_FAIL(&world->error, SKIRL_ERROR_STALE_HANDLE, "there is no such view");
}

static skirl_result find_view_on_device(skirl_world *world, skirl_view handle, skl_view **view) {
    SKL_TRY(find_view(world, handle, view));
    SKL_TRY(skl_drawing_need_device(world, "a view"));
    return skl_drawing_attach(world);
}

static skirl_result create_view(skirl_world *world, const skirl_view_desc *desc, bool is_hosted,
                                skirl_view *view) {
    SKL_ENTER(world);
    SKL_TRY(SKL_REQUIRE(&world->error, view));
    skirl_view_desc full = skirl_view_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_view", desc, &full));
    SKL_TRY(check_desc(&world->error, &full));
    SKL_TRY(skl_drawing_need_device(world, "a view"));
    SKL_TRY(skl_drawing_attach(world));
    skl_drawing *drawing = world->drawing.state;
    skirl_view handle = {0};
    skl_view *made = skl_handles_add(&drawing->views, &handle.id);
    if (!made) {
        return SKL_OUT_OF_MEMORY(&world->error, "a view");
    }
    made->desc = full;
    made->is_hosted = is_hosted;
    skirl_result result = skl_view_adopt_device(world, made);
    if (result != SKIRL_OK) {
        skirl_view_destroy(world, handle);
        return result;
    }
    *view = handle;
    return SKIRL_OK;
}

skirl_result skirl_view_create(skirl_world *world, const skirl_view_desc *desc, skirl_view *view) {
    return create_view(world, desc, false, view);
}

skirl_result skl_view_create_hosted(skirl_world *world, const skirl_view_desc *desc,
                                    skirl_view *view) {
    return create_view(world, desc, true, view);
}

skirl_result skirl_view_destroy(skirl_world *world, skirl_view view) {
    skl_view *found = NULL;
    SKL_TRY(find_view(world, view, &found));
    skl_drawing *drawing = world->drawing.state;
    skl_view_release_device(found);
    skl_handles_remove(&drawing->views, skl_handle_slot(view.id));
    return SKIRL_OK;
}

static skirl_result check_target(skirl_world *world, const skl_view *view,
                                 const skirl_frame_desc *frame) {
    uint32_t most =
        skl_min_u32(MOST_PIXELS_A_SIDE, skl_gpu_limits(world->gpu)->maxTextureDimension2D);
    SKL_TRY(skl_check_range(&world->error, "width", frame->width, 0, most));
    SKL_TRY(skl_check_range(&world->error, "height", frame->height, 0, most));
    SKL_TRY(skl_check_range(&world->error, "value_per_nit", frame->value_per_nit, 0, 1.0e6));
    if (frame->depth && !view->desc.depth_format) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_INVALID,
                        "depth must be NULL, because the view's depth_format is Undefined");
    }
    if (frame->mask && !view->desc.reactive_mask) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_INVALID,
                        "mask must be NULL, because the view was made without reactive_mask");
    }
    return SKIRL_OK;
}

/* A host's projection is often not finite at a size of 0, so a paused frame's is not looked at. */
static skirl_result take_camera(skirl_world *world, skl_view *view, const skirl_frame_desc *frame) {
    const skl_drawing *drawing = world->drawing.state;
    skl_camera camera = {0};
    skl_point eye = {0};
    static const skl_space own_space = {.up_axis = SKIRL_UP_Y, .units_per_metre = 1};
    const skl_space *space = view->is_hosted ? &own_space : &world->space;
    SKL_TRY(skl_camera_from_frame(space, frame, view->desc.reversed_depth, &camera, &eye,
                                  &world->error));
    skl_view_needs needs = drawing->pool_needs;
    needs.width = frame->width;
    needs.height = frame->height;
    SKL_TRY(skl_view_fit(world->gpu, view, needs));
    skl_view_measure(frame->width, frame->height, &view->params);
    view->params.camera = camera;
    view->eye = eye;
    return SKIRL_OK;
}

skirl_result skirl_view_set_frame(skirl_world *world, skirl_view view,
                                  const skirl_frame_desc *frame) {
    skl_view *found = NULL;
    SKL_TRY(find_view_on_device(world, view, &found));
    skirl_frame_desc full = skirl_frame_defaults();
    SKL_TRY(skl_take_desc(&world->error, "skirl_frame", frame, &full));
    SKL_TRY(check_target(world, found, &full));
    bool pauses = full.width == 0 || full.height == 0;
    if (!pauses) {
        SKL_TRY(take_camera(world, found, &full));
    }
    skl_view_hold_texture(found, SKL_HOST_DEPTH, pauses ? NULL : full.depth);
    skl_view_hold_texture(found, SKL_HOST_COLOR, pauses ? NULL : full.color);
    skl_view_hold_texture(found, SKL_HOST_MASK, pauses ? NULL : full.mask);
    found->state = pauses ? SKL_VIEW_PAUSED : SKL_VIEW_AIMED;
    found->prepared_stamp = 0;
    found->opaque_stamp = 0;
    found->lighting.stamp = 0;
    found->lighting.value_per_nit = full.value_per_nit;
    return SKIRL_OK;
}

static skirl_result find_framed_view(skirl_world *world, skirl_view handle, skl_view **view) {
    SKL_TRY(find_view_on_device(world, handle, view));
    if ((*view)->state == SKL_VIEW_WITHOUT_FRAME) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "the view has no camera; call skirl_view_set_frame first");
    }
    return SKIRL_OK;
}

/* What is drawn into a host's pass reads uploads, which last only as long as the host's frame. */
static skirl_result check_hosts_pass(skirl_world *world, WGPURenderPassEncoder pass) {
    SKL_TRY(SKL_REQUIRE(&world->error, pass));
    if (!skl_gpu_in_frame(world->gpu)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "drawing into a pass needs skirl_world_begin_frame first");
    }
    return SKIRL_OK;
}

skirl_result skirl_view_light(skirl_world *world, skirl_view view) {
    skl_view *found = NULL;
    SKL_TRY(find_framed_view(world, view, &found));
    if (found->state == SKL_VIEW_PAUSED) {
        return SKIRL_OK;
    }
    SKL_TRY(skl_view_fit_pools(world, found));
    SKL_TRY(skl_gpu_open(world->gpu));
    skl_view_record_light(world, found);
    skirl_result result = skl_gpu_close(world->gpu);
    if (result != SKIRL_OK) {
        found->lighting.stamp = 0;
    }
    return result;
}

skirl_result skirl_view_draw_opaque(skirl_world *world, skirl_view view,
                                    WGPURenderPassEncoder pass) {
    skl_view *found = NULL;
    SKL_TRY(find_framed_view(world, view, &found));
    if (found->state == SKL_VIEW_PAUSED) {
        return SKIRL_OK;
    }
    SKL_TRY(check_hosts_pass(world, pass));
    SKL_TRY(skl_gpu_open(world->gpu));
    skl_view_record_opaque(world, found, pass);
    return skl_gpu_close(world->gpu);
}

skirl_result skirl_view_prepare(skirl_world *world, skirl_view view) {
    skl_view *found = NULL;
    SKL_TRY(find_framed_view(world, view, &found));
    if (found->state == SKL_VIEW_PAUSED) {
        return SKIRL_OK;
    }
    SKL_TRY(skl_view_fit_pools(world, found));
    SKL_TRY(skl_gpu_open(world->gpu));
    skl_view_record_prepare(world, found);
    skirl_result result = skl_gpu_close(world->gpu);
    if (result != SKIRL_OK) {
        found->prepared_stamp = 0;
        found->lighting.stamp = 0;
    }
    return result;
}

skirl_result skirl_view_draw(skirl_world *world, skirl_view view, WGPURenderPassEncoder pass) {
    skl_view *found = NULL;
    SKL_TRY(find_framed_view(world, view, &found));
    if (found->state == SKL_VIEW_PAUSED) {
        return SKIRL_OK;
    }
    SKL_TRY(check_hosts_pass(world, pass));
    if (found->prepared_stamp != skl_frame_stamp(world->gpu)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "skirl_view_draw needs skirl_view_prepare first, in the same frame, after "
                        "skirl_view_set_frame");
    }
    SKL_TRY(skl_gpu_open(world->gpu));
    skl_view_record_draw(world, found, pass, SKL_HOSTS_PASS);
    return skl_gpu_close(world->gpu);
}

skirl_result skirl_view_render(skirl_world *world, skirl_view view, WGPUTextureView color) {
    skl_view *found = NULL;
    SKL_TRY(find_framed_view(world, view, &found));
    if (found->state == SKL_VIEW_PAUSED) {
        return SKIRL_OK;
    }
    SKL_TRY(SKL_REQUIRE(&world->error, color));
    SKL_TRY(skl_view_fit_pools(world, found));
    SKL_TRY(skl_gpu_open(world->gpu));
    skl_view_record_render(world, found, color);
    return skl_gpu_close(world->gpu);
}
