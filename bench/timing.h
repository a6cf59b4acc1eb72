/* Wall-clock time over batches of frames, after a warm-up. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include "skirl/webgpu.h"

typedef struct timed_work {
    bool (*frame)(void *context);
    void *context;
    WGPUDevice device; /* Waited for, unless NULL. */
    uint32_t cycle; /* Frames after which its cost repeats. A batch has so many. 0: it is steady */
} timed_work;

/* The median batch's time for one frame, from the batch's first call until the device is idle. */
bool time_to_idle(const timed_work *work, double *milliseconds);

/* The same for the calls alone: the device finishes each frame while the clock is stopped. */
bool time_calls(const timed_work *work, double *milliseconds);

void wait_until_idle(WGPUDevice device);

/* It sorts them. */
double median_of(double *times, size_t count);

#endif
