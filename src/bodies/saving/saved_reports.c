/* The bodies' counts in a snapshot. On the GPU the host's lag behind the device's, so both are
 * stored, and a load brings the one up to the other. */
#include "bodies/reports/reports.h"
#include "bodies/saving/saving.h"

#define REPORTS(member) SKL_FIELD(skl_body_reports, member)
SKL_LAYOUT(reports_layout, skl_body_reports, 12992, REPORTS(last_step.made),
           REPORTS(last_step.fraction), REPORTS(totals), REPORTS(happenings), REPORTS(tallies_seen),
           REPORTS(restarts));

static void forget_the_future(void *object) {
    skl_bodies *bodies = object;
    skl_body_reports *reports = bodies->reports;
    reports->posed = (skl_pose_moment){0};
    skl_free_body_capture(bodies->world.allocator, &reports->capture);
    if (reports->device) {
        skl_report_device_forget(reports->device);
    }
}

static void load_counts(skl_archive *archive, skl_bodies *bodies, void *journal,
                        const uint32_t *counts) {
    skl_body_reports *reports = bodies->reports;
    size_t bytes = 0;
    const uint32_t *tallies = skl_archive_take(archive, &bytes);
    if (!skl_archive_check(archive, bytes == 0 || bytes == sizeof reports->tallies_seen,
                           "the count of events") ||
        !skl_archive_keep(archive, reports->counts_seen,
                          offsetof(skl_body_reports, restarts) -
                              offsetof(skl_body_reports, counts_seen))) {
        return;
    }
    skl_take_body_counts(bodies, counts);
    for (uint32_t i = 0; i < SKL_HAPPENINGS; i++) {
        reports->happenings[i] += bytes > 0 ? tallies[i] - reports->tallies_seen[i] : 0;
        reports->tallies_seen[i] = 0;
    }
    if (journal) {
        skl_archive_upload(archive, journal, 0, NULL, sizeof(skl_journal_head));
    }
    skl_archive_then(archive, forget_the_future, bodies);
}

void skl_archive_reports(skl_body_saving *saving, const uint32_t counts[SKL_BODY_COUNTS]) {
    skl_archive *archive = saving->archive;
    skl_bodies *bodies = saving->bodies;
    skl_body_reports *reports = bodies->reports;
    void *journal = reports->device ? skl_report_device_journal(reports->device) : NULL;
    if (!archive->is_loading && bodies->stock.host.counts) {
        skl_take_body_counts(bodies, bodies->stock.host.counts);
    }
    skl_archive_record(archive, &reports_layout, reports);
    skl_archive_words(archive, reports->counts_seen, SKL_COUNT_FORCES * sizeof(uint32_t));
    if (archive->is_loading) {
        load_counts(archive, bodies, journal, counts);
    } else if (journal) {
        skl_archive_buffer(archive, journal, offsetof(skl_journal_head, tallies),
                           sizeof reports->tallies_seen);
    } else {
        skl_archive_words(archive, NULL, 0);
    }
}
