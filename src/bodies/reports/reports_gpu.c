/* What comes back from the GPU: counts, events and poses each frame, and a capture when asked for.
 */
#include "bodies/reports/reports_gpu.h"

#include <string.h>

#define COUNTS_BYTES (SKL_BODY_COUNTS * sizeof(uint32_t))

skirl_result skl_report_device_create(const skl_bodies *bodies, skl_gpu *gpu,
                                      skl_report_device **device) {
    *device = skl_alloc(bodies->world.allocator, 1, sizeof **device);
    if (!*device) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "the bodies' reports");
    }
    (*device)->gpu = gpu;
    return SKIRL_OK;
}

void skl_report_device_destroy(const skl_bodies *bodies, skl_report_device *device) {
    if (device) {
        for (uint32_t i = 0; i < SKL_BODY_REPORTS; i++) {
            skl_readback_destroy(device->reports[i].poses);
            skl_readback_destroy(device->reports[i].news);
        }
        if (device->journal) {
            wgpuBufferRelease(device->journal);
        }
        skl_readback_destroy(device->capture);
        skl_free(bodies->world.allocator, device);
    }
}

/* Poses on their way are given up, and the next report brings newer ones. */
skirl_result skl_report_device_fit(skl_report_device *device, uint32_t pieces) {
    SKL_TRY(device->journal ? SKIRL_OK : skl_journal_create(device));
    for (uint32_t i = 0; i < SKL_BODY_REPORTS; i++) {
        skl_readback **news = &device->reports[i].news;
        SKL_TRY(*news ? SKIRL_OK
                      : skl_readback_create(device->gpu, "bodies' events",
                                            COUNTS_BYTES + SKL_JOURNAL_BYTES(SKL_JOURNAL_ENTRIES),
                                            news));
    }
    for (uint32_t i = 0; i < SKL_BODY_REPORTS && pieces > device->pose_room; i++) {
        skl_body_report *each = &device->reports[i];
        skl_readback *larger = NULL;
        SKL_TRY(skl_readback_create(device->gpu, "bodies' poses", pieces * sizeof(skl_piece_pose),
                                    &larger));
        skl_readback_destroy(each->poses);
        each->poses = larger;
        each->piece_end = 0;
        device->has_news |= device->count > 0;
    }
    device->pose_room = skl_max_u32(device->pose_room, pieces);
    return SKIRL_OK;
}

skirl_result skl_report_device_capture(skl_bodies *bodies, const skl_body_capture *capture) {
    skl_report_device *device = bodies->reports->device;
    skl_readback *made = NULL;
    SKL_TRY(skl_readback_create(device->gpu, "bodies' capture", capture->bytes, &made));
    skirl_result result = skl_gpu_open(device->gpu);
    if (result == SKIRL_OK) {
        skl_stock_flush(&bodies->stock);
        for (uint32_t i = 0; i < SKL_CAPTURED_ARRAYS; i++) {
            struct skl_captured_array array = capture->arrays[i];
            skl_gpu_copy(device->gpu, skl_array_binding(bodies, array.id),
                         skl_readback_target(made), array.offset, array.bytes);
        }
        result = skl_gpu_close(device->gpu);
    }
    skl_readback_destroy(result == SKIRL_OK ? device->capture : made);
    device->capture = result == SKIRL_OK ? made : device->capture;
    return result;
}

void skl_report_device_note_step(skl_report_device *device) {
    device->has_news = true;
}

static skl_body_report *report_at(skl_report_device *device, uint32_t index) {
    return &device->reports[(device->oldest + index) % SKL_BODY_REPORTS];
}

static void fill_report(const skl_bodies *bodies, skl_report_device *device,
                        skl_body_report *report) {
    skl_gpu *gpu = device->gpu;
    skl_journal_forget_reported(device);
    *report = (skl_body_report){.news = report->news,
                                .poses = report->poses,
                                .frame = skl_gpu_frame_number(gpu),
                                .piece_end = bodies->stock.vacancies[SKL_PER_PIECE].end,
                                .has_journal = device->most_entries > 0,
                                .last_step = bodies->reports->last_step,
                                .last_tick = {bodies->reports->last_tick.tick, device->anchor}};
    WGPUBuffer news = skl_readback_target(report->news);
    skl_gpu_copy(gpu, skl_array_binding(bodies, SKL_COUNTS), news, 0, COUNTS_BYTES);
    if (report->has_journal) {
        skl_gpu_copy(gpu, (skl_binding){device->journal}, news, COUNTS_BYTES,
                     SKL_JOURNAL_BYTES(device->most_entries));
    }
    if (report->piece_end > 0) {
        skl_gpu_copy(gpu, skl_array_binding(bodies, SKL_POSES), skl_readback_target(report->poses),
                     0, report->piece_end * sizeof(skl_piece_pose));
    }
    device->is_reported = true;
    device->reported_frame = report->frame;
}

/* A second step in a frame reports over the first. Even one with no tick leaves the buffers up to
 * date, for drawing in a pass that cannot copy. */
void skl_report_device_report(skl_bodies *bodies) {
    skl_report_device *device = bodies->reports->device;
    skl_stock_flush(&bodies->stock);
    uint64_t frame = skl_gpu_frame_number(device->gpu);
    bool is_begun = device->count > 0 && report_at(device, device->count - 1)->frame == frame;
    if (!device->has_news || (!is_begun && device->count == SKL_BODY_REPORTS)) {
        return;
    }
    device->count += !is_begun;
    fill_report(bodies, device, report_at(device, device->count - 1));
    device->has_news = false;
}

/* Poses that a second step in their frame has made needless are on their way all the same. */
static bool has_arrived(const skl_body_report *report) {
    bool awaits_poses =
        report->poses && !skl_readback_is_free(report->poses) && !skl_readback_data(report->poses);
    return skl_readback_data(report->news) && !awaits_poses;
}

static void take_journal(const skl_bodies *bodies, const skl_journal_head *head,
                         skl_notice_moment last) {
    const skl_journal_entry *entries = (const skl_journal_entry *)(head + 1);
    uint32_t count = skl_min_u32(head->count, SKL_JOURNAL_ENTRIES);
    bodies->world.events->dropped += head->count - count;
    for (uint32_t i = 0; i < SKL_HAPPENINGS; i++) {
        uint32_t *seen = &bodies->reports->tallies_seen[i];
        bodies->reports->happenings[i] += head->tallies[i] - *seen;
        *seen = head->tallies[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        skl_tell_event(bodies, &entries[i], last);
    }
}

static void take_report(skl_bodies *bodies, const skl_body_report *report) {
    skl_body_reports *reports = bodies->reports;
    const uint32_t *counts = skl_readback_data(report->news);
    skl_take_body_counts(bodies, counts);
    if (report->has_journal) {
        take_journal(bodies, (const skl_journal_head *)(counts + SKL_BODY_COUNTS),
                     report->last_tick);
    }
    const skl_piece_pose *poses = report->piece_end > 0 ? skl_readback_data(report->poses) : NULL;
    if (poses) {
        memcpy(reports->poses, poses, report->piece_end * sizeof *poses);
        reports->posed = report->last_step;
    }
}

bool skl_report_device_poll(skl_bodies *bodies) {
    skl_report_device *device = bodies->reports->device;
    while (device->count > 0 && has_arrived(report_at(device, 0))) {
        const skl_body_report *report = report_at(device, 0);
        if (!report->is_stale) {
            take_report(bodies, report);
        }
        skl_readback_reset(report->news);
        if (report->poses) {
            skl_readback_reset(report->poses);
        }
        device->oldest = (device->oldest + 1) % SKL_BODY_REPORTS;
        device->count--;
    }
    if (device->capture && skl_readback_data(device->capture)) {
        skl_finish_body_capture(&bodies->reports->capture, skl_readback_data(device->capture));
        skl_readback_destroy(device->capture);
        device->capture = NULL;
    }
    return device->has_news;
}

void *skl_report_device_journal(const skl_report_device *device) {
    return device->journal;
}

void skl_report_device_forget(skl_report_device *device) {
    for (uint32_t i = 0; i < SKL_BODY_REPORTS; i++) {
        device->reports[i].is_stale = true;
    }
    device->is_reported = false;
    device->most_entries = 0;
    skl_readback_destroy(device->capture);
    device->capture = NULL;
}
