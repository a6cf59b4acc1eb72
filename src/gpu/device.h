/* The inside of a device: what the worlds that share it have in common. */
#ifndef SKL_GPU_DEVICE_H
#define SKL_GPU_DEVICE_H

#include "gpu/record.h"
#include "skirl/device.h"

/* Skirl's own submits that may be unfinished before the next one waits for the oldest. */
#define SKL_PROGRAM_LISTS 256
#define SKL_MAX_SUBMITS_IN_FLIGHT 8

struct skirl_device {
    skirl_allocator allocator;
    uint32_t references;
    WGPUInstance instance; /* NULL if the host processes events itself. */
    WGPUDevice handle;
    WGPUQueue queue;
    WGPULimits limits;
    skirl_device_info info;
    bool may_submit;
    bool lost;
    skirl_error caught; /* The first error that WebGPU has reported and nobody has taken. */

    skl_program *programs[SKL_PROGRAM_LISTS];               /* By their sources. */
    WGPUSampler samplers[WGPUAddressMode_MirrorRepeat + 1]; /* The first compares depths. */
    uint64_t submissions[SKL_MAX_SUBMITS_IN_FLIGHT];
    uint64_t submit_count;
};

static inline WGPUStringView skl_string_view(const char *text) {
    return (WGPUStringView){.data = text, .length = WGPU_STRLEN};
}

/* A device with one reference and no WebGPU objects yet. */
skirl_result skl_device_create(const skirl_allocator *allocator, skirl_device **device,
                               skirl_error *error);

/* Fills in the queue, limits and info of a device whose handle is set. */
skirl_result skl_device_describe(skirl_device *device, WGPUAdapter adapter, bool timestamps,
                                 skirl_error *error);

/* Refuses a device below the limits that Skirl's shaders are written for. */
skirl_result skl_check_limits(const WGPULimits *limits, skirl_error *error);

/* Errors (errors.c) */

skirl_result skl_device_check_alive(const skirl_device *device, skirl_error *error);

/* WebGPU's errors between these two, which nest, become a result about `what`. */
void skl_device_begin_catching(skirl_device *device);
skirl_result skl_device_end_catching(skirl_device *device, const char *what, skirl_error *error);

void skl_device_note_error(skirl_device *device, WGPUErrorType type, WGPUStringView message);

/* Copies as much as fits, on one line. */
void skl_copy_string_view(char *to, size_t capacity, WGPUStringView from);

/* What webgpu.h leaves to each implementation (native.c) */

/* `fallback` chooses the graphics APIs of last resort: OpenGL and Direct3D 11. */
WGPUInstance skl_create_instance(bool fallback);
void skl_device_submit(skirl_device *device, WGPUCommandBuffer commands);
void skl_device_poll(skirl_device *device);
void skl_device_wait(skirl_device *device);
double skl_device_timestamp_seconds(const skirl_device *device);

#endif
