#include "timing.h"

#include "command/clock.h"

#include <math.h>
#include <stdlib.h>
#include <wgpu.h>

#define WARM_UP_SECONDS 0.25 /* For a GPU's clocks to rise. */
#define BATCH_SECONDS 0.05
#define BATCHES 7
#define SLOW_BATCHES 3 /* Where one frame or cycle takes longer than a batch should. */
#define MAX_BATCH_FRAMES 200

void wait_until_idle(WGPUDevice device) {
    if (device) {
        wgpuDevicePoll(device, true, NULL);
    }
}

/* Also finds how many frames fill a batch. */
static bool warm_up(const timed_work *work, uint32_t *batch_frames) {
    double start = clock_seconds();
    double frame_seconds = 0;
    for (int frame = 0; frame < 2 || clock_seconds() - start < WARM_UP_SECONDS; frame++) {
        double before = clock_seconds();
        if (!work->frame(work->context)) {
            return false;
        }
        wait_until_idle(work->device);
        frame_seconds = clock_seconds() - before;
    }
    *batch_frames = (uint32_t)fmin(ceil(BATCH_SECONDS / frame_seconds), MAX_BATCH_FRAMES);
    return true;
}

static bool time_batch(const timed_work *work, uint32_t frames, bool calls_only, double *seconds) {
    double waited = 0;
    double start = clock_seconds();
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (!work->frame(work->context)) {
            return false;
        }
        if (calls_only) {
            double before = clock_seconds();
            wait_until_idle(work->device);
            waited += clock_seconds() - before;
        }
    }
    wait_until_idle(work->device);
    *seconds = (clock_seconds() - start - waited) / frames;
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

static bool time_median(const timed_work *work, bool calls_only, double *milliseconds) {
    uint32_t frames = 0;
    double seconds[BATCHES];
    bool is_ok = warm_up(work, &frames);
    size_t batches = frames > 1 && work->cycle == 0 ? BATCHES : SLOW_BATCHES;
    frames = work->cycle > 0 ? work->cycle : frames;
    for (size_t batch = 0; is_ok && batch < batches; batch++) {
        is_ok = time_batch(work, frames, calls_only, &seconds[batch]);
    }
    if (is_ok) {
        *milliseconds = 1000 * median_of(seconds, batches);
    }
    return is_ok;
}

bool time_to_idle(const timed_work *work, double *milliseconds) {
    return time_median(work, false, milliseconds);
}

bool time_calls(const timed_work *work, double *milliseconds) {
    return time_median(work, true, milliseconds);
}
