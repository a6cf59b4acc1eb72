/* A CPU-only core has no `skl_gpu` to make a device with. */
#include "bodies/reports/reports.h"

skirl_result skl_report_device_create(const skl_bodies *bodies, skl_gpu *gpu,
                                      skl_report_device **device) {
    (void)bodies;
    (void)gpu;
    (void)device;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_report_device_destroy(const skl_bodies *bodies, skl_report_device *device) {
    (void)bodies;
    (void)device;
}

skirl_result skl_report_device_fit(skl_report_device *device, uint32_t pieces) {
    (void)device;
    (void)pieces;
    return SKIRL_ERROR_NO_DEVICE;
}

skirl_result skl_report_device_capture(skl_bodies *bodies, const skl_body_capture *capture) {
    (void)bodies;
    (void)capture;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_report_device_note_step(skl_report_device *device) {
    (void)device;
}

void skl_report_device_report(skl_bodies *bodies) {
    (void)bodies;
}

bool skl_report_device_poll(skl_bodies *bodies) {
    (void)bodies;
    return false;
}

void *skl_report_device_journal(const skl_report_device *device) {
    (void)device;
    return NULL;
}

void skl_report_device_forget(skl_report_device *device) {
    (void)device;
}

void skl_report_device_gather(const skl_bodies *bodies, skl_harvest harvest) {
    (void)bodies;
    (void)harvest;
}

skirl_result skl_report_device_compile_reactions(skl_report_device *device) {
    (void)device;
    return SKIRL_ERROR_NO_DEVICE;
}

void skl_report_device_react(const skl_bodies *bodies, const skl_outlet *outlets, uint32_t count,
                             const skl_rule *rules, const skl_spawns *spawns) {
    (void)bodies;
    (void)outlets;
    (void)count;
    (void)rules;
    (void)spawns;
}
