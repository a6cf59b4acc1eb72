#include "archive/ranges.h"

#include <string.h>

#define LEAST_GAP_BYTES 64U /* Fewer zeros than this are not worth a new run. */

const void *skl_archive_items(skl_archive *archive, uint32_t count, size_t item_bytes) {
    skl_archive_check(archive, count <= UINT32_MAX / item_bytes, "an array's length");
    return skl_archive_get(archive, count * item_bytes);
}

void skl_archive_optional(skl_archive *archive, const skl_layout *layout, void *desc, size_t size) {
    if (skl_archive_number(archive, *(size_t *)desc != 0, 1, "a flag")) {
        skl_archive_set(archive, desc, &size, sizeof size);
        skl_archive_record(archive, layout, desc);
    } else {
        skl_archive_set(archive, desc, NULL, size);
    }
}

static bool is_zero(const skl_sparse *sparse, uint32_t index) {
    const unsigned char *item =
        (unsigned char *)sparse->place + sparse->offset + (size_t)index * sparse->item_bytes;
    return item[0] == 0 && memcmp(item, item + 1, sparse->item_bytes - 1) == 0;
}

static void find_run(skl_sparse *sparse) {
    while (sparse->first < sparse->end && is_zero(sparse, sparse->first)) {
        sparse->first++;
    }
    uint32_t end = sparse->first;
    for (uint32_t i = end; i < sparse->end && (i - end) * sparse->item_bytes < LEAST_GAP_BYTES;
         i++) {
        end = is_zero(sparse, i) ? end : i + 1;
    }
    sparse->count = end - sparse->first;
}

bool skl_archive_run(skl_archive *archive, skl_sparse *sparse) {
    sparse->first += sparse->count;
    sparse->count = sparse->end - sparse->first;
    if (!archive->is_loading && !archive->gpu) {
        find_run(sparse);
    }
    sparse->count =
        skl_archive_number(archive, sparse->count, sparse->end - sparse->first, "a run's length");
    if (sparse->count == 0) {
        return false;
    }
    sparse->first =
        skl_archive_number(archive, sparse->first, sparse->end - sparse->count, "a run's start");
    uint64_t offset = sparse->offset + (uint64_t)sparse->first * sparse->item_bytes;
    size_t bytes = (size_t)sparse->count * sparse->item_bytes;
    sparse->items = archive->gpu ? skl_archive_buffer(archive, sparse->place, offset, bytes)
                                 : skl_archive_bulk(archive, (char *)sparse->place + offset, bytes);
    return skl_archive_ok(archive);
}
