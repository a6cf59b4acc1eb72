/* The inside of the reports on a device. */
#ifndef SKL_BODIES_REPORTS_GPU_H
#define SKL_BODIES_REPORTS_GPU_H

#include "bodies/reports/reports.h"
#include "gpu/record.h"

#define SKL_BODY_REPORTS 4U /* On their way at once. */
#define SKL_JOURNAL_BYTES(entries)                                                                 \
    (sizeof(skl_journal_head) + (entries) * sizeof(skl_journal_entry))

typedef struct skl_body_report {
    skl_readback *news; /* The counts, and then the journal. */
    skl_readback *poses;
    uint64_t frame;
    uint32_t piece_end;
    bool has_journal;
    bool is_stale; /* A snapshot has been restored since. */
    skl_pose_moment last_step;
    skl_notice_moment last_tick;
} skl_body_report;

struct skl_report_device {
    skl_gpu *gpu;
    skl_body_report reports[SKL_BODY_REPORTS];
    uint32_t oldest, count;
    uint32_t pose_room;
    bool has_news;
    skl_readback *capture;

    WGPUBuffer journal;
    skl_point anchor;      /* Of its places, from the world's first origin. */
    uint32_t most_entries; /* The journal has no more than this. With 0 it is to start afresh. */
    bool is_reported;      /* The journal was, in... */
    uint64_t reported_frame;
    const skl_program *counting, *gathering, *reacting;
};

static inline skl_binding skl_array_binding(const skl_bodies *bodies, skl_array_id array) {
    return (skl_binding){bodies->stock.buffers[array].buffer};
}

/* notices_gpu.c */

skirl_result skl_journal_create(skl_report_device *device);

/* A second step in a frame reports over the first, so the journal is kept until the frame is over.
 */
void skl_journal_forget_reported(skl_report_device *device);

#endif
