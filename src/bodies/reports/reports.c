/* The life of the reports, and the poses and counts that they bring. */
#include "bodies/reports/reports.h"

#include <string.h>

/* So that a shader can be given their buffer in place of the pieces', or the poses'. */
#define LEAST_GATHERED 16U
_Static_assert(LEAST_GATHERED * sizeof(skl_notice) >= sizeof(skl_piece) + sizeof(skl_piece_pose),
               "it holds either");

static skirl_result fit_device(skl_bodies *bodies, skl_report_device *device, uint32_t pieces) {
    skl_body_reports *reports = bodies->reports;
    if (!SKL_RESERVE(bodies->world.allocator, reports->poses, reports->pose_capacity, pieces)) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "the bodies' poses");
    }
    return skl_report_device_fit(device, reports->pose_capacity);
}

skirl_result skl_fit_reports(skl_bodies *bodies, const skl_body *body) {
    skl_report_device *device = bodies->reports->device;
    uint32_t pieces = body->first[SKL_PER_PIECE] + body->count[SKL_PER_PIECE];
    if (!SKL_RESERVE(bodies->world.allocator, bodies->reports->ranges,
                     bodies->reports->range_capacity,
                     SKL_RANGES_PER_BODY * ((size_t)bodies->count + 1))) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "a body");
    }
    uint32_t notices = body->first[SKL_PER_NOTICE] + body->count[SKL_PER_NOTICE];
    SKL_TRY(skl_stock_fit(&bodies->stock, SKL_GATHERED, skl_max_u32(notices, LEAST_GATHERED)));
    return device ? fit_device(bodies, device, pieces) : SKIRL_OK;
}

skirl_result skl_reports_try_engine(skl_bodies *bodies) {
    if (!bodies->reports) {
        bodies->reports = skl_alloc(bodies->world.allocator, 1, sizeof *bodies->reports);
    }
    if (!bodies->reports) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "bodies");
    }
    skl_gpu *gpu = bodies->next_engine.gpu;
    skl_report_device **device = &bodies->reports->next_device;
    SKL_TRY(gpu ? skl_report_device_create(bodies, gpu, device) : SKIRL_OK);
    return gpu && bodies->count > 0 ? fit_device(bodies, *device, bodies->stock.lengths[SKL_POSES])
                                    : SKIRL_OK;
}

void skl_reports_settle_engine(skl_bodies *bodies, bool keep) {
    skl_body_reports *reports = bodies->reports;
    if (!reports) {
        return;
    }
    skl_report_device_destroy(bodies, keep ? reports->device : reports->next_device);
    if (keep) {
        reports->device = reports->next_device;
        reports->restarts += bodies->count;
        reports->posed = (skl_pose_moment){0};
        memset(reports->counts_seen, 0, sizeof reports->counts_seen);
        memset(reports->tallies_seen, 0, sizeof reports->tallies_seen);
    }
    if (keep && reports->capture.is_pending) {
        skl_free_body_capture(bodies->world.allocator, &reports->capture);
    }
    reports->next_device = NULL;
}

void skl_reports_release(skl_bodies *bodies) {
    skl_body_reports *reports = bodies->reports;
    if (reports) {
        skl_report_device_destroy(bodies, reports->device);
        skl_free_body_capture(bodies->world.allocator, &reports->capture);
        skl_free(bodies->world.allocator, reports->poses);
        skl_free(bodies->world.allocator, reports->ranges);
        skl_free(bodies->world.allocator, reports);
    }
}

void skl_bodies_note_step(skl_bodies *bodies, float fraction) {
    skl_body_reports *reports = bodies->reports;
    reports->last_step = (skl_pose_moment){bodies->made, fraction};
    if (reports->device && bodies->count > 0) {
        skl_report_device_note_step(reports->device);
    }
}

void skl_bodies_report(skl_bodies *bodies) {
    if (bodies->reports->device) {
        skl_report_device_report(bodies);
    }
}

void skl_take_body_counts(skl_bodies *bodies, const uint32_t counts[SKL_BODY_COUNTS]) {
    skl_body_reports *reports = bodies->reports;
    for (uint32_t i = 0; i < SKL_COUNT_FORCES; i++) {
        reports->totals[i] += counts[i] - reports->counts_seen[i];
    }
    memcpy(reports->counts_seen, counts, sizeof reports->counts_seen);
}

bool skl_bodies_poll(skl_bodies *bodies) {
    if (bodies->stock.host.counts) {
        skl_take_body_counts(bodies, bodies->stock.host.counts);
    }
    return bodies->reports->device && skl_report_device_poll(bodies);
}

void skl_bodies_get_stats(const skl_bodies *bodies, skirl_stats *stats) {
    const uint64_t *totals = bodies->reports->totals;
    stats->bodies = bodies->count;
    stats->body_particles = bodies->particles;
    stats->body_substeps = bodies->count > 0 ? bodies->tick.substeps : 0;
    for (skl_array_id array = SKL_NO_ARRAY + 1; array < SKL_ARRAYS; array++) {
        stats->body_bytes +=
            bodies->stock.capacities[array] * (uint64_t)skl_array_rows[array].item_bytes;
    }
    stats->body_clamps = totals[SKL_COUNT_CLAMPS];
    stats->contacts_dropped = totals[SKL_COUNT_CONTACTS];
    stats->pairs_dropped = totals[SKL_COUNT_PAIRS];
    const uint64_t *happenings = bodies->reports->happenings;
    stats->body_impact_events = happenings[0];
    stats->slide_events = happenings[SKL_NOTICE_SLIDE - SKL_NOTICE_IMPACT];
    stats->tear_events = happenings[SKL_NOTICE_TEAR - SKL_NOTICE_IMPACT];
    stats->break_events = happenings[SKL_NOTICE_BREAK - SKL_NOTICE_IMPACT];
    stats->events_dropped += totals[SKL_COUNT_EVENTS];
    stats->bodies_restarted = bodies->reports->restarts;
    stats->tears = totals[SKL_COUNT_TEARS];
}

skirl_result skl_bodies_get_transform(const skl_bodies *bodies, skirl_body handle, uint32_t piece,
                                      skirl_transform *transform, skl_point *position) {
    skl_body_item *item = NULL;
    SKL_TRY(skl_find_body(bodies, handle, SKL_RIGID, &item));
    skl_span pieces = skl_body_span(skl_body_at(bodies, item->slot), SKL_PER_PIECE);
    SKL_TRY(skl_check_range(bodies->world.error, "piece", piece, 0, pieces.count - 1));
    /* The host's own array is live on the CPU. On the GPU it has how a body started. */
    const skl_body_reports *reports = bodies->reports;
    bool has_come_back = item->number < reports->posed.made;
    const skl_piece_pose *pose =
        (has_come_back ? reports->poses : bodies->stock.host.poses) + pieces.first + piece;
    float fraction = (has_come_back ? reports->posed : reports->last_step).fraction;
    skirl_quat rotation = skl_quat_mix(pose->rotation_before, pose->rotation, fraction);
    skl_point centre =
        skl_point_add(bodies->anchor, skl_mix3(pose->centre_before, pose->centre, fraction));
    *position = skl_point_add(centre, skl_rotate(rotation, skl_scale(pose->pivot, -pose->scale)));
    *transform = (skirl_transform){.rotation = rotation,
                                   .velocity = pose->velocity,
                                   .spin = pose->spin,
                                   .scale = pose->scale,
                                   .is_asleep = pose->is_asleep != 0};
    return SKIRL_OK;
}
