/* Rendering: a frame of the stage's own, and where its picture goes. */
#include "stage/pass.h"

#include "base/alloc.h"
#include "base/error.h"
#include "gpu/device.h"
#include "skirl/stage_webgpu.h"
#include "stage/land/land.h"
#include "stage/lights/lights.h"
#include "stage/trace/trace.h"
#include "world/world.h"

#include "stage/pick.wgsl.h"
#include "stage/present.wgsl.h"

#include <string.h>

#define CHANNELS 4U

/* What one submit records, and what it reads back. */
typedef struct errand {
    void (*record)(skirl_stage *stage, const struct errand *job);
    bool is_linear;
    WGPUTexture target;
    skl_uvec4 pixel;
    WGPUBuffer source; /* NULL is `pixels`. */
    size_t bytes;
    void *result;
} errand;

/* With no scene, the sky and the sun are those of an empty one, and the clock is the world's. */
static skirl_result show_nothing(skirl_stage *stage) {
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = "";
    desc.allocator = stage->world->allocator;
    skirl_scene *empty = NULL;
    SKL_TRY(skirl_scene_read(&desc, &empty, &stage->world->error));
    skirl_result result = skirl_stage_show_scene(stage, empty);
    skirl_scene_destroy(empty);
    stage->set.has_no_scene = true;
    return result;
}

static skirl_result get_ready(skirl_stage *stage) {
    skirl_world *world = stage->world;
    SKL_TRY(skl_stage_check_device(stage));
    if (!skl_gpu_device(world->gpu)->may_submit) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "a stage submits its own work: lend the device with may_submit");
    }
    if (stage->set.camera.size == 0 && stage->own_camera.size == 0) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "call skirl_stage_show_scene or skirl_stage_set_camera before rendering");
    }
    SKL_TRY(stage->set.camera.size == 0 ? show_nothing(stage) : SKIRL_OK);
    stage->failure = SKIRL_OK;
    return SKIRL_OK;
}

static skirl_result record(skirl_stage *stage, const errand *job, skl_readback *readback) {
    SKL_TRY(skl_gpu_open(stage->gpu));
    if (job->record) {
        job->record(stage, job);
    }
    if (readback && stage->failure == SKIRL_OK) {
        skl_gpu_copy(stage->gpu, (skl_binding){.buffer = job->source ? job->source : stage->pixels},
                     skl_readback_target(readback), 0, job->bytes);
    }
    return skl_gpu_close(stage->gpu);
}

/* wgpu-native aborts on a submit that fails, so commands with an error in them are dropped. */
static skirl_result submit(skirl_stage *stage, WGPUCommandEncoder encoder) {
    skirl_device *device = skl_gpu_device(stage->gpu);
    skl_device_begin_catching(device);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    skirl_result result =
        skl_device_end_catching(device, "the stage's frame", &stage->world->error);
    if (result == SKIRL_OK) {
        skl_device_submit(device, commands);
    }
    wgpuCommandBufferRelease(commands);
    return result;
}

/* The stage is a host like any other, with a frame of its own. */
static skirl_result run_frame(skirl_stage *stage, const errand *job, skl_readback *readback) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(stage->device, NULL);
    if (skl_stage_check(stage, skirl_world_begin_frame(stage->world, encoder))) {
        if (skl_stage_check(stage, record(stage, job, readback))) {
            skl_stage_check(stage, submit(stage, encoder));
        }
        skl_stage_check(stage, skirl_world_submitted(stage->world));
    }
    wgpuCommandEncoderRelease(encoder);
    return stage->failure;
}

/* Light is finite and not negative. */
static float from_half(uint16_t half) {
    int exponent = half >> 10 & 0x1F;
    return ldexpf((float)((half & 0x3FF) | (exponent > 0) << 10), (exponent ? exponent : 1) - 25);
}

static skirl_result fetch_into(skirl_stage *stage, const errand *job, skl_readback *readback) {
    SKL_TRY(run_frame(stage, job, readback));
    SKL_TRY(skl_gpu_wait(stage->gpu));
    const void *data = skl_readback_data(readback);
    if (!data) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_DEVICE,
                        "the picture could not be read back");
    }
    if (!job->is_linear) {
        memcpy(job->result, data, job->bytes);
        return SKIRL_OK;
    }
    const uint16_t *halves = data;
    float *floats = job->result;
    for (size_t i = 0; i < job->bytes / sizeof *halves; i++) {
        floats[i] = from_half(halves[i]);
    }
    return SKIRL_OK;
}

/* A readback must not outlive the world's device, which a stage may. */
static skirl_result fetch(skirl_stage *stage, const errand *job) {
    SKL_TRY(get_ready(stage));
    skl_readback *readback = NULL;
    SKL_TRY(skl_readback_create(stage->gpu, "picture", job->bytes, &readback));
    skirl_result result = fetch_into(stage, job, readback);
    skl_readback_destroy(readback);
    return result;
}

static void record_picture(skirl_stage *stage, const errand *job) {
    skl_stage_record_frame(stage, (skl_packing){job->is_linear, .row_pixels = stage->width});
}

static skirl_result render(skirl_stage *stage, void *pixels, bool is_linear) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    SKL_TRY(SKL_REQUIRE(&stage->world->error, pixels));
    size_t channels = (size_t)stage->width * stage->height * CHANNELS;
    return fetch(stage, &(errand){record_picture, is_linear, .result = pixels,
                                  .bytes = channels * (is_linear ? sizeof(uint16_t) : 1)});
}

skirl_result skirl_stage_render(skirl_stage *stage, uint8_t *pixels) {
    return render(stage, pixels, false);
}

skirl_result skirl_stage_render_linear(skirl_stage *stage, float *pixels) {
    return render(stage, pixels, true);
}

static bool is_srgb(WGPUTextureFormat format) {
    return format == WGPUTextureFormat_RGBA8UnormSrgb || format == WGPUTextureFormat_BGRA8UnormSrgb;
}

static bool is_bgra(WGPUTextureFormat format) {
    return format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_BGRA8UnormSrgb;
}

static void record_copied(skirl_stage *stage, const errand *job) {
    uint32_t row_pixels = skl_divide_up(stage->width, SKL_COPY_ROW_PIXELS) * SKL_COPY_ROW_PIXELS;
    skl_stage_record_frame(
        stage, (skl_packing){false, is_bgra(wgpuTextureGetFormat(job->target)), row_pixels});
    WGPUCommandEncoder encoder = stage->failure == SKIRL_OK ? skl_gpu_encoder(stage->gpu) : NULL;
    if (encoder) {
        WGPUTexelCopyBufferInfo from = {{0, row_pixels * CHANNELS, stage->height}, stage->pixels};
        WGPUTexelCopyTextureInfo to = {job->target, .aspect = WGPUTextureAspect_All};
        wgpuCommandEncoderCopyBufferToTexture(encoder, &from, &to,
                                              &(WGPUExtent3D){stage->width, stage->height, 1});
    }
}

static void record_stretched(skirl_stage *stage, const errand *job) {
    record_picture(stage, job);
    WGPUTextureFormat format = wgpuTextureGetFormat(job->target);
    skl_uvec4 size = {stage->width, stage->height};
    skl_pass pass = {{"stage present", skl_stage_present_wgsl,
                      .constants = {{"IS_SRGB", is_srgb(format)}}, .targets = {format}},
                     {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &size, sizeof size)),
                      SKL_BUFFER(SKL_SLOT_READ, stage->pixels)}};
    WGPUTextureViewDescriptor first = {
        .dimension = WGPUTextureViewDimension_2D, .mipLevelCount = 1, .arrayLayerCount = 1};
    skl_texture target = {.view = wgpuTextureCreateView(job->target, &first)};
    WGPURenderPassEncoder encoder =
        skl_stage_begin_render(stage, pass.program.label, (skl_attachments){{&target}});
    if (encoder) {
        skl_stage_draw(stage, encoder, &pass, 3, 1);
        skl_gpu_end_render(stage->gpu, encoder);
    }
    wgpuTextureViewRelease(target.view);
}

skirl_result skirl_stage_draw(skirl_stage *stage, WGPUTexture target) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(SKL_REQUIRE(error, target));
    WGPUTextureFormat format = wgpuTextureGetFormat(target);
    if ((!is_srgb(format) && !is_bgra(format) && format != WGPUTextureFormat_RGBA8Unorm) ||
        wgpuTextureGetSampleCount(target) != 1) {
        return SKL_FAIL(error, SKIRL_ERROR_INVALID,
                        "`target` must have one sample of RGBA8Unorm or BGRA8Unorm, or of the Srgb "
                        "form of one");
    }
    WGPUTextureUsage usage = wgpuTextureGetUsage(target);
    bool copies = usage & WGPUTextureUsage_CopyDst && wgpuTextureGetWidth(target) == stage->width &&
                  wgpuTextureGetHeight(target) == stage->height;
    if (!copies && !(usage & WGPUTextureUsage_RenderAttachment)) {
        return SKL_FAIL(
            error, SKIRL_ERROR_INVALID,
            "`target` must have RenderAttachment usage, or CopyDst usage and the stage's size");
    }
    SKL_TRY(get_ready(stage));
    return run_frame(stage, &(errand){copies ? record_copied : record_stretched, .target = target},
                     NULL);
}

static void record_pick(skirl_stage *stage, const errand *job) {
    const skl_shot *shot = &stage->main;
    skl_veil veil = skl_view_veil(stage->world, shot->particles);
    skl_uvec4 places[2] = {job->pixel, veil.spans ? veil.pixels : (skl_uvec4){0}};
    skl_pass pass = {{"stage pick", skl_stage_pick_wgsl},
                     {SKL_UNIFORM(skl_gpu_upload(stage->gpu, places, sizeof places)),
                      SKL_TEXELS(shot->depth),
                      SKL_BUFFER(SKL_SLOT_READ, veil.spans ? veil.spans : stage->counters),
                      SKL_BUFFER(SKL_SLOT_WRITE, stage->pixels)}};
    skl_stage_compute(stage, &pass, 1, 1);
}

static uint32_t pixel_at(float share, uint32_t pixels) {
    return skl_min_u32((uint32_t)(share * (float)pixels), pixels - 1);
}

skirl_result skirl_stage_pick(skirl_stage *stage, float x, float y, skirl_stage_hit *hit) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(SKL_REQUIRE(error, hit));
    SKL_TRY(skl_check_range(error, "x", x, 0, 1));
    SKL_TRY(skl_check_range(error, "y", y, 0, 1));
    const skl_eye *eye = &stage->main.eye;
    if (eye->width == 0) {
        return SKL_FAIL(error, SKIRL_ERROR_ORDER, "render a picture before skirl_stage_pick");
    }
    struct {
        float depth, fluid_metres;
    } seen = {0};
    SKL_TRY(fetch(stage, &(errand){record_pick, .bytes = sizeof seen, .result = &seen,
                                   .pixel = {pixel_at(x, eye->width), pixel_at(y, eye->height)}}));

    skirl_vec3 ray = skl_add_scaled(eye->forward, eye->right, (2 * x - 1) * eye->half_span.x);
    ray = skl_add_scaled(ray, eye->up, (1 - 2 * y) * eye->half_span.y);
    float metres = seen.depth > 0 ? eye->near / seen.depth : 0;
    skirl_stage_hit full = {sizeof full, eye->position, skl_normalize(ray, eye->forward)};
    full.is_fluid = seen.fluid_metres > 0 && (metres == 0 || seen.fluid_metres < metres);
    full.is_hit = full.is_fluid || metres > 0;
    full.position = skl_add_scaled(eye->position, ray, full.is_fluid ? seen.fluid_metres : metres);
    skl_give_struct(hit, hit->size, &full, sizeof full);
    return SKIRL_OK;
}

skirl_result skirl_stage_get_stats(skirl_stage *stage, skirl_stage_stats *stats) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_error *error = &stage->world->error;
    SKL_TRY(SKL_REQUIRE(error, stats));
    if (stage->main.eye.width == 0) {
        return SKL_FAIL(error, SKIRL_ERROR_ORDER, "render a picture before skirl_stage_get_stats");
    }
    uint32_t counts[SKL_COUNTERS] = {0};
    SKL_TRY(fetch(stage,
                  &(errand){.source = stage->counters, .bytes = sizeof counts, .result = counts}));
    skirl_stage_stats full = {.size = sizeof full,
                              .instances = stage->set.prop_count,
                              .drawn_instances = counts[SKL_COUNTER_INSTANCES],
                              .drawn_triangles = counts[SKL_COUNTER_TRIANGLES],
                              .dropped_triangles = counts[SKL_COUNTER_DROPPED_TRIANGLES],
                              .terrain_triangles = skl_land_triangles(stage),
                              .grass_blades = counts[SKL_COUNTER_BLADES],
                              .dropped_blades = counts[SKL_COUNTER_DROPPED_BLADES],
                              .dropped_occluders = skl_trace_dropped(stage),
                              .lights = skl_stage_light_count(stage),
                              .dropped_lights =
                                  counts[SKL_COUNTER_DROPPED_LIGHTS] + stage->lighting->unlit,
                              .bytes = skl_pool_bytes(&stage->pool)};
    skl_give_struct(stats, stats->size, &full, sizeof full);
    return SKIRL_OK;
}
