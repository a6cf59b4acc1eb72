/* Making GPU objects, and recording work with them.
 *
 * Calls that return nothing do nothing once one has failed; skl_gpu_close reports it. Release what
 * you make with WebGPU's own Release calls, and never Destroy it: recorded work may still use it.
 */
#ifndef SKL_GPU_RECORD_H
#define SKL_GPU_RECORD_H

#include "gpu/gpu.h"
#include "skirl/webgpu.h"

#define SKL_MAX_SLOTS 32
#define SKL_MAX_CONSTANTS 16
#define SKL_MAX_TARGETS 4

/* The host's frame. */
skirl_result skl_gpu_begin_frame(skl_gpu *gpu, WGPUCommandEncoder encoder);
skirl_result skl_gpu_submitted(skl_gpu *gpu);

const WGPULimits *skl_gpu_limits(const skl_gpu *gpu);

/* Workgroups that one dimension of a dispatch may have; tests lower it. */
uint32_t skl_gpu_max_groups(const skl_gpu *gpu);

/* Resources. These check the device's limits first, and catch its errors. They start as zeros. */

skirl_result skl_gpu_buffer(skl_gpu *gpu, const char *label, uint64_t bytes, WGPUBufferUsage usage,
                            WGPUBuffer *buffer);

typedef struct skl_texture {
    WGPUTexture texture;
    WGPUTextureView view;
    uint32_t width, height;
} skl_texture;

typedef struct skl_texture_desc {
    const char *label;
    uint32_t width, height;
    WGPUTextureFormat format;
    WGPUTextureUsage usage;
    uint32_t samples; /* 0 is 1. */
    uint32_t mips;    /* 0 is 1. */
    uint32_t depth;   /* Of a volume. 0 if it is flat. */
    uint32_t layers;  /* Of an array. 0 if it is none. */
} skl_texture_desc;

skirl_result skl_gpu_texture(skl_gpu *gpu, const skl_texture_desc *desc, skl_texture *texture);
void skl_texture_release(skl_texture *texture); /* Takes a zeroed one too, and leaves it zeroed. */

/* Fill a resource that no recorded work uses yet. */
void skl_gpu_fill_buffer(skl_gpu *gpu, WGPUBuffer buffer, uint64_t offset, const void *data,
                         size_t bytes);
void skl_gpu_fill_texture(skl_gpu *gpu, const skl_texture *texture, uint32_t mip, const void *data,
                          uint32_t bytes_per_texel);
void skl_gpu_fill_layer(skl_gpu *gpu, const skl_texture *texture, uint32_t layer, uint32_t mip,
                        const void *data, uint32_t bytes_per_texel);

/* Linear, between mips too. The device owns it. */
WGPUSampler skl_gpu_sampler(skl_gpu *gpu, WGPUAddressMode address_mode);

/* Linear, and 1 where the given depth is the greater or equal. The device owns it. */
WGPUSampler skl_gpu_comparison(skl_gpu *gpu);

/* One of the caller's own. NULL if the device is lost. */
WGPUSampler skl_gpu_make_sampler(skl_gpu *gpu, WGPUAddressMode address_mode,
                                 WGPUCompareFunction compare, uint16_t anisotropy);

/* Programs. Each has one bind group, and slot i is @group(0) @binding(i). There may be gaps. */

typedef enum skl_slot_kind {
    SKL_SLOT_NONE,
    SKL_SLOT_UNIFORM, /* var<uniform>, from an upload. */
    SKL_SLOT_TABLE,   /* var<storage, read>, from an upload or a whole buffer. At most 4. */
    SKL_SLOT_READ,    /* var<storage, read> */
    SKL_SLOT_WRITE,   /* var<storage, read_write> */
    SKL_SLOT_TEXTURE, /* texture_2d<f32>, filterable */
    SKL_SLOT_TEXELS,  /* texture_2d<f32> that is only loaded from; it may be a depth texture. */
    SKL_SLOT_TEXELS_MULTISAMPLED, /* texture_multisampled_2d<f32>, likewise */
    SKL_SLOT_TEXELS_UINT,         /* texture_2d<u32> */
    SKL_SLOT_IMAGE,               /* texture_storage_2d<format, write> */
    SKL_SLOT_VOLUME,              /* texture_3d<f32>, filterable */
    SKL_SLOT_VOLUME_IMAGE,        /* texture_storage_3d<format, write> */
    SKL_SLOT_LAYERS,              /* texture_2d_array<f32>, filterable */
    SKL_SLOT_DEPTHS,              /* texture_depth_2d */
    SKL_SLOT_COMPARISON,          /* sampler_comparison */
    SKL_SLOT_SAMPLER
} skl_slot_kind;

/* Limits on bindings hold for each stage of a render program by itself. */
typedef enum skl_slot_stages {
    SKL_ANY_STAGE,
    SKL_VERTEX_STAGE,
    SKL_FRAGMENT_STAGE
} skl_slot_stages;

typedef struct skl_slot {
    skl_slot_kind kind;
    WGPUTextureFormat format; /* Of an image. */
    skl_slot_stages stages;
} skl_slot;

typedef struct skl_constant {
    const char *name; /* Of an `override`. It must last. NULL ends the list. */
    double value;
} skl_constant;

typedef enum skl_blending {
    SKL_BLEND_NONE,
    SKL_BLEND_OVER, /* Premultiplied. */
    SKL_BLEND_ADD
} skl_blending;

/* The entry point of a compute program is `main`; those of a render program are `vertex` and
 * `fragment`. One with no target has no `fragment`. Vertices come from storage buffers. */
typedef struct skl_program_desc {
    const char *label;           /* Also the pass's name in timings. It must last. */
    const unsigned char *source; /* An embedded shader. */
    skl_slot slots[SKL_MAX_SLOTS];
    skl_constant constants[SKL_MAX_CONSTANTS];

    /* A program with a target or a depth format renders. */
    WGPUTextureFormat targets[SKL_MAX_TARGETS];
    skl_blending blending;
    WGPUTextureFormat depth_format;
    WGPUCompareFunction depth_compare; /* 0 is Always. */
    bool writes_depth;
    bool discards;                  /* It has a `fragment` even with no target. */
    uint32_t samples;               /* 0 is 1. */
    WGPUPrimitiveTopology topology; /* 0 is a triangle list. */
    WGPUCullMode cull;              /* 0 is None. */
} skl_program_desc;

typedef struct skl_program skl_program;

/* Compiles it, or finds an equal one that the device has compiled. The device owns it. */
skirl_result skl_gpu_program(skl_gpu *gpu, const skl_program_desc *desc,
                             const skl_program **program);

/* What fills a slot: one of a buffer, a texture and a sampler. */
typedef struct skl_binding {
    WGPUBuffer buffer;
    uint64_t offset;
    uint64_t bytes; /* 0 is the rest of the buffer. */
    WGPUTextureView texture;
    WGPUSampler sampler;
} skl_binding;

/* Recording, between skl_gpu_open and skl_gpu_close. */

/* Room in the frame's arena, to be filled before the next call on `gpu`; NULL after a failure.
 * The arena grows to the busiest frame. A binding may be longer than was asked for, so a shader is
 * told the count. Room for over a megabyte at once may allocate. */
void *skl_gpu_reserve(skl_gpu *gpu, size_t bytes, skl_binding *binding);

/* The same, filled with `bytes` of data, a multiple of 4. It never allocates, so a step, which
 * cannot be undone half way, uses this. */
skl_binding skl_gpu_upload(skl_gpu *gpu, const void *data, size_t bytes);

/* `bindings` has one entry for each slot; bind groups are cached. Dispatches in a row share a
 * compute pass, unless they are being timed. An empty dispatch is left out. */
void skl_gpu_dispatch(skl_gpu *gpu, const skl_program *program, const skl_binding *bindings,
                      uint32_t x, uint32_t y);

void skl_gpu_clear(skl_gpu *gpu, WGPUBuffer buffer, uint64_t offset, uint64_t bytes);
void skl_gpu_copy(skl_gpu *gpu, skl_binding from, WGPUBuffer to, uint64_t offset, uint64_t bytes);

/* The encoder, with no pass open, for commands that have no call here. NULL after a failure. */
WGPUCommandEncoder skl_gpu_encoder(skl_gpu *gpu);

/* A render pass of Skirl's own, timed under `label`. NULL after a failure. */
WGPURenderPassEncoder skl_gpu_begin_render(skl_gpu *gpu, const char *label,
                                           const WGPURenderPassDescriptor *desc);
void skl_gpu_end_render(skl_gpu *gpu, WGPURenderPassEncoder pass);

/* Into such a pass or the host's. */
void skl_gpu_draw(skl_gpu *gpu, WGPURenderPassEncoder pass, const skl_program *program,
                  const skl_binding *bindings, uint32_t vertices, uint32_t instances);
void skl_gpu_draw_indirect(skl_gpu *gpu, WGPURenderPassEncoder pass, const skl_program *program,
                           const skl_binding *bindings, WGPUBuffer arguments, uint64_t offset);

/* Readback: a buffer that recorded copies fill, mapped once their frame is submitted. */

typedef struct skl_readback skl_readback;

skirl_result skl_readback_create(skl_gpu *gpu, const char *label, uint64_t bytes,
                                 skl_readback **readback);

/* In any state, before its `gpu` is destroyed. Takes NULL too. */
void skl_readback_destroy(skl_readback *readback);

/* Whether it can be filled: it is new, reset, or already being filled in this frame. */
bool skl_readback_is_free(const skl_readback *readback);

/* The buffer to copy into, in this frame. */
WGPUBuffer skl_readback_target(skl_readback *readback);

/* Its bytes once they have arrived, until it is reset; else NULL. */
const void *skl_readback_data(const skl_readback *readback);
void skl_readback_reset(skl_readback *readback);

#endif
