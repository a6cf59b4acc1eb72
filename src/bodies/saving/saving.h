/* The bodies in a snapshot. */
#ifndef SKL_BODIES_SAVING_H
#define SKL_BODIES_SAVING_H

#include "archive/ranges.h"
#include "bodies/state.h"

/* One save or load. */
typedef struct skl_body_saving {
    skl_archive *archive;
    skl_bodies *bodies;
    const skl_body *records; /* By slot. While loading they are the snapshot's own. */
    uint32_t slots;
    skl_span spans[SKL_ARRAYS]; /* The items of each array that some body uses. */
    uint32_t first_new;         /* In their order: the first that views do not know as it is. */
    uint64_t changes;           /* The archive's, before anything that the work list follows. */
} skl_body_saving;

/* Whether a load has changed which bodies there are, or how they are built or held. */
static inline bool skl_has_reshaped(const skl_body_saving *saving) {
    return saving->archive->changes != saving->changes;
}

/* saved_arrays.c */

/* Finds the spans. While loading it checks the records, and makes room. */
void skl_measure_arrays(skl_body_saving *saving);

/* Those that drawing and the work list read, and then those that only passes do. */
void skl_archive_builds(skl_body_saving *saving);
void skl_archive_motions(skl_body_saving *saving);

/* saved_checks.c. Each is whether the indices in a snapshot's items stay within their arrays. */

/* `items` are the array's, from its first. */
bool skl_body_items_are_sound(const skl_body *body, skl_array_id array, const void *items);
bool skl_run_is_sound(const skl_body_saving *saving, skl_array_id array, const skl_sparse *run);
bool skl_skin_is_sound(const skl_body *body, const skl_skin *skin);

/* saved_reports.c */

/* `counts` are those of the passes, as they were saved. */
void skl_archive_reports(skl_body_saving *saving, const uint32_t counts[SKL_BODY_COUNTS]);

#endif
