/* What a WebGPU game has before it meets Skirl: a device, targets, pipelines and a camera. It saves
 * a picture in place of showing a window. Nothing here calls Skirl. */
#ifndef EXAMPLES_ENGINE_H
#define EXAMPLES_ENGINE_H

#include "check.h"

#include <skirl/webgpu.h>

#include <math.h>
#include <string.h>

#define WIDTH 640
#define HEIGHT 360
#define SCREEN_FORMAT WGPUTextureFormat_BGRA8UnormSrgb
#define DEPTH_FORMAT WGPUTextureFormat_Depth32Float

typedef struct game_engine {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    WGPUTexture screen_texture;
    WGPUTextureView screen;
} game_engine;

/* The device */

static inline void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                              WGPUStringView message, void *engine, void *unused) {
    (void)status, (void)message, (void)unused;
    ((game_engine *)engine)->adapter = adapter;
}

static inline void on_device(WGPURequestDeviceStatus status, WGPUDevice device,
                             WGPUStringView message, void *engine, void *unused) {
    (void)status, (void)message, (void)unused;
    ((game_engine *)engine)->device = device;
}

static inline WGPUTexture create_texture(WGPUDevice device, WGPUTextureFormat format,
                                         uint32_t samples, WGPUTextureUsage usage) {
    WGPUTextureDescriptor texture = {.usage = WGPUTextureUsage_RenderAttachment | usage,
                                     .dimension = WGPUTextureDimension_2D,
                                     .size = {WIDTH, HEIGHT, 1},
                                     .format = format,
                                     .mipLevelCount = 1,
                                     .sampleCount = samples};
    return wgpuDeviceCreateTexture(device, &texture);
}

/* One that passes draw into and shaders read. */
static inline WGPUTextureView create_target(const game_engine *engine, WGPUTextureFormat format,
                                            uint32_t samples) {
    return wgpuTextureCreateView(
        create_texture(engine->device, format, samples, WGPUTextureUsage_TextureBinding), NULL);
}

/* wgpu-native answers both requests before it returns. */
static inline game_engine start_engine(void) {
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowSpontaneous;
    game_engine engine = {.instance = wgpuCreateInstance(NULL)};
    wgpuInstanceRequestAdapter(engine.instance, NULL,
                               (WGPURequestAdapterCallbackInfo){NULL, mode, on_adapter, &engine});
    require(engine.adapter, "WebGPU has no adapter");
    wgpuAdapterRequestDevice(engine.adapter, NULL,
                             (WGPURequestDeviceCallbackInfo){NULL, mode, on_device, &engine});
    require(engine.device, "WebGPU gave no device");
    engine.queue = wgpuDeviceGetQueue(engine.device);
    engine.screen_texture =
        create_texture(engine.device, SCREEN_FORMAT, 1, WGPUTextureUsage_CopySrc);
    engine.screen = wgpuTextureCreateView(engine.screen_texture, NULL);
    return engine;
}

/* Pipelines */

typedef struct game_material {
    WGPURenderPipeline pipeline;
    WGPUBindGroup bindings;
} game_material;

static inline WGPUShaderModule load_shader(WGPUDevice device, const char *path) {
    static char text[16384];
    FILE *file = fopen(path, "rb");
    require(file, "the shader is missing; run this in the examples' folder");
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = {text, fread(text, 1, sizeof text, file)}};
    fclose(file);
    return wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){&source.chain});
}

/* The entries' bindings are numbered here, from 0. Depth is reversed, so nearer is greater. */
static inline game_material create_material(const game_engine *engine, const char *path,
                                            WGPUTextureFormat format, uint32_t samples,
                                            bool has_depth, WGPUBindGroupEntry *entries,
                                            uint32_t entry_count) {
    WGPUShaderModule shader = load_shader(engine->device, path);
    WGPUColorTargetState target = {.format = format, .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {
        .module = shader, .entryPoint = {NULL, WGPU_STRLEN}, .targetCount = 1, .targets = &target};
    WGPUDepthStencilState depth = {.format = DEPTH_FORMAT,
                                   .depthWriteEnabled = WGPUOptionalBool_True,
                                   .depthCompare = WGPUCompareFunction_Greater};
    WGPURenderPipelineDescriptor desc = {
        .vertex = {.module = shader, .entryPoint = {NULL, WGPU_STRLEN}},
        .primitive.topology = WGPUPrimitiveTopology_TriangleStrip,
        .depthStencil = has_depth ? &depth : NULL,
        .multisample = {.count = samples, .mask = UINT32_MAX},
        .fragment = &fragment};
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(engine->device, &desc);
    for (uint32_t i = 0; i < entry_count; i++) {
        entries[i].binding = i;
        entries[i].size = WGPU_WHOLE_SIZE;
    }
    WGPUBindGroupDescriptor group = {.layout = wgpuRenderPipelineGetBindGroupLayout(pipeline, 0),
                                     .entryCount = entry_count,
                                     .entries = entries};
    return (game_material){pipeline, wgpuDeviceCreateBindGroup(engine->device, &group)};
}

/* Passes */

/* `resolved` and `depth` may be NULL. With a colour to clear to, it clears both targets. With none
 * it keeps them, and only reads depth. */
static inline WGPURenderPassEncoder begin_pass(WGPUCommandEncoder encoder, WGPUTextureView color,
                                               WGPUTextureView resolved, WGPUTextureView depth,
                                               const WGPUColor *clear) {
    WGPURenderPassColorAttachment colors = {.view = color,
                                            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                            .resolveTarget = resolved,
                                            .loadOp = clear ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                            .storeOp = WGPUStoreOp_Store};
    WGPURenderPassDepthStencilAttachment depths = {.view = depth, .depthReadOnly = !clear};
    if (clear) {
        colors.clearValue = *clear;
        depths.depthLoadOp = WGPULoadOp_Clear;
        depths.depthStoreOp = WGPUStoreOp_Store;
    }
    WGPURenderPassDescriptor pass = {.colorAttachmentCount = 1,
                                     .colorAttachments = &colors,
                                     .depthStencilAttachment = depth ? &depths : NULL};
    return wgpuCommandEncoderBeginRenderPass(encoder, &pass);
}

static inline void draw_quads(WGPURenderPassEncoder pass, game_material material, uint32_t count) {
    wgpuRenderPassEncoderSetPipeline(pass, material.pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, material.bindings, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, 4, count, 0, 0);
}

static inline void end_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

static inline void submit(const game_engine *engine, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(engine->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

/* The camera */

typedef struct game_camera {
    float view[16];
    float projection[16];
} game_camera;

static inline skirl_vec3 unit(skirl_vec3 v) {
    float length = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    return (skirl_vec3){v.x / length, v.y / length, v.z / length};
}

static inline skirl_vec3 cross(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Right-handed and column-major, with a field of 37 degrees, reversed depth and no far plane. */
static inline game_camera look_at(skirl_vec3 eye, skirl_vec3 target, skirl_vec3 up) {
    skirl_vec3 back = unit((skirl_vec3){eye.x - target.x, eye.y - target.y, eye.z - target.z});
    skirl_vec3 right = unit(cross(up, back));
    const skirl_vec3 axes[3] = {right, cross(back, right), back};
    game_camera camera = {{[15] = 1},
                          {[0] = 3.0F * HEIGHT / WIDTH, [5] = 3, [11] = -1, [14] = 0.1F}};
    for (int i = 0; i < 3; i++) {
        camera.view[i] = axes[i].x;
        camera.view[4 + i] = axes[i].y;
        camera.view[8 + i] = axes[i].z;
        camera.view[12 + i] = -(axes[i].x * eye.x + axes[i].y * eye.y + axes[i].z * eye.z);
    }
    return camera;
}

static inline WGPUBuffer upload_camera(const game_engine *engine, const game_camera *camera) {
    WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst,
                                 .size = sizeof *camera};
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(engine->device, &desc);
    wgpuQueueWriteBuffer(engine->queue, buffer, 0, camera, sizeof *camera);
    return buffer;
}

/* The picture */

static inline void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *is_mapped,
                             void *unused) {
    (void)message, (void)unused;
    require(status == WGPUMapAsyncStatus_Success, "the picture could not be read");
    *(bool *)is_mapped = true;
}

/* Writes the screen as a BMP file. */
static inline void save_screen(const game_engine *engine, const char *path) {
    const uint32_t bytes = 4 * WIDTH * HEIGHT;
    WGPUBufferDescriptor desc = {.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                 .size = bytes};
    WGPUTexelCopyTextureInfo from = {.texture = engine->screen_texture,
                                     .aspect = WGPUTextureAspect_All};
    WGPUTexelCopyBufferInfo to = {{0, 4 * WIDTH, HEIGHT},
                                  wgpuDeviceCreateBuffer(engine->device, &desc)};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(engine->device, NULL);
    wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &(WGPUExtent3D){WIDTH, HEIGHT, 1});
    submit(engine, encoder);

    bool is_mapped = false;
    wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, bytes,
                       (WGPUBufferMapCallbackInfo){NULL, WGPUCallbackMode_AllowProcessEvents,
                                                   on_mapped, &is_mapped});
    while (!is_mapped) {
        wgpuInstanceProcessEvents(engine->instance);
    }
    /* A negative height puts the top row first. */
    const int32_t header[13] = {54 + (int32_t)bytes, 0, 54, 40, WIDTH, -HEIGHT, 1 | 32 << 16};
    FILE *file = fopen(path, "wb");
    require(file && fputs("BM", file) >= 0 && fwrite(header, sizeof header, 1, file) &&
                fwrite(wgpuBufferGetConstMappedRange(to.buffer, 0, bytes), bytes, 1, file) &&
                fclose(file) == 0,
            "the picture could not be written");
    wgpuBufferRelease(to.buffer);
    printf("Saved %s\n", path);
}

#endif
