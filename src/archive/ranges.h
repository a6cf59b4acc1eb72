/* Large arrays that lie where the world simulates, and may be mostly zeros. */
#ifndef SKL_ARCHIVE_RANGES_H
#define SKL_ARCHIVE_RANGES_H

#include "archive/archive.h"

/* While loading: the next array, which must have so many items. */
const void *skl_archive_items(skl_archive *archive, uint32_t count, size_t item_bytes);

/* A desc of that size, whose own `size` is 0 until the host has given it. */
void skl_archive_optional(skl_archive *archive, const skl_layout *layout, void *desc, size_t size);

/* Some items of an array, stored as runs with only zeros between them. The GPU cannot be looked at
 * while saving, so it stores one run. Whoever loads it clears it first. */
typedef struct skl_sparse {
    void *place;     /* A WGPUBuffer if the archive has a `gpu`, and else memory. */
    uint64_t offset; /* Of item 0. */
    uint32_t item_bytes;
    uint32_t first, end;
    uint32_t count;    /* `first` moves on to each run in turn, and this is its length. */
    const void *items; /* Those of a run that is being loaded, to be checked. */
} skl_sparse;

/* Saves or loads the next run, as bulk. Call it until it returns false. */
bool skl_archive_run(skl_archive *archive, skl_sparse *sparse);

#endif
