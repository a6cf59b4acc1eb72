/* In a CPU-only core no device can be made, so no other call here is ever given one. */
#include "bodies/state.h"

skirl_result skl_pass_device_create(const skl_bodies *bodies, skl_gpu *gpu,
                                    const skl_pass_device *earlier, skl_pass_device **device) {
    (void)bodies;
    (void)gpu;
    (void)earlier;
    (void)device;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_pass_device_destroy(const skl_bodies *bodies, skl_pass_device *device) {
    (void)bodies;
    (void)device;
}

skirl_result skl_pass_device_compile(skl_pass_device *device, const skl_body_pass *pass) {
    (void)device;
    (void)pass;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_pass_device_begin(const skl_bodies *bodies) {
    (void)bodies;
}

void skl_pass_device_run(const skl_bodies *bodies, const skl_body_pass *pass, const skl_job *job) {
    (void)bodies;
    (void)pass;
    (void)job;
}
