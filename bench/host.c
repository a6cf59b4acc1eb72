#include "host.h"

#include "backdrop.wgsl.h"
#include "command/messages.h"

#include <cglm/cglm.h>
#include <string.h>

#define COLOR_FORMAT WGPUTextureFormat_RGBA16Float
#define DEPTH_FORMAT WGPUTextureFormat_Depth32Float
#define FIELD_OF_VIEW_DEGREES 50
#define NEAR_METRES 0.1F
#define LEAST_FAR_METRES 200
#define FAR_OVER_AIM                                                                               \
    4 /* The far plane is at least so many times as far as what the camera aims at. */
#define DAY_SKY ((WGPUColor){0.35, 0.5, 0.75, 1})
#define BOX_VERTICES 36
#define BACKDROP_BOXES 33

void submit_encoder(WGPUDevice device, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuQueueRelease(queue);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

WGPUShaderModule compile_shader(WGPUDevice device, const unsigned char *source) {
    WGPUShaderSourceWGSL wgsl = {
        .chain.sType = WGPUSType_ShaderSourceWGSL,
        .code = {(const char *)source, WGPU_STRLEN},
    };
    return wgpuDeviceCreateShaderModule(device, &(WGPUShaderModuleDescriptor){&wgsl.chain});
}

WGPUBindGroup bind_buffers(WGPUDevice device, WGPUBindGroupLayout layout, WGPUBuffer first,
                           WGPUBuffer second_or_null) {
    WGPUBindGroupEntry entries[] = {
        {.binding = 0, .buffer = first, .size = WGPU_WHOLE_SIZE},
        {.binding = 1, .buffer = second_or_null, .size = WGPU_WHOLE_SIZE},
    };
    WGPUBindGroupDescriptor descriptor = {
        .layout = layout,
        .entryCount = second_or_null ? 2 : 1,
        .entries = entries,
    };
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(device, &descriptor);
    wgpuBindGroupLayoutRelease(layout);
    return group;
}

static WGPUTexture create_target(const bench_host *host, WGPUTextureFormat format,
                                 WGPUTextureUsage usage) {
    WGPUTextureDescriptor descriptor = {
        .usage = usage | WGPUTextureUsage_RenderAttachment,
        .dimension = WGPUTextureDimension_2D,
        .size = {host->frame.width, host->frame.height, 1},
        .format = format,
        .mipLevelCount = 1,
        .sampleCount = 1,
    };
    return wgpuDeviceCreateTexture(host->device, &descriptor);
}

static WGPURenderPipeline create_backdrop(WGPUDevice device, bool is_daylit) {
    WGPUShaderModule module = compile_shader(device, skl_backdrop_wgsl);
    WGPUColorTargetState target = {.format = COLOR_FORMAT, .writeMask = WGPUColorWriteMask_All};
    WGPUConstantEntry daylight = {.key = {"IS_DAYLIT", WGPU_STRLEN}, .value = is_daylit};
    WGPUFragmentState fragment = {
        .module = module,
        .entryPoint = {"fragment", WGPU_STRLEN},
        .constantCount = 1,
        .constants = &daylight,
        .targetCount = 1,
        .targets = &target,
    };
    WGPUDepthStencilState depth = {
        .format = DEPTH_FORMAT,
        .depthWriteEnabled = WGPUOptionalBool_True,
        .depthCompare = WGPUCompareFunction_Less,
    };
    WGPURenderPipelineDescriptor descriptor = {
        .vertex = {.module = module, .entryPoint = {"vertex", WGPU_STRLEN}},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .depthStencil = &depth,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(device, &descriptor);
    wgpuShaderModuleRelease(module);
    return pipeline;
}

/* Sets the frame's matrices, and gives a buffer with the backdrop's. */
static WGPUBuffer aim_camera(bench_host *host, const host_outlook *outlook) {
    const skirl_camera *camera = &outlook->camera;
    vec3 eye = {camera->position.x, camera->position.y, camera->position.z};
    vec3 aim = {camera->look_at.x, camera->look_at.y, camera->look_at.z};
    float far = glm_max(LEAST_FAR_METRES, FAR_OVER_AIM * glm_vec3_distance(eye, aim));
    mat4 view;
    mat4 projection;
    float aspect = (float)host->frame.width / (float)host->frame.height;
    glm_lookat(eye, aim, (vec3){0, 1, 0}, view);
    glm_perspective(camera->fov, aspect, NEAR_METRES, far, projection);
    memcpy(host->frame.view, view, sizeof view);
    memcpy(host->frame.projection, projection, sizeof projection);

    WGPUBufferDescriptor descriptor = {
        .usage = WGPUBufferUsage_Uniform,
        .size = sizeof(mat4),
        .mappedAtCreation = true,
    };
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(host->device, &descriptor);
    glm_translate_y(view, outlook->floor_height);
    glm_mat4_mul(projection, view, wgpuBufferGetMappedRange(buffer, 0, sizeof(mat4)));
    wgpuBufferUnmap(buffer);
    return buffer;
}

host_outlook host_default_outlook(void) {
    return (host_outlook){
        .camera = {sizeof(skirl_camera), {0, 5, 14}, {0, 1.5F, 0}, glm_rad(FIELD_OF_VIEW_DEGREES)}};
}

bench_host host_create(WGPUDevice device, uint32_t width, uint32_t height,
                       const host_outlook *outlook) {
    bench_host host = {.is_daylit = outlook->is_daylit,
                       .has_bodies = outlook->has_bodies,
                       .device = device,
                       .frame = skirl_frame_defaults()};
    host.frame.width = width;
    host.frame.height = height;
    host.color = create_target(&host, COLOR_FORMAT,
                               WGPUTextureUsage_CopySrc | WGPUTextureUsage_TextureBinding);
    host.color_view = wgpuTextureCreateView(host.color, NULL);
    host.frame.color = host.color_view;
    WGPUTexture depth = create_target(&host, DEPTH_FORMAT, WGPUTextureUsage_TextureBinding);
    host.frame.depth = wgpuTextureCreateView(depth, NULL);
    wgpuTextureRelease(depth);

    host.backdrop = create_backdrop(device, host.is_daylit);
    WGPUBuffer matrix = aim_camera(&host, outlook);
    WGPUBindGroupLayout layout = wgpuRenderPipelineGetBindGroupLayout(host.backdrop, 0);
    host.backdrop_group = bind_buffers(device, layout, matrix, NULL);
    wgpuBufferRelease(matrix);
    host_draw_backdrop(&host);
    return host;
}

void host_destroy(bench_host *host) {
    wgpuBindGroupRelease(host->backdrop_group);
    wgpuRenderPipelineRelease(host->backdrop);
    wgpuTextureViewRelease(host->frame.depth);
    wgpuTextureViewRelease(host->color_view);
    wgpuTextureRelease(host->color);
}

/* The opaque pass clears; the other keeps the colour and only reads the depth. */
static WGPURenderPassEncoder begin_pass(const bench_host *host, WGPUCommandEncoder encoder,
                                        bool is_opaque) {
    WGPURenderPassColorAttachment color = {
        .view = host->color_view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = is_opaque ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = host->is_daylit ? DAY_SKY : (WGPUColor){0},
    };
    WGPURenderPassDepthStencilAttachment depth = {
        .view = host->frame.depth,
        .depthLoadOp = is_opaque ? WGPULoadOp_Clear : WGPULoadOp_Undefined,
        .depthStoreOp = is_opaque ? WGPUStoreOp_Store : WGPUStoreOp_Undefined,
        .depthClearValue = 1,
        .depthReadOnly = !is_opaque,
        .stencilReadOnly = true,
    };
    WGPURenderPassDescriptor descriptor = {
        .colorAttachmentCount = 1,
        .colorAttachments = &color,
        .depthStencilAttachment = &depth,
    };
    return wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
}

static void end_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

static WGPURenderPassEncoder begin_with_backdrop(const bench_host *host,
                                                 WGPUCommandEncoder encoder) {
    WGPURenderPassEncoder pass = begin_pass(host, encoder, true);
    wgpuRenderPassEncoderSetPipeline(pass, host->backdrop);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, host->backdrop_group, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, BOX_VERTICES, BACKDROP_BOXES, 0, 0);
    return pass;
}

void host_draw_backdrop(const bench_host *host) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(host->device, NULL);
    end_pass(begin_with_backdrop(host, encoder));
    submit_encoder(host->device, encoder);
}

static bool draw_bodies(const bench_host *host, skirl_world *world, skirl_view view,
                        WGPUCommandEncoder encoder) {
    WGPURenderPassEncoder pass =
        host->is_posing ? begin_with_backdrop(host, encoder) : begin_pass(host, encoder, true);
    skirl_result result = skirl_view_draw_opaque(world, view, pass);
    end_pass(pass);
    return world_ok(world, result);
}

bool host_draw_view(const bench_host *host, skirl_world *world, skirl_view view,
                    WGPUCommandEncoder encoder) {
    if (!world_ok(world, skirl_view_set_frame(world, view, &host->frame)) ||
        (host->has_bodies && !draw_bodies(host, world, view, encoder)) ||
        !world_ok(world, skirl_view_prepare(world, view))) {
        return false;
    }
    WGPURenderPassEncoder pass = begin_pass(host, encoder, false);
    skirl_result result = skirl_view_draw(world, view, pass);
    end_pass(pass);
    return world_ok(world, result);
}
