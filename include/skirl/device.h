/* Skirl: a GPU for worlds to simulate and draw on. To lend your own, see skirl/webgpu.h.
 *
 * A world opens a device by itself when it needs one. Open one here to share it, and its compiled
 * pipelines, between worlds. Use the worlds of one device from one thread at a time. */
#ifndef SKIRL_DEVICE_H
#define SKIRL_DEVICE_H

#include "skirl/base.h"

typedef struct skirl_device_desc {
    size_t size;
    skirl_allocator allocator;
    bool large_buffers;  /* Ask for the adapter's largest buffers; else WebGPU's defaults. true */
    bool timestamps;     /* Time each pass, where the adapter can. false */
    uint32_t max_groups; /* Dispatch no more workgroups than this at once. 0: the device's limit */
} skirl_device_desc;
SKIRL_DEFAULTS(skirl_device)

typedef enum skirl_adapter_kind {
    SKIRL_ADAPTER_SOFTWARE,
    SKIRL_ADAPTER_INTEGRATED,
    SKIRL_ADAPTER_DISCRETE
} skirl_adapter_kind;

typedef struct skirl_device_info {
    size_t size; /* Set this to sizeof before the call. */
    char name[128];
    char driver[128];
    char graphics_api[16]; /* "Vulkan", "Metal", "Direct3D 12", "OpenGL"... */
    skirl_adapter_kind kind;
    uint64_t max_buffer_bytes; /* The largest storage buffer that can be made and bound. */
    uint32_t max_texture_size;
    uint32_t max_groups;
    bool timestamps;
} skirl_device_info;

/* Blocks until the adapter answers. `error` may be NULL. */
SKIRL_API skirl_result skirl_device_open(const skirl_device_desc *desc, skirl_device **device,
                                         skirl_error *error);

/* Drops the caller's reference. Each world that uses the device holds one of its own. */
SKIRL_API void skirl_device_release(skirl_device *device);

SKIRL_API void skirl_device_get_info(const skirl_device *device, skirl_device_info *info);

/* Tells Skirl that the device is lost. Skirl notices by itself on a device that it opened. */
SKIRL_API void skirl_device_report_lost(skirl_device *device);

#endif
