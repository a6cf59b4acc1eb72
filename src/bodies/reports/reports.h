/* What the host reads of the bodies. */
#ifndef SKL_BODIES_REPORTS_H
#define SKL_BODIES_REPORTS_H

#include "bodies/reports/export_shared.h"
#include "bodies/reports/journal_shared.h"
#include "bodies/reports/reaction_shared.h"
#include "bodies/reports/readout.h"
#include "bodies/state.h"

typedef struct skl_captured_body {
    skirl_body handle;
    uint64_t number;
    skl_span particles, pieces;
    bool has_pressure; /* An agent keeps its stride there. */
} skl_captured_body;

#define SKL_CAPTURED_ARRAYS 3U

typedef struct skl_body_capture {
    skl_captured_body *bodies; /* Oldest first. */
    uint32_t body_count;
    struct skl_captured_array {
        skl_array_id id;
        size_t offset, bytes;
    } arrays[SKL_CAPTURED_ARRAYS];
    unsigned char *memory; /* Those arrays, end to end. */
    size_t bytes;
    skl_arrays at;
    float *masses;
    skl_point anchor;
    float fraction;
    bool is_pending;
} skl_body_capture;

/* A step's drawn moment, and the bodies that were there: those with a lower number. */
typedef struct skl_pose_moment {
    uint64_t made;
    float fraction;
} skl_pose_moment;

typedef struct skl_notice_moment {
    uint64_t tick;
    skl_point anchor; /* From the world's first origin. */
} skl_notice_moment;

/* The readbacks of one device. */
typedef struct skl_report_device skl_report_device;

typedef struct skl_body_reports {
    skl_report_device *device, *next_device; /* NULL on the CPU. */
    skl_body_capture capture;
    skl_pose_moment last_step;
    skl_notice_moment last_tick;
    uint32_t gathered; /* That tick's notices, on the CPU. */

    /* On the GPU, the last poses to come back. */
    skl_piece_pose *poses;
    uint32_t pose_capacity;
    skl_pose_moment posed;

    uint32_t counts_seen[SKL_BODY_COUNTS]; /* They wrap, and start again on a new engine. */
    uint64_t totals[SKL_COUNT_FORCES];
    uint64_t happenings[SKL_HAPPENINGS];
    uint32_t tallies_seen[SKL_HAPPENINGS]; /* Of the journal. They wrap too. */
    uint64_t restarts;

    skl_body_range *ranges; /* Of the shared buffer, by export.c. */
    uint32_t range_count, range_capacity;
    uint64_t ranged_version;
} skl_body_reports;

/* Before a body is added: makes room for its notices and poses, and compiles. */
skirl_result skl_fit_reports(skl_bodies *bodies, const skl_body *body);

/* For the next engine and stock. Settling keeps what that made, or undoes it. */
skirl_result skl_reports_try_engine(skl_bodies *bodies);
void skl_reports_settle_engine(skl_bodies *bodies, bool keep);
void skl_reports_release(skl_bodies *bodies);

void skl_take_body_counts(skl_bodies *bodies, const uint32_t counts[SKL_BODY_COUNTS]);

/* notices.c */

/* No notice has this slot or a later one. */
static inline uint32_t skl_notice_end(const skl_bodies *bodies) {
    return bodies->stock.vacancies[SKL_PER_NOTICE].end;
}

/* The last thing in a tick: moves its notices to SKL_GATHERED, and makes events of them. */
void skl_gather_notices(skl_bodies *bodies, const skl_moment *moment);

/* Queues an entry of that tick or an earlier one for the host. */
void skl_tell_event(const skl_bodies *bodies, const skl_journal_entry *entry,
                    skl_notice_moment last);

/* reactions.c */

/* The first with that key or a higher one. */
uint32_t skl_first_rule_from(const skl_rule *rules, uint32_t count, uint32_t key);

/* That it raises when it breaks. */
uint32_t skl_dust_bursts(const skl_body *body);

/* Fills the outlets' runs from the notices of the tick that has just ended. */
void skl_bodies_react(const skl_bodies *bodies, const skl_outlet *outlets, uint32_t count,
                      const skl_rule *rules, skl_spawns *spawns);

/* capture.c */

/* One body's own items, as the host can read them. A kind that has no faces or poses gives NULL. */
typedef struct skl_body_view {
    const skl_shown *shown;
    const skl_face *faces;
    const skl_piece_pose *poses;
    skl_point anchor;
    float fraction; /* How far through their last tick the drawn moment is. */
} skl_body_view;

/* The live state on the CPU. On the GPU it is the last capture, or SKIRL_PENDING if that has not
 * arrived or is older than the body; poll first. It lasts until the next call that changes either.
 */
skirl_result skl_view_body(const skl_bodies *bodies, const skl_body_item *item,
                           skl_body_view *view);

void skl_finish_body_capture(skl_body_capture *capture, const void *memory);
void skl_free_body_capture(const skirl_allocator *allocator, skl_body_capture *capture);

/* reports_gpu.c */

/* Destroy it after a failure too. */
skirl_result skl_report_device_create(const skl_bodies *bodies, skl_gpu *gpu,
                                      skl_report_device **device);
void skl_report_device_destroy(const skl_bodies *bodies, skl_report_device *device);

/* Makes what any body needs, and room for the poses of so many pieces. */
skirl_result skl_report_device_fit(skl_report_device *device, uint32_t pieces);
skirl_result skl_report_device_capture(skl_bodies *bodies, const skl_body_capture *capture);
void skl_report_device_note_step(skl_report_device *device);
void skl_report_device_report(skl_bodies *bodies);
bool skl_report_device_poll(skl_bodies *bodies);

/* Its WGPUBuffer, or NULL before the first body. */
void *skl_report_device_journal(const skl_report_device *device);

/* Whatever is on its way will be ignored. */
void skl_report_device_forget(skl_report_device *device);

/* notices_gpu.c */

void skl_report_device_gather(const skl_bodies *bodies, skl_harvest harvest);
skirl_result skl_report_device_compile_reactions(skl_report_device *device);
void skl_report_device_react(const skl_bodies *bodies, const skl_outlet *outlets, uint32_t count,
                             const skl_rule *rules, const skl_spawns *spawns);

#endif
