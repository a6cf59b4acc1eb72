/* Queue writes all land before the submit that follows them, so each upload of a frame needs a
 * place of its own. They are laid end to end, and written in one call at each close, or
 * when the memory that they wait in is full. */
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
        wgpuQueueWriteBuffer(gpu->device->queue, arena->buffer, arena->written, arena->waiting,
                             arena->used - arena->written);
        arena->written = arena->used;
    }
}

static skirl_result replace_buffer(skl_gpu *gpu, size_t capacity) {
    skl_arena *arena = &gpu->arena;
    if (arena->outgrown_count == SKL_MAX_OUTGROWN_ARENAS) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_LIMIT,
                        "a frame's uploads fill more than %d buffers; submit more often",
                        SKL_MAX_OUTGROWN_ARENAS);
    }
    WGPUBufferUsage usage = WGPUBufferUsage_Uniform | WGPUBufferUsage_Storage |
                            WGPUBufferUsage_Indirect | WGPUBufferUsage_CopySrc |
                            WGPUBufferUsage_CopyDst;
    WGPUBuffer buffer = NULL;
    SKL_TRY(skl_gpu_buffer(gpu, "uploads", capacity, usage, &buffer));
    if (arena->buffer) {
        skl_arena_write(gpu);
        arena->outgrown[arena->outgrown_count++] = arena->buffer;
    }
    arena->buffer = buffer;
    arena->capacity = capacity;
    arena->used = 0;
    arena->written = 0;
    return SKIRL_OK;
}

/* Nothing may be waiting in it. */
static skirl_result replace_memory(skl_gpu *gpu, size_t capacity) {
    unsigned char *waiting = skl_alloc(gpu->allocator, capacity, 1);
    if (!waiting) {
        return SKL_OUT_OF_MEMORY(gpu->error, "uploads");
    }
    skl_free(gpu->allocator, gpu->arena.waiting);
    gpu->arena.waiting = waiting;
    gpu->arena.waiting_capacity = capacity;
    return SKIRL_OK;
}

skirl_result skl_arena_create(skl_gpu *gpu) {
    SKL_TRY(replace_memory(gpu, FIRST_CAPACITY_BYTES));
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
    skl_free(gpu->allocator, arena->waiting);
}

static size_t padded(size_t bytes) {
    return (bytes + ALIGNMENT_BYTES - 1) / ALIGNMENT_BYTES * ALIGNMENT_BYTES;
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

/* Finds a place in the buffer, and writes what waits if there is no room after that. */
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
    if (arena->used - arena->written + padded(bytes) > arena->waiting_capacity) {
        skl_arena_write(gpu);
    }
    arena->used += padded(bytes);
    return SKIRL_OK;
}

static bool is_placed(skl_gpu *gpu, size_t bytes, skl_binding *binding) {
    *binding = (skl_binding){0};
    return skl_gpu_can_record(gpu) && skl_gpu_succeeds(gpu, place(gpu, bytes, binding));
}

void *skl_gpu_reserve(skl_gpu *gpu, size_t bytes, skl_binding *binding) {
    skl_arena *arena = &gpu->arena;
    if (!is_placed(gpu, bytes, binding)) {
        return NULL;
    }
    if (bytes > arena->waiting_capacity &&
        !skl_gpu_succeeds(gpu, replace_memory(gpu, binding->bytes))) {
        arena->written = arena->used;
        *binding = (skl_binding){0};
        return NULL;
    }
    return arena->waiting + (binding->offset - arena->written);
}

skl_binding skl_gpu_upload(skl_gpu *gpu, const void *data, size_t bytes) {
    skl_arena *arena = &gpu->arena;
    skl_binding binding;
    if (!is_placed(gpu, bytes, &binding) || bytes == 0) {
        return binding;
    }
    if (bytes > arena->waiting_capacity) {
        wgpuQueueWriteBuffer(gpu->device->queue, arena->buffer, binding.offset, data, bytes);
        arena->written = arena->used;
    } else {
        memcpy(arena->waiting + (binding.offset - arena->written), data, bytes);
    }
    return binding;
}
