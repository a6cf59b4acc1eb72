/* Memory, through the host's allocator. */
#ifndef SKL_BASE_ALLOC_H
#define SKL_BASE_ALLOC_H

#include "skirl/base.h"

#define SKL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed memory for `count` items, or NULL. */
void *skl_alloc(const skirl_allocator *allocator, size_t count, size_t item_bytes);

/* Takes NULL too. */
void skl_free(const skirl_allocator *allocator, void *memory);

/* Makes room for `count` items in the array that `items` points to, at least doubling it. New items
 * are zero. On failure the array is as it was. */
bool skl_reserve(const skirl_allocator *allocator, void *items, uint32_t *capacity, size_t count,
                 size_t item_bytes);
#define SKL_RESERVE(allocator, items, capacity, count)                                             \
    skl_reserve(allocator, &(items), &(capacity), count, sizeof *(items))

/* A zero-terminated copy, or NULL. */
char *skl_copy_text(const skirl_allocator *allocator, const char *text, size_t length);

#endif
