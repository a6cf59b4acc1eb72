/* Queue writes all land before the submit that follows them, so each upload of a frame needs a
 * place of its own. They are laid end to end, and written in one call at each close. */
#include "base/alloc.h"
#include "base/error.h"
#include "gpu/frame.h"

#include <string.h>

#define FIRST_CAPACITY_BYTES ((size_t)1 << 20)

/* The coarsest offset alignment that WebGPU allows a device. */
#define ALIGNMENT_BYTES ((size_t)256)

void skl_arena_write(skl_gpu *gpu) {
    skl_arena *arena = &gpu->arena;
    if (arena->used > arena->written) {
        wgpuQueueWriteBuffer(gpu->device->queue, arena->buffer, arena->written,
                             arena->bytes + arena->written, arena->used - arena->written);
        arena->written = arena->used;
    }
}

static skirl_result replace_buffer(skl_gpu *gpu, size_t capacity) {
    skl_arena *arena = &gpu->arena;
    if (!skl_reserve(gpu->allocator, &arena->outgrown, &arena->outgrown_capacity,
                     arena->outgrown_count + 1, sizeof(WGPUBuffer))) {
        return SKL_OUT_OF_MEMORY(gpu->error, "uploads");
    }
    WGPUBufferUsage usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage |
                            WGPUBufferUsage_Indirect | WGPUBufferUsage_CopySrc |
                            WGPUBufferUsage_CopyDst;
    WGPUBuffer buffer = NULL;
    SKL_TRY(skl_gpu_buffer(gpu, "uploads", capacity, usage, &buffer));
    unsigned char *bytes = skl_alloc(gpu->allocator, capacity, 1);
    if (!bytes) {
        wgpuBufferRelease(buffer);
        return SKL_OUT_OF_MEMORY(gpu->error, "uploads");
    }
    if (arena->buffer) {
        skl_arena_write(gpu);
        arena->outgrown[arena->outgrown_count++] = arena->buffer;
        skl_free(gpu->allocator, arena->bytes);
    }
    arena->buffer = buffer;
    arena->bytes = bytes;
    arena->capacity = capacity;
    arena->used = 0;
    arena->written = 0;
    return SKIRL_OK;
}

skirl_result skl_arena_create(skl_gpu *gpu) {
    return replace_buffer(gpu, FIRST_CAPACITY_BYTES);
}

void skl_arena_reset(skl_arena *arena) {
    while (arena->outgrown_count > 0) {
        wgpuBufferRelease(arena->outgrown[--arena->outgrown_count]);
    }
    arena->used = 0;
    arena->written = 0;
}

void skl_arena_destroy(skl_gpu *gpu) {
    skl_arena *arena = &gpu->arena;
    skl_arena_reset(arena);
    if (arena->buffer) {
        wgpuBufferRelease(arena->buffer);
    }
    skl_free(gpu->allocator, arena->bytes);
    skl_free(gpu->allocator, arena->outgrown);
}

/* A binding's length is part of its bind group. Powers of two keep the groups few. */
static size_t binding_length(size_t bytes, size_t most) {
    size_t length = ALIGNMENT_BYTES;
    while (length < bytes) {
        length *= 2;
    }
    return length < most ? length : most;
}

/* Dynamic offsets have 32 bits. */
static size_t largest_capacity(const skl_gpu *gpu) {
    const uint64_t addressable = UINT64_C(1) << 30;
    uint64_t bindable = gpu->device->info.max_buffer_bytes / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    return (size_t)(bindable < addressable ? bindable : addressable);
}

static skirl_result place(skl_gpu *gpu, size_t bytes, skl_binding *binding) {
    skl_arena *arena = &gpu->arena;
    size_t most = largest_capacity(gpu);
    if (bytes > most) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_LIMIT,
                        "an upload has %zu bytes; the limit on this device is %zu", bytes, most);
    }
    size_t length = binding_length(bytes, most);
    if (arena->used + length > arena->capacity) {
        size_t doubled = 2 * (length > arena->capacity ? length : arena->capacity);
        SKL_TRY(replace_buffer(gpu, doubled < most ? doubled : most));
    }
    *binding = (skl_binding){.buffer = arena->buffer, .offset = arena->used, .bytes = length};
    arena->used += (bytes + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
    return SKIRL_OK;
}

void *skl_gpu_reserve(skl_gpu *gpu, size_t bytes, skl_binding *binding) {
    *binding = (skl_binding){0};
    if (!skl_gpu_can_record(gpu) || !skl_gpu_succeeds(gpu, place(gpu, bytes, binding))) {
        return NULL;
    }
    return gpu->arena.bytes + binding->offset;
}

skl_binding skl_gpu_upload(skl_gpu *gpu, const void *data, size_t bytes) {
    skl_binding binding;
    void *room = skl_gpu_reserve(gpu, bytes, &binding);
    if (room && bytes > 0) {
        memcpy(room, data, bytes);
    }
    return binding;
}
