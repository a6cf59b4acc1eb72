/* In a CPU-only core no device can be opened, so no other call here is ever given one. */
#include "base/error.h"
#include "gpu/gpu.h"

void skirl_device_init(skirl_device_desc *desc, size_t size) {
    skirl_device_desc defaults = {.large_buffers = true};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

skirl_result skirl_device_open(const skirl_device_desc *desc, skirl_device **device,
                               skirl_error *error) {
    (void)desc;
    (void)device;
    return SKL_FAIL(error, SKIRL_ERROR_NO_DEVICE, "this build of Skirl has no WebGPU");
}

void skirl_device_release(skirl_device *device) {
    (void)device;
}

void skirl_device_get_info(const skirl_device *device, skirl_device_info *info) {
    (void)device;
    (void)info;
}

void skirl_device_report_lost(skirl_device *device) {
    (void)device;
}
