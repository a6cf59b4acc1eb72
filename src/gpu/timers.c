/* The GPU time of each pass, from timestamp queries that are read back a few frames late. */
#include "base/alloc.h"
#include "base/error.h"
#include "gpu/frame.h"

#include <string.h>

#define MAX_TIMED_PASSES 1024
#define MAX_LABELS 128
#define FRAMES_IN_FLIGHT 4

typedef struct pass_stamps {
    uint64_t begin;
    uint64_t end;
} pass_stamps;

typedef struct timed_frame {
    skl_readback *readback;
    uint64_t number;
    const char *labels[MAX_TIMED_PASSES];
    uint32_t pass_count;
    uint32_t resolved_count;
} timed_frame;

struct skl_timers {
    WGPUQuerySet queries;
    WGPUBuffer resolved;
    timed_frame frames[FRAMES_IN_FLIGHT];
    timed_frame *recording; /* The last frame to have begun. */
    skirl_pass_time times[MAX_LABELS];
    uint32_t time_count;
    uint64_t times_frame; /* The number of the frame that `times` came from. */
};

skirl_result skl_timers_create(skl_gpu *gpu) {
    skl_timers *timers = skl_alloc(gpu->allocator, 1, sizeof *timers);
    if (!timers) {
        return SKL_OUT_OF_MEMORY(gpu->error, "timestamps");
    }
    gpu->timers = timers;
    const uint64_t bytes = MAX_TIMED_PASSES * sizeof(pass_stamps);
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        SKL_TRY(skl_readback_create(gpu, "timestamps", bytes, &timers->frames[i].readback));
    }
    SKL_TRY(skl_gpu_buffer(gpu, "timestamps", bytes,
                           WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                           &timers->resolved));
    WGPUQuerySetDescriptor descriptor = {
        .label = skl_string_view("timestamps"),
        .type = WGPUQueryType_Timestamp,
        .count = 2 * MAX_TIMED_PASSES,
    };
    skl_device_begin_catching(gpu->device);
    timers->queries = wgpuDeviceCreateQuerySet(gpu->device->handle, &descriptor);
    return skl_device_end_catching(gpu->device, "timestamps", gpu->error);
}

void skl_timers_destroy(skl_gpu *gpu) {
    skl_timers *timers = gpu->timers;
    if (!timers) {
        return;
    }
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        skl_readback_destroy(timers->frames[i].readback);
    }
    if (timers->resolved) {
        wgpuBufferRelease(timers->resolved);
    }
    if (timers->queries) {
        wgpuQuerySetRelease(timers->queries);
    }
    skl_free(gpu->allocator, timers);
}

static void add_time(skl_timers *timers, const char *label, double seconds) {
    uint32_t i = 0;
    while (i < timers->time_count && strcmp(timers->times[i].name, label) != 0) {
        i++;
    }
    if (i == MAX_LABELS) {
        return;
    }
    if (i == timers->time_count) {
        timers->times[timers->time_count++] = (skirl_pass_time){.name = label};
    }
    timers->times[i].seconds += (float)seconds;
}

static void sum_frame(skl_gpu *gpu, const timed_frame *frame, const pass_stamps *stamps) {
    double seconds_per_count = skl_device_timestamp_seconds(gpu->device);
    gpu->timers->time_count = 0;
    gpu->timers->times_frame = frame->number;
    for (uint32_t i = 0; i < frame->resolved_count; i++) {
        /* A GPU's clock may be reset in the middle of a pass. */
        uint64_t counts = stamps[i].end > stamps[i].begin ? stamps[i].end - stamps[i].begin : 0;
        add_time(gpu->timers, frame->labels[i], (double)counts * seconds_per_count);
    }
}

/* Keeps the times of the newest frame that has arrived. */
static void collect(skl_gpu *gpu) {
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        timed_frame *frame = &gpu->timers->frames[i];
        const pass_stamps *stamps = skl_readback_data(frame->readback);
        if (!stamps) {
            continue;
        }
        if (frame->number >= gpu->timers->times_frame) {
            sum_frame(gpu, frame, stamps);
        }
        skl_readback_reset(frame->readback);
    }
}

static timed_frame *frame_being_recorded(const skl_gpu *gpu) {
    timed_frame *frame = gpu->timers ? gpu->timers->recording : NULL;
    return frame && frame->number == gpu->frame_number ? frame : NULL;
}

/* NULL if the CPU is so far ahead that every readback is in flight. */
static timed_frame *begin_timed_frame(skl_gpu *gpu) {
    collect(gpu);
    for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        timed_frame *frame = &gpu->timers->frames[i];
        if (skl_readback_is_free(frame->readback)) {
            frame->number = gpu->frame_number;
            frame->pass_count = 0;
            frame->resolved_count = 0;
            gpu->timers->recording = frame;
            return frame;
        }
    }
    return NULL;
}

WGPUQuerySet skl_timers_add_pass(skl_gpu *gpu, const char *label, uint32_t *first) {
    timed_frame *frame = frame_being_recorded(gpu);
    if (!frame && gpu->timers) {
        frame = begin_timed_frame(gpu);
    }
    if (!frame || frame->pass_count == MAX_TIMED_PASSES) {
        return NULL;
    }
    *first = 2 * frame->pass_count;
    frame->labels[frame->pass_count++] = label;
    return gpu->timers->queries;
}

/* Skirl is not told which close is the last of a host's frame, so each one that follows new passes
 * resolves them all. One inside a host's render pass follows none. */
void skl_timers_resolve(skl_gpu *gpu) {
    timed_frame *frame = frame_being_recorded(gpu);
    if (!frame || frame->resolved_count == frame->pass_count) {
        return;
    }
    frame->resolved_count = frame->pass_count;
    wgpuCommandEncoderResolveQuerySet(gpu->encoder, gpu->timers->queries, 0, 2 * frame->pass_count,
                                      gpu->timers->resolved, 0);
    wgpuCommandEncoderCopyBufferToBuffer(gpu->encoder, gpu->timers->resolved, 0,
                                         skl_readback_target(frame->readback), 0,
                                         frame->pass_count * sizeof(pass_stamps));
}

uint32_t skl_gpu_get_pass_times(skl_gpu *gpu, skirl_pass_time *times, uint32_t capacity) {
    if (!gpu->timers) {
        return 0;
    }
    collect(gpu);
    for (uint32_t i = 0; times && i < capacity && i < gpu->timers->time_count; i++) {
        times[i] = gpu->timers->times[i];
    }
    return gpu->timers->time_count;
}
