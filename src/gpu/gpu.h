/* One world's use of a device: its frame, its encoder and its error.
 *
 * This header has no WebGPU types, so that a CPU-only core compiles against it. Work is recorded
 * through record.h. */
#ifndef SKL_GPU_GPU_H
#define SKL_GPU_GPU_H

#include "skirl/device.h"
#include "skirl/world.h"

typedef struct skl_gpu skl_gpu;

/* Holds a reference to the device. `allocator` and `error` outlive it; every failure of a call
 * that takes this `gpu` is written to that error. */
skirl_result skl_gpu_create(skirl_device *device, const skirl_allocator *allocator,
                            skirl_error *error, skl_gpu **gpu);
void skl_gpu_destroy(skl_gpu *gpu);

skirl_device *skl_gpu_device(const skl_gpu *gpu);
bool skl_gpu_is_lost(const skl_gpu *gpu);

/* All recording stands between these two, which nest. Inside a host's frame they borrow its
 * encoder; outside one they make an encoder and submit it, or fail if the device was lent without
 * that right. Closing ends the open compute pass, and returns the first failure since opening. */
skirl_result skl_gpu_open(skl_gpu *gpu);
skirl_result skl_gpu_close(skl_gpu *gpu);

/* Whether a host's frame has begun and is not yet submitted. */
bool skl_gpu_in_frame(const skl_gpu *gpu);

/* How many frames have been submitted. An upload lasts until this changes. */
uint64_t skl_gpu_frame_number(const skl_gpu *gpu);

/* Delivers finished readbacks, without blocking. */
void skl_gpu_poll(skl_gpu *gpu);

/* Blocks until all that was submitted is done and read back. Fails inside a frame. */
skirl_result skl_gpu_wait(skl_gpu *gpu);

/* Of the last submitted frame. */
void skl_gpu_get_counts(const skl_gpu *gpu, uint32_t *dispatches, uint32_t *draw_calls);
uint32_t skl_gpu_get_pass_times(skl_gpu *gpu, skirl_pass_time *times, uint32_t capacity);

#endif
