/* In a CPU-only core no `skl_gpu` can be made, so no other call here is ever given one. */
#include "base/error.h"
#include "gpu/gpu.h"

skirl_result skl_gpu_create(skirl_device *device, const skirl_allocator *allocator,
                            skirl_error *error, skl_gpu **gpu) {
    (void)device;
    (void)allocator;
    (void)gpu;
    return SKL_FAIL(error, SKIRL_ERROR_NO_DEVICE, "this build of Skirl has no WebGPU");
}

void skl_gpu_destroy(skl_gpu *gpu) {
    (void)gpu;
}

skirl_device *skl_gpu_device(const skl_gpu *gpu) {
    (void)gpu;
    return NULL;
}

bool skl_gpu_is_lost(const skl_gpu *gpu) {
    (void)gpu;
    return false;
}

skirl_result skl_gpu_open(skl_gpu *gpu) {
    (void)gpu;
    return SKIRL_ERROR_NO_DEVICE;
}

skirl_result skl_gpu_close(skl_gpu *gpu) {
    (void)gpu;
    return SKIRL_ERROR_NO_DEVICE;
}

bool skl_gpu_in_frame(const skl_gpu *gpu) {
    (void)gpu;
    return false;
}

uint64_t skl_gpu_frame_number(const skl_gpu *gpu) {
    (void)gpu;
    return 0;
}

void skl_gpu_poll(skl_gpu *gpu) {
    (void)gpu;
}

skirl_result skl_gpu_wait(skl_gpu *gpu) {
    (void)gpu;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_gpu_get_counts(const skl_gpu *gpu, uint32_t *dispatches, uint32_t *draw_calls) {
    (void)gpu;
    *dispatches = 0;
    *draw_calls = 0;
}

uint32_t skl_gpu_get_pass_times(skl_gpu *gpu, skirl_pass_time *times, uint32_t capacity) {
    (void)gpu;
    (void)times;
    (void)capacity;
    return 0;
}
