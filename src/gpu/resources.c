/* Buffers, textures and samplers. */
#include "base/error.h"
#include "gpu/frame.h"

#include <inttypes.h>

/* WebGPU copies and binds buffers in whole words. */
#define WORD_BYTES 4U

/* A new resource often replaces an old one, whose memory cached bind groups would hold on to. */
static void make_room(skl_gpu *gpu) {
    skl_bind_groups_forget(gpu, 1);
}

skirl_result skl_gpu_buffer(skl_gpu *gpu, const char *label, uint64_t bytes, WGPUBufferUsage usage,
                            WGPUBuffer *buffer) {
    skirl_device *device = gpu->device;
    SKL_TRY(skl_device_check_alive(device, gpu->error));
    uint64_t most = device->limits.maxBufferSize;
    if (usage & WGPUBufferUsage_Storage) {
        most = device->info.max_buffer_bytes;
    }
    if (bytes > most) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_LIMIT,
                        "%s needs a buffer of %" PRIu64 " bytes; the device's limit is %" PRIu64,
                        label, bytes, most);
    }
    make_room(gpu);
    WGPUBufferDescriptor descriptor = {
        .label = skl_string_view(label),
        .usage = usage,
        .size = bytes == 0 ? WORD_BYTES : (bytes + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES,
    };
    skl_device_begin_catching(device);
    WGPUBuffer made = wgpuDeviceCreateBuffer(device->handle, &descriptor);
    skirl_result result = skl_device_end_catching(device, label, gpu->error);
    if (result == SKIRL_OK) {
        *buffer = made;
    } else if (made) {
        wgpuBufferRelease(made);
    }
    return result;
}

static skirl_result check_texture(skl_gpu *gpu, const skl_texture_desc *desc) {
    uint32_t most = gpu->device->info.max_texture_size;
    if (desc->width > most || desc->height > most) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_LIMIT,
                        "%s is %u x %u pixels; the device's limit is %u a side", desc->label,
                        desc->width, desc->height, most);
    }
    if (desc->width == 0 || desc->height == 0 || !desc->format || !desc->usage) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_INVALID, "%s needs a size, a format and a usage",
                        desc->label);
    }
    return skl_device_check_alive(gpu->device, gpu->error);
}

skirl_result skl_gpu_texture(skl_gpu *gpu, const skl_texture_desc *desc, skl_texture *texture) {
    SKL_TRY(check_texture(gpu, desc));
    make_room(gpu);
    WGPUTextureDescriptor descriptor = {
        .label = skl_string_view(desc->label),
        .usage = desc->usage,
        .dimension = desc->depth ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = {desc->width, desc->height,
                 desc->depth    ? desc->depth
                 : desc->layers ? desc->layers
                                : 1},
        .format = desc->format,
        .mipLevelCount = desc->mips ? desc->mips : 1,
        .sampleCount = desc->samples ? desc->samples : 1,
    };
    skl_texture made = {.width = desc->width, .height = desc->height};
    skl_device_begin_catching(gpu->device);
    made.texture = wgpuDeviceCreateTexture(gpu->device->handle, &descriptor);
    WGPUTextureViewDescriptor as_array = {.dimension = WGPUTextureViewDimension_2DArray,
                                          .mipLevelCount = descriptor.mipLevelCount,
                                          .arrayLayerCount = desc->layers,
                                          .aspect = WGPUTextureAspect_All};
    made.view = wgpuTextureCreateView(made.texture, desc->layers ? &as_array : NULL);
    skirl_result result = skl_device_end_catching(gpu->device, desc->label, gpu->error);
    if (result == SKIRL_OK) {
        *texture = made;
    } else {
        skl_texture_release(&made);
    }
    return result;
}

void skl_texture_release(skl_texture *texture) {
    if (texture->view) {
        wgpuTextureViewRelease(texture->view);
    }
    if (texture->texture) {
        wgpuTextureRelease(texture->texture);
    }
    *texture = (skl_texture){0};
}

void skl_gpu_fill_buffer(skl_gpu *gpu, WGPUBuffer buffer, uint64_t offset, const void *data,
                         size_t bytes) {
    if (bytes == 0 || !skl_gpu_is_sound(gpu)) {
        return;
    }
    skl_device_begin_catching(gpu->device);
    wgpuQueueWriteBuffer(gpu->device->queue, buffer, offset, data, bytes);
    skl_gpu_succeeds(gpu, skl_device_end_catching(gpu->device, "a buffer's data", gpu->error));
}

static uint32_t mip_size(uint32_t size, uint32_t mip) {
    return size >> mip ? size >> mip : 1;
}

void skl_gpu_fill_texture(skl_gpu *gpu, const skl_texture *texture, uint32_t mip, const void *data,
                          uint32_t bytes_per_texel) {
    skl_gpu_fill_layer(gpu, texture, 0, mip, data, bytes_per_texel);
}

void skl_gpu_fill_layer(skl_gpu *gpu, const skl_texture *texture, uint32_t layer, uint32_t mip,
                        const void *data, uint32_t bytes_per_texel) {
    if (!skl_gpu_is_sound(gpu)) {
        return;
    }
    WGPUExtent3D size = {mip_size(texture->width, mip), mip_size(texture->height, mip), 1};
    WGPUTexelCopyTextureInfo to = {
        .texture = texture->texture,
        .mipLevel = mip,
        .origin.z = layer,
        .aspect = WGPUTextureAspect_All,
    };
    WGPUTexelCopyBufferLayout layout = {
        .bytesPerRow = size.width * bytes_per_texel,
        .rowsPerImage = size.height,
    };
    skl_device_begin_catching(gpu->device);
    wgpuQueueWriteTexture(gpu->device->queue, &to, data, (size_t)layout.bytesPerRow * size.height,
                          &layout, &size);
    skl_gpu_succeeds(gpu, skl_device_end_catching(gpu->device, "a texture's data", gpu->error));
}

WGPUSampler skl_gpu_make_sampler(skl_gpu *gpu, WGPUAddressMode address_mode,
                                 WGPUCompareFunction compare, uint16_t anisotropy) {
    const float every_mip = 32;
    WGPUSamplerDescriptor descriptor = {
        .label = skl_string_view("linear"),
        .addressModeU = address_mode,
        .addressModeV = address_mode,
        .addressModeW = address_mode,
        .magFilter = WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = every_mip,
        .compare = compare,
        .maxAnisotropy = anisotropy,
    };
    return skl_gpu_is_lost(gpu) ? NULL : wgpuDeviceCreateSampler(gpu->device->handle, &descriptor);
}

static WGPUSampler find_sampler(skl_gpu *gpu, WGPUAddressMode address_mode,
                                WGPUCompareFunction compare) {
    WGPUSampler *sampler = &gpu->device->samplers[compare ? 0 : address_mode];
    if (!*sampler) {
        *sampler = skl_gpu_make_sampler(gpu, address_mode, compare, 1);
    }
    return *sampler;
}

WGPUSampler skl_gpu_sampler(skl_gpu *gpu, WGPUAddressMode address_mode) {
    return find_sampler(gpu, address_mode, WGPUCompareFunction_Undefined);
}

WGPUSampler skl_gpu_comparison(skl_gpu *gpu) {
    return find_sampler(gpu, WGPUAddressMode_ClampToEdge, WGPUCompareFunction_GreaterEqual);
}
