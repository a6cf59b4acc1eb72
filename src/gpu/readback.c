/* Buffers that come back to the CPU. */
#include "base/alloc.h"
#include "base/error.h"
#include "gpu/frame.h"

typedef enum readback_state {
    READBACK_FREE,
    READBACK_FILLING, /* In its gpu's list. */
    READBACK_MAPPING,
    READBACK_MAPPED,
    READBACK_UNWANTED, /* Reset while mapping: it is free once that has ended. */
    READBACK_ORPHANED  /* Destroyed while mapping: the callback frees it. */
} readback_state;

struct skl_readback {
    skl_gpu *gpu;
    skirl_allocator allocator; /* An orphan may outlive its gpu. */
    skl_readback *next;
    WGPUBuffer buffer;
    size_t bytes;
    readback_state state;
    bool is_mapped; /* It stays so after a reset, until it is filled again. */
};

skirl_result skl_readback_create(skl_gpu *gpu, const char *label, uint64_t bytes,
                                 skl_readback **readback) {
    WGPUBuffer buffer = NULL;
    SKL_TRY(skl_gpu_buffer(gpu, label, bytes, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                           &buffer));
    skl_readback *made = skl_alloc(gpu->allocator, 1, sizeof *made);
    if (!made) {
        wgpuBufferRelease(buffer);
        return SKL_OUT_OF_MEMORY(gpu->error, label);
    }
    made->gpu = gpu;
    made->allocator = *gpu->allocator;
    made->buffer = buffer;
    made->bytes = (size_t)wgpuBufferGetSize(buffer);
    *readback = made;
    return SKIRL_OK;
}

static void free_readback(skl_readback *readback) {
    skirl_allocator allocator = readback->allocator;
    skl_free(&allocator, readback);
}

static void leave_frame(skl_readback *readback) {
    skl_readback **link = &readback->gpu->readbacks;
    while (*link != readback) {
        link = &(*link)->next;
    }
    *link = readback->next;
}

void skl_readback_reset(skl_readback *readback) {
    if (readback->state == READBACK_FILLING) {
        leave_frame(readback);
    }
    bool is_mapping = readback->state == READBACK_MAPPING || readback->state == READBACK_UNWANTED;
    readback->state = is_mapping ? READBACK_UNWANTED : READBACK_FREE;
}

void skl_readback_destroy(skl_readback *readback) {
    if (!readback) {
        return;
    }
    skl_readback_reset(readback);
    WGPUBuffer buffer = readback->buffer;
    if (readback->state == READBACK_UNWANTED) {
        readback->state = READBACK_ORPHANED;
    } else {
        free_readback(readback);
    }
    wgpuBufferRelease(buffer);
}

bool skl_readback_is_free(const skl_readback *readback) {
    return readback->state == READBACK_FREE || readback->state == READBACK_FILLING;
}

WGPUBuffer skl_readback_target(skl_readback *readback) {
    skl_gpu *gpu = readback->gpu;
    if (!skl_readback_is_free(readback)) {
        /* wgpu-native aborts on a submit that uses a mapped buffer. */
        skl_gpu_succeeds(gpu,
                         SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER, "a readback is still in use"));
    } else if (readback->state == READBACK_FREE && !skl_gpu_is_lost(gpu)) {
        if (readback->is_mapped) {
            wgpuBufferUnmap(readback->buffer);
        }
        readback->is_mapped = false;
        readback->state = READBACK_FILLING;
        readback->next = gpu->readbacks;
        gpu->readbacks = readback;
    }
    return readback->buffer;
}

const void *skl_readback_data(const skl_readback *readback) {
    if (readback->state != READBACK_MAPPED || skl_gpu_is_lost(readback->gpu)) {
        return NULL;
    }
    return wgpuBufferGetConstMappedRange(readback->buffer, 0, readback->bytes);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *user, void *unused) {
    (void)message;
    (void)unused;
    skl_readback *readback = user;
    if (readback->state == READBACK_ORPHANED) {
        free_readback(readback);
        return;
    }
    readback->is_mapped = status == WGPUMapAsyncStatus_Success;
    bool has_arrived = readback->is_mapped && readback->state == READBACK_MAPPING;
    readback->state = has_arrived ? READBACK_MAPPED : READBACK_FREE;
}

void skl_readbacks_end_frame(skl_gpu *gpu, bool submitted) {
    while (gpu->readbacks) {
        skl_readback *readback = gpu->readbacks;
        gpu->readbacks = readback->next;
        readback->state = submitted ? READBACK_MAPPING : READBACK_FREE;
        if (submitted) {
            WGPUBufferMapCallbackInfo callback = {
                .mode = WGPUCallbackMode_AllowProcessEvents,
                .callback = on_mapped,
                .userdata1 = readback,
            };
            wgpuBufferMapAsync(readback->buffer, WGPUMapMode_Read, 0, readback->bytes, callback);
        }
    }
}
