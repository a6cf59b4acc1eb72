#include "screen.h"

#include "window.wgsl.h"

static WGPUStringView view_of(const void *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

void screen_open(window_screen *screen, const window_display *display) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = view_of(skl_window_wgsl)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        display->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    WGPUColorTargetState target = {.format = display->format, .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {
        .module = module, .entryPoint = view_of("compose"), .targetCount = 1, .targets = &target};
    WGPURenderPipelineDescriptor pipeline = {
        .label = view_of("window"),
        .vertex = {.module = module, .entryPoint = view_of("cover")},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    screen->pipeline = wgpuDeviceCreateRenderPipeline(display->device, &pipeline);
    wgpuShaderModuleRelease(module);
    WGPUSamplerDescriptor sampler = {
        .addressModeU = WGPUAddressMode_ClampToEdge,
        .addressModeV = WGPUAddressMode_ClampToEdge,
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Nearest,
        .maxAnisotropy = 1,
    };
    screen->sampler = wgpuDeviceCreateSampler(display->device, &sampler);
}

static void release_layer(screen_layer *layer) {
    if (layer->texture) {
        wgpuTextureViewRelease(layer->view);
        wgpuTextureRelease(layer->texture);
    }
}

void screen_close(window_screen *screen) {
    release_layer(&screen->picture);
    release_layer(&screen->overlay);
    if (screen->pipeline) {
        wgpuSamplerRelease(screen->sampler);
        wgpuRenderPipelineRelease(screen->pipeline);
    }
}

static void fit_layer(screen_layer *layer, WGPUDevice device, uint32_t width, uint32_t height,
                      WGPUTextureUsage usage) {
    if (layer->width == width && layer->height == height) {
        return;
    }
    release_layer(layer);
    WGPUTextureDescriptor descriptor = {
        .usage = usage | WGPUTextureUsage_TextureBinding,
        .dimension = WGPUTextureDimension_2D,
        .size = {width, height, 1},
        .format = SCREEN_FORMAT,
        .mipLevelCount = 1,
        .sampleCount = 1,
    };
    WGPUTexture texture = wgpuDeviceCreateTexture(device, &descriptor);
    *layer = (screen_layer){texture, wgpuTextureCreateView(texture, NULL), width, height};
}

WGPUTexture screen_picture(window_screen *screen, const window_display *display, uint32_t width,
                           uint32_t height) {
    fit_layer(&screen->picture, display->device, width, height, WGPUTextureUsage_CopyDst);
    return screen->picture.texture;
}

static void upload(screen_layer *layer, const window_display *display, const SDL_Surface *pixels) {
    WGPUExtent3D size = {(uint32_t)pixels->w, (uint32_t)pixels->h, 1};
    fit_layer(layer, display->device, size.width, size.height, WGPUTextureUsage_CopyDst);
    WGPUTexelCopyTextureInfo to = {.texture = layer->texture, .aspect = WGPUTextureAspect_All};
    WGPUTexelCopyBufferLayout layout = {.bytesPerRow = (uint32_t)pixels->pitch,
                                        .rowsPerImage = size.height};
    wgpuQueueWriteTexture(display->queue, &to, pixels->pixels,
                          (size_t)layout.bytesPerRow * size.height, &layout, &size);
}

static WGPUBindGroup bind_layers(const window_screen *screen, WGPUDevice device) {
    WGPUBindGroupEntry entries[] = {
        {.binding = 0, .textureView = screen->picture.view},
        {.binding = 1, .textureView = screen->overlay.view},
        {.binding = 2, .sampler = screen->sampler},
    };
    WGPUBindGroupDescriptor descriptor = {
        .layout = wgpuRenderPipelineGetBindGroupLayout(screen->pipeline, 0),
        .entryCount = COUNT(entries),
        .entries = entries,
    };
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(device, &descriptor);
    wgpuBindGroupLayoutRelease(descriptor.layout);
    return group;
}

static WGPUCommandBuffer record(const window_screen *screen, WGPUDevice device,
                                WGPUTextureView target) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    WGPURenderPassColorAttachment color = {
        .view = target,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
    };
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
    WGPUBindGroup group = bind_layers(screen, device);
    wgpuRenderPassEncoderSetPipeline(pass, screen->pipeline);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuBindGroupRelease(group);
    wgpuCommandEncoderRelease(encoder);
    return commands;
}

bool screen_present(window_screen *screen, window_display *display, const SDL_Surface *overlay) {
    WGPUTexture texture = surface_acquire(display);
    if (!texture) {
        return false;
    }
    upload(&screen->overlay, display, overlay);
    WGPUTextureView target = wgpuTextureCreateView(texture, NULL);
    WGPUCommandBuffer commands = record(screen, display->device, target);
    /* wgpu-native aborts on a submit that fails, so commands with an error in them are dropped. */
    bool is_shown = !display->fault[0];
    if (is_shown) {
        wgpuQueueSubmit(display->queue, 1, &commands);
        wgpuSurfacePresent(display->surface);
    }
    wgpuCommandBufferRelease(commands);
    wgpuTextureViewRelease(target);
    wgpuTextureRelease(texture);
    return is_shown;
}
