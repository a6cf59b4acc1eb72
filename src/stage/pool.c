#include "stage/pass.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include <string.h>

#define BUFFER_USAGE                                                                               \
    (WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst |                 \
     WGPUBufferUsage_Indirect | WGPUBufferUsage_Index)

typedef struct skl_holding {
    const void *owner;
    skl_texture_desc desc; /* A buffer has only the label. */
    bool is_wanted;
    uint64_t bytes;
    WGPUBuffer buffer;
    skl_pyramid pyramid;
} skl_holding;

static void let_go(skl_holding *holding) {
    for (uint32_t level = 0; level < holding->pyramid.count; level++) {
        wgpuTextureViewRelease(holding->pyramid.levels[level].view);
    }
    skl_texture_release(&holding->pyramid.whole);
    if (holding->buffer) {
        wgpuBufferRelease(holding->buffer);
    }
    *holding = (skl_holding){holding->owner, {holding->desc.label}, holding->is_wanted};
}

static skl_holding *find(skirl_stage *stage, const void *owner, const char *label) {
    skl_pool *pool = &stage->pool;
    if (stage->failure != SKIRL_OK) {
        return NULL;
    }
    for (uint32_t i = 0; i < pool->count; i++) {
        skl_holding *holding = &pool->holdings[i];
        if (holding->owner == owner && strcmp(holding->desc.label, label) == 0) {
            holding->is_wanted = true;
            return holding;
        }
    }
    if (!SKL_RESERVE(&stage->world->allocator, pool->holdings, pool->capacity, pool->count + 1)) {
        skl_stage_check(stage, SKL_OUT_OF_MEMORY(&stage->world->error, label));
        return NULL;
    }
    pool->holdings[pool->count] = (skl_holding){owner, {label}, true};
    return &pool->holdings[pool->count++];
}

static uint64_t texel_bytes(WGPUTextureFormat format) {
    switch (format) {
    case WGPUTextureFormat_R8Unorm:
        return 1;
    case WGPUTextureFormat_RGBA16Float:
    case WGPUTextureFormat_RG32Float:
    case WGPUTextureFormat_RG32Uint:
        return 8;
    case WGPUTextureFormat_RGBA32Float:
    case WGPUTextureFormat_RGBA32Uint:
        return 16;
    default:
        return 4;
    }
}

static bool is_same(const skl_texture_desc *a, const skl_texture_desc *b) {
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           a->usage == b->usage && a->samples == b->samples && a->mips == b->mips &&
           a->depth == b->depth;
}

static skl_holding *fit_texture(skirl_stage *stage, const void *owner, const skl_texture_desc *desc,
                                bool *is_new) {
    skl_holding *holding = find(stage, owner, desc->label);
    bool is_stale = holding && (!holding->pyramid.whole.view || !is_same(&holding->desc, desc));
    if (is_new) {
        *is_new = is_stale;
    }
    if (is_stale) {
        let_go(holding);
        if (!skl_stage_check(stage, skl_gpu_texture(stage->gpu, desc, &holding->pyramid.whole))) {
            return NULL;
        }
        holding->desc = *desc;
        holding->bytes = texel_bytes(desc->format) * desc->width * desc->height *
                         skl_max_u32(desc->depth, 1) * skl_max_u32(desc->samples, 1);
        holding->bytes += desc->mips > 1 ? holding->bytes / 3 : 0;
    }
    return holding;
}

skl_texture skl_stage_texture(skirl_stage *stage, const void *owner, const skl_texture_desc *desc,
                              bool *is_new) {
    const skl_holding *holding = fit_texture(stage, owner, desc, is_new);
    return holding ? holding->pyramid.whole : (skl_texture){0};
}

skl_pyramid skl_stage_pyramid(skirl_stage *stage, const void *owner, const skl_texture_desc *desc,
                              bool *is_new) {
    skl_holding *holding = fit_texture(stage, owner, desc, is_new);
    if (!holding) {
        return (skl_pyramid){.count = 1};
    }
    skl_pyramid *pyramid = &holding->pyramid;
    for (uint32_t level = pyramid->count; level < skl_max_u32(desc->mips, 1); level++) {
        WGPUTextureViewDescriptor view = {
            .baseMipLevel = level, .mipLevelCount = 1, .arrayLayerCount = 1};
        pyramid->levels[pyramid->count++] = (skl_texture){
            NULL, wgpuTextureCreateView(pyramid->whole.texture, &view),
            skl_max_u32(desc->width >> level, 1), skl_max_u32(desc->height >> level, 1)};
    }
    return *pyramid;
}

WGPUBuffer skl_stage_buffer(skirl_stage *stage, const void *owner, const char *label,
                            uint64_t bytes, bool *is_new) {
    skl_holding *holding = find(stage, owner, label);
    bool is_stale = holding && (!holding->buffer || holding->bytes < bytes);
    if (is_new) {
        *is_new = is_stale;
    }
    if (is_stale) {
        let_go(holding);
        holding->bytes = bytes;
        skl_stage_check(stage,
                        skl_gpu_buffer(stage->gpu, label, bytes, BUFFER_USAGE, &holding->buffer));
    }
    return holding ? holding->buffer : NULL;
}

void skl_pool_sweep(skl_pool *pool) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        skl_holding *holding = &pool->holdings[i];
        if (!holding->is_wanted) {
            let_go(holding);
            continue;
        }
        holding->is_wanted = false;
        if (count++ != i) {
            pool->holdings[count - 1] = *holding;
        }
    }
    pool->count = count;
}

void skl_pool_release(skl_pool *pool, const skirl_allocator *allocator) {
    for (uint32_t i = 0; i < pool->count; i++) {
        let_go(&pool->holdings[i]);
    }
    skl_free(allocator, pool->holdings);
}

uint64_t skl_pool_bytes(const skl_pool *pool) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        bytes += pool->holdings[i].bytes;
    }
    return bytes;
}
