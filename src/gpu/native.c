/* The only file that uses wgpu-native's additions to webgpu.h. */
#include "gpu/device.h"

#include <wgpu.h>

/* Any flag replaces the defaults, with which a compute pass checks each indirect draw. That takes a
 * seventh of a stage's CPU time, and only Skirl's own shaders write those draws. Direct3D needs the
 * pass, to tell a shader the draw's first vertex. */
#ifdef _WIN32
#define INSTANCE_FLAGS WGPUInstanceFlag_Default
#else
#define INSTANCE_FLAGS WGPUInstanceFlag_DiscardHalLabels
#endif

WGPUInstance skl_create_instance(bool fallback) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        .backends = fallback ? WGPUInstanceBackend_Secondary : WGPUInstanceBackend_Primary,
        .flags = INSTANCE_FLAGS,
    };
    return wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
}

void skl_device_submit(skirl_device *device, WGPUCommandBuffer commands) {
    uint64_t *oldest = &device->submissions[device->submit_count % SKL_MAX_SUBMITS_IN_FLIGHT];
    if (device->submit_count++ >= SKL_MAX_SUBMITS_IN_FLIGHT) {
        wgpuDevicePoll(device->handle, true, oldest);
    }
    *oldest = wgpuQueueSubmitForIndex(device->queue, 1, &commands);
}

void skl_device_poll(skirl_device *device) {
    if (device->instance || device->may_submit) {
        wgpuDevicePoll(device->handle, false, NULL);
    }
}

void skl_device_wait(skirl_device *device) {
    wgpuDevicePoll(device->handle, true, NULL);
}

double skl_device_timestamp_seconds(const skirl_device *device) {
    const double seconds_per_nanosecond = 1.0e-9;
    return wgpuQueueGetTimestampPeriod(device->queue) * seconds_per_nanosecond;
}
