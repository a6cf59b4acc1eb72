#include "host.h"

#include "base/alloc.h"
#include "draw/view.h"
#include "gpu/device.h"
#include "gpu/requests.h"

#include "host_blocks.wgsl.h"
#include "host_read.wgsl.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>
#include <wgpu.h>

#define LENS_RADIANS ((float)(50 * SKL_PI / 180))
#define FAR_METRES 500.0F
#define CUBE_STRIP_VERTICES 14U
#define READ_GROUP_PIXELS 8U
#define MOST_SHOTS 2U

skirl_draw_path test_paths[2] = {SKIRL_PATH_RASTER, SKIRL_PATH_TILES};

skirl_draw_path test_path(void **state) {
    return *(const skirl_draw_path *)*state;
}

skirl_world_desc host_world_desc(skirl_backend backend) {
    skirl_world_desc desc = test_world_desc(backend);
    desc.device = test_device();
    desc.draws = true;
    return desc;
}

skirl_world *host_world(void) {
    skirl_world_desc desc = host_world_desc(SKIRL_BACKEND_CPU);
    return test_world_from(&desc);
}

bool host_take_space(size_t index, skirl_world_desc *desc, test_shot *shot) {
    static const struct {
        skirl_up_axis up_axis;
        bool left_handed;
        float units_per_metre;
        skirl_vec3 from_host[3];
    } hosts[] = {
        {SKIRL_UP_Z, false, 1, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        {SKIRL_UP_Y, true, 1, {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}}},
        {SKIRL_UP_Z, true, 100, {{0.01F, 0, 0}, {0, 0, 0.01F}, {0, 0.01F, 0}}},
    };
    if (index >= SKL_COUNT(hosts)) {
        return false;
    }
    desc->up_axis = hosts[index].up_axis;
    desc->left_handed = hosts[index].left_handed;
    desc->units_per_metre = hosts[index].units_per_metre;
    memcpy(shot->from_host, hosts[index].from_host, sizeof shot->from_host);
    return true;
}

static skirl_lend_desc lend_desc_with_adapter(void) {
    skirl_lend_desc desc = skirl_lend_defaults();
    desc.instance = test_device()->instance;
    desc.adapter = test_request_adapter(desc.instance);
    return desc;
}

static skirl_device *lend(const skirl_lend_desc *desc) {
    skirl_device *device = NULL;
    assert_ok(NULL, skirl_device_lend(desc, &device, NULL));
    wgpuAdapterRelease(desc->adapter);
    return device;
}

skirl_device *host_lend_device(void) {
    skirl_lend_desc desc = lend_desc_with_adapter();
    desc.device = skirl_device_webgpu(test_device());
    return lend(&desc);
}

skirl_device *host_open_exact_device(void) {
    skirl_lend_desc desc = lend_desc_with_adapter();
    desc.may_submit = true;
    WGPUFeatureName feature =
        (WGPUFeatureName)WGPUNativeFeature_TextureAdapterSpecificFormatFeatures;
    WGPUDeviceDescriptor request = {.requiredFeatureCount = 1, .requiredFeatures = &feature};
    desc.device = test_request_device(desc.adapter, &request);
    skirl_device *device = lend(&desc);
    wgpuDeviceRelease(desc.device);
    return device;
}

test_shot shot_on_path(skirl_draw_path path) {
    test_shot shot = {
        .view = skirl_view_defaults(),
        .width = SHOT_WIDTH,
        .height = SHOT_HEIGHT,
        .eye = {0, 0, SHOT_METRES},
        .from_host = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    };
    shot.view.path = path;
    return shot;
}

double shot_pixels_per_metre(const test_shot *shot) {
    float distance = skl_length(skl_sub(shot->target, shot->eye));
    return shot->height / (2 * distance * tanf(LENS_RADIANS / 2));
}

skirl_vec3 shot_sight(const test_shot *shot, uint32_t x, uint32_t y) {
    const skirl_vec3 none = {0};
    skirl_vec3 forward = skl_normalize(skl_sub(shot->target, shot->eye), none);
    skirl_vec3 right = skl_normalize(skl_cross(forward, (skirl_vec3){0, 1, 0}), none);
    float step = 2 * tanf(LENS_RADIANS / 2) / (float)shot->height;
    float across = step * ((float)x + 0.5F - 0.5F * (float)shot->width);
    float down = step * ((float)y + 0.5F - 0.5F * (float)shot->height);
    skirl_vec3 level = skl_add_scaled(forward, right, across);
    return skl_normalize(skl_add_scaled(level, skl_cross(forward, right), down), none);
}

static void make_projection(const test_shot *shot, mat4 projection) {
    float aspect = (float)shot->width / (float)shot->height;
    if (shot->lens == LENS_ORTHOGRAPHIC) {
        float top = (float)(0.5 * shot->height / shot_pixels_per_metre(shot));
        glm_ortho(-top * aspect, top * aspect, -top, top, SHOT_NEAR_METRES, FAR_METRES, projection);
    } else {
        glm_perspective(LENS_RADIANS, aspect, SHOT_NEAR_METRES, FAR_METRES, projection);
    }
    if (shot->lens == LENS_INFINITE) {
        projection[2][2] = -1;
        projection[3][2] = -SHOT_NEAR_METRES;
    }
    for (int column = 0; shot->view.reversed_depth && column < 4; column++) {
        projection[column][2] = projection[column][3] - projection[column][2];
    }
}

static void make_view(const test_shot *shot, mat4 view) {
    vec3 eye = {shot->eye.x, shot->eye.y, shot->eye.z};
    vec3 target = {shot->target.x, shot->target.y, shot->target.z};
    glm_lookat(eye, target, GLM_YUP, view);
}

/* A host's view space is in its own units, and looks along +z if it is left-handed. */
skirl_frame_desc shot_frame(const test_shot *shot) {
    const skirl_vec3 *rows = shot->from_host;
    mat4 from_host = {{rows[0].x, rows[1].x, rows[2].x, 0},
                      {rows[0].y, rows[1].y, rows[2].y, 0},
                      {rows[0].z, rows[1].z, rows[2].z, 0},
                      {0, 0, 0, 1}};
    float unit = skl_length(rows[0]);
    float along = glm_mat4_det(from_host) < 0 ? -unit : unit;
    mat4 to_metres;
    mat4 to_units;
    glm_scale_make(to_metres, (vec3){unit, unit, along});
    glm_mat4_inv(to_metres, to_units);
    mat4 view;
    mat4 projection;
    make_view(shot, view);
    make_projection(shot, projection);
    glm_mat4_mulN((mat4 *[]){&to_units, &view, &from_host}, 3, view);
    glm_mat4_mul(projection, to_metres, projection);
    glm_mat4_scale(projection, 1 / unit);

    skirl_frame_desc frame = skirl_frame_defaults();
    memcpy(frame.view, view, sizeof view);
    memcpy(frame.projection, projection, sizeof projection);
    frame.width = shot->width;
    frame.height = shot->height;
    if (shot->set_light) {
        shot->set_light(&frame);
    }
    return frame;
}

typedef struct target {
    skirl_world *world;
    skl_gpu *gpu; /* The host's own. */
    const test_shot *shot;
    skirl_view view;
    skl_texture color, depth, resolved, mask;
    WGPUBuffer floats;
    skl_readback *readback;
} target;

static size_t picture_bytes(const test_shot *shot) {
    return sizeof(skirl_color) * shot->width * shot->height;
}

static void make_texture(target *into, WGPUTextureFormat format, uint32_t samples,
                         skl_texture *texture) {
    WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
    skl_texture_desc desc = {"host", into->shot->width, into->shot->height, format, usage, samples};
    assert_ok(NULL, skl_gpu_texture(into->gpu, &desc, texture));
}

/* Pictures as small as the tests' would otherwise never reach the haze's shaders. */
static void reduce_at_any_size(const skirl_world *world, skirl_view view) {
    const skl_drawing *drawing = world->drawing.state;
    skl_view *inside = skl_handles_item(&drawing->views, skl_handle_slot(view.id));
    inside->tuning.least_haze_rows = 0;
}

static void open_target(target *into) {
    const skirl_view_desc *desc = &into->shot->view;
    make_texture(into, desc->color_format, desc->sample_count, &into->color);
    if (desc->depth_format) {
        make_texture(into, desc->depth_format, desc->sample_count, &into->depth);
    }
    if (desc->sample_count > 1) {
        make_texture(into, desc->color_format, 1, &into->resolved);
    }
    if (into->shot->takes_mask) {
        make_texture(into, WGPUTextureFormat_R8Unorm, 1, &into->mask);
    }
    size_t bytes = picture_bytes(into->shot);
    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc;
    assert_ok(NULL, skl_gpu_buffer(into->gpu, "picture", bytes, usage, &into->floats));
    assert_ok(NULL, skl_readback_create(into->gpu, "picture", bytes, &into->readback));
    into->view = into->shot->existing;
    if (into->view.id == 0) {
        assert_ok(into->world, skirl_view_create(into->world, desc, &into->view));
    }
    if (!into->shot->keeps_tuning) {
        reduce_at_any_size(into->world, into->view);
    }
}

static test_picture close_target(target *from) {
    test_picture picture = {from->shot->width, from->shot->height};
    picture.pixels = malloc(picture_bytes(from->shot));
    const void *data = skl_readback_data(from->readback);
    assert_true(picture.pixels && data);
    if (picture.pixels && data) {
        memcpy(picture.pixels, data, picture_bytes(from->shot));
    }
    if (from->shot->existing.id == 0) {
        assert_ok(from->world, skirl_view_destroy(from->world, from->view));
    }
    skl_readback_destroy(from->readback);
    wgpuBufferRelease(from->floats);
    skl_texture_release(&from->color);
    skl_texture_release(&from->depth);
    skl_texture_release(&from->resolved);
    skl_texture_release(&from->mask);
    return picture;
}

static WGPURenderPassEncoder begin_pass(const target *into, bool is_opaque) {
    skirl_color clear = into->shot->background;
    WGPURenderPassColorAttachment color = {
        .view = into->color.view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .resolveTarget = into->resolved.view,
        .loadOp = is_opaque ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {clear.r, clear.g, clear.b, clear.a},
    };
    WGPURenderPassDepthStencilAttachment depth = {
        .view = into->depth.view,
        .depthLoadOp = is_opaque ? WGPULoadOp_Clear : WGPULoadOp_Undefined,
        .depthStoreOp = is_opaque ? WGPUStoreOp_Store : WGPUStoreOp_Undefined,
        .depthClearValue = into->shot->view.reversed_depth ? 0 : 1,
        .depthReadOnly = !is_opaque,
    };
    WGPURenderPassDescriptor desc = {.colorAttachmentCount = 1,
                                     .colorAttachments = &color,
                                     .depthStencilAttachment = depth.view ? &depth : NULL};
    return skl_gpu_begin_render(into->gpu, "host", &desc);
}

static void draw_blocks(const target *into, WGPURenderPassEncoder pass) {
    const test_shot *shot = into->shot;
    skl_program_desc desc = {
        .label = "blocks",
        .source = skl_host_blocks_wgsl,
        .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_TABLE}},
        .targets = {shot->view.color_format},
        .depth_format = shot->view.depth_format,
        .depth_compare =
            shot->view.reversed_depth ? WGPUCompareFunction_Greater : WGPUCompareFunction_Less,
        .writes_depth = true,
        .samples = shot->view.sample_count,
        .topology = WGPUPrimitiveTopology_TriangleStrip,
    };
    const skl_program *program = NULL;
    assert_ok(NULL, skl_gpu_program(into->gpu, &desc, &program));
    mat4 view;
    mat4 to_clip;
    make_view(shot, view);
    make_projection(shot, to_clip);
    glm_mat4_mul(to_clip, view, to_clip);
    skl_binding bindings[2];
    bindings[0] = skl_gpu_upload(into->gpu, to_clip, sizeof to_clip);
    bindings[1] = skl_gpu_upload(into->gpu, shot->blocks, shot->block_count * sizeof(test_block));
    skl_gpu_draw(into->gpu, pass, program, bindings, CUBE_STRIP_VERTICES, shot->block_count);
}

static void record_opaque(const target *into) {
    skirl_frame_desc frame = shot_frame(into->shot);
    frame.depth = into->depth.view;
    frame.mask = into->mask.view;
    if (into->shot->gives_color) {
        frame.color = into->resolved.view ? into->resolved.view : into->color.view;
    }
    assert_ok(into->world, skirl_view_set_frame(into->world, into->view, &frame));
    if (!into->shot->skips_light) {
        assert_ok(into->world, skirl_view_light(into->world, into->view));
    }
    WGPURenderPassEncoder pass = begin_pass(into, true);
    if (into->shot->block_count > 0) {
        draw_blocks(into, pass);
    }
    if (!into->shot->skips_opaque) {
        assert_ok(into->world, skirl_view_draw_opaque(into->world, into->view, pass));
    }
    skl_gpu_end_render(into->gpu, pass);
    assert_ok(into->world, into->shot->uses_render
                               ? skirl_view_render(into->world, into->view, into->color.view)
                               : skirl_view_prepare(into->world, into->view));
}

static void record_blend(const target *into) {
    WGPURenderPassEncoder pass = begin_pass(into, false);
    if (into->shot->before_draw) {
        into->shot->before_draw(into->world);
    }
    if (!into->shot->uses_render) {
        assert_ok(into->world, skirl_view_draw(into->world, into->view, pass));
    }
    skl_gpu_end_render(into->gpu, pass);
}

static void record_readback(const target *from) {
    static const skl_program_desc desc = {
        "read", skl_host_read_wgsl, {{SKL_SLOT_TEXELS}, {SKL_SLOT_WRITE}}};
    const skl_program *program = NULL;
    assert_ok(NULL, skl_gpu_program(from->gpu, &desc, &program));
    WGPUTextureView color = from->resolved.view ? from->resolved.view : from->color.view;
    skl_binding bindings[] = {
        {.texture = from->mask.view ? from->mask.view : color},
        {.buffer = from->floats},
    };
    skl_gpu_dispatch(from->gpu, program, bindings,
                     skl_divide_up(from->shot->width, READ_GROUP_PIXELS),
                     skl_divide_up(from->shot->height, READ_GROUP_PIXELS));
    skl_gpu_copy(from->gpu, bindings[1], skl_readback_target(from->readback), 0,
                 picture_bytes(from->shot));
}

void host_take_all(skirl_world *world, const test_shot *shots, uint32_t count,
                   test_picture *pictures) {
    assert_true(count <= MOST_SHOTS);
    const skirl_allocator allocator = {0};
    skirl_error error = {0};
    skl_gpu *gpu = NULL;
    assert_ok(NULL, skl_gpu_create(shots->device ? shots->device : test_device(), &allocator,
                                   &error, &gpu));
    assert_ok(NULL, skl_gpu_open(gpu));
    assert_ok(world, skirl_world_begin_frame(world, skl_gpu_encoder(gpu)));
    target targets[MOST_SHOTS];
    for (uint32_t i = 0; i < count; i++) {
        targets[i] = (target){world, gpu, &shots[i]};
        open_target(&targets[i]);
        record_opaque(&targets[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        record_blend(&targets[i]);
        record_readback(&targets[i]);
    }
    if (skl_gpu_close(gpu) != SKIRL_OK) {
        fail_msg("%s", error.message);
    }
    assert_ok(world, skirl_world_submitted(world));
    assert_ok(NULL, skl_gpu_wait(gpu));
    for (uint32_t i = 0; i < count; i++) {
        pictures[i] = close_target(&targets[i]);
    }
    skl_gpu_destroy(gpu);
}

test_picture host_take(skirl_world *world, const test_shot *shot) {
    test_picture picture;
    host_take_all(world, shot, 1, &picture);
    return picture;
}
