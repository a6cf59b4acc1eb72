/* Beginning and ending an archive, and the inside of this folder. */
#ifndef SKL_ARCHIVE_CONTAINER_H
#define SKL_ARCHIVE_CONTAINER_H

#include "archive/archive.h"
#include "archive/checksum.h"

typedef struct skl_header {
    char magic[12];
    uint32_t version;
    uint64_t bytes;    /* With the header's. */
    uint64_t checksum; /* Of all that follows. */
} skl_header;

/* What the header says, or 0 if these are not the first bytes of a snapshot. */
uint64_t skl_promised_length(const void *data, size_t bytes);

/* Saving. `archive` has its allocator, error and gpu. It counts on past `capacity`, so `at` ends as
 * the length that was needed. */

/* `done` bytes of an unfinished snapshot are there already, or 0. */
void skl_archive_begin_saving(skl_archive *archive, void *target, size_t capacity, size_t done);

/* Ends the last section, so that more can be added later. */
void skl_archive_pause(skl_archive *archive);

/* Writes the header, if all has fitted. */
void skl_archive_seal(skl_archive *archive);

/* The places in a snapshot whose bytes are on their way from the GPU. It starts as zeros. */
typedef struct skl_holes {
    struct skl_hole {
        struct skl_readback *readback;
        size_t at, bytes;
    } * list;
    uint32_t count, capacity;
} skl_holes;

/* Whether all have arrived. Given a snapshot, it fills them in. */
bool skl_holes_fill(const skl_holes *holes, unsigned char *snapshot);
void skl_holes_free(skl_holes *holes, const skirl_allocator *allocator);

/* Loading */

typedef enum skl_deed {
    SKL_DEED_PUT_BACK, /* These three follow a failure... */
    SKL_DEED_DISCARD,
    SKL_DEED_ELSE,
    SKL_DEED_FREE, /* ...and these a success. */
    SKL_DEED_COPY,
    SKL_DEED_THEN,
    SKL_DEED_UPLOAD
} skl_deed;

typedef struct skl_chore {
    skl_deed deed;
    void *object;
    size_t bytes;
    skl_action *action;
    const void *source; /* Of an upload it is a buffer that the entry holds, or NULL to clear. */
    uint64_t source_offset, offset;
} skl_chore;

/* A world keeps its own, so that loading again allocates nothing. It starts as zeros. */
typedef struct skl_journal {
    skl_chore *entries;
    unsigned char *kept; /* The bytes to put back, in the order of their entries. */
    uint32_t count, capacity, kept_count, kept_capacity;
} skl_journal;

void skl_journal_free(skl_journal *journal, const skirl_allocator *allocator);
bool skl_journal_add(skl_archive *archive, skl_chore entry);

/* Refuses what is not a whole snapshot, unaltered, of a version that this release knows. The
 * archive has its journal too. */
bool skl_archive_begin_loading(skl_archive *archive, const void *data, size_t bytes);

/* Passes over the rest of the section. */
void skl_archive_skip(skl_archive *archive);

/* Refuses a snapshot that has more in it. */
bool skl_archive_end_loading(skl_archive *archive);

/* Does what was put off, or after a failure undoes all. */
void skl_journal_settle(skl_archive *archive);

/* buffers_gpu.c. It records the upload if the load has succeeded, and lets go of its source. */
void skl_settle_upload(const skl_archive *archive, const skl_chore *entry);

#endif
