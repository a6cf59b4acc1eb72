/* Where the arrays live.
 *
 * On the CPU the host's memory holds the live state. On the GPU it holds how each body started and
 * what the host writes, so a new device starts from it, and buffers hold the live state. An array
 * reaches only as far as the last body that uses it. */
#ifndef SKL_BODIES_STOCK_H
#define SKL_BODIES_STOCK_H

#include "base/error.h"
#include "bodies/arrays.h"
#include "gpu/gpu.h"

/* The indices of one indexing that are not in use: some gaps, and all from `end` on. */
typedef struct skl_vacancies {
    skl_span *gaps; /* In order. There is room for one more than there are bodies. */
    uint32_t gap_count, gap_capacity;
    uint32_t end;
} skl_vacancies;

typedef struct skl_array_buffer {
    void *buffer;
    void *outgrown;    /* It holds the live state until the next flush. */
    uint32_t recorded; /* Recorded work may have used the items up to this. */
} skl_array_buffer;

/* Items that the host has changed since the last flush. */
typedef struct skl_changes {
    skl_span *spans;
    uint32_t count, capacity;
} skl_changes;

typedef struct skl_stock {
    const skirl_allocator *allocator;
    skirl_error *error;
    skl_gpu *gpu;    /* NULL on the CPU. */
    skl_arrays host; /* On the GPU, one that starts as zeros is NULL. */
    uint32_t lengths[SKL_ARRAYS], capacities[SKL_ARRAYS];
    skl_array_buffer buffers[SKL_ARRAYS];
    skl_changes changes[SKL_ARRAYS];
    skl_vacancies vacancies[SKL_INDEXINGS];
    skl_span unloaded[SKL_ARRAYS]; /* What a snapshot that is being loaded leaves as zeros. */
} skl_stock;

void skl_stock_release(skl_stock *stock);

/* Makes `copy` hold all that a stock started with, on another device or the CPU. Release it after
 * a failure too. */
skirl_result skl_stock_copy(const skl_stock *stock, skl_gpu *gpu, skl_stock *copy);

/* Makes an array at least so long, and room to note two more changes. New items are zeros. This is
 * not for the frame path. */
skirl_result skl_stock_fit(skl_stock *stock, skl_array_id array, uint64_t length);

/* Where `count` indices would go. Taking and giving back never fail once there is room. */
uint32_t skl_stock_find(const skl_stock *stock, uint32_t indexing, uint32_t count);
bool skl_stock_make_room(skl_stock *stock, uint32_t bodies);
void skl_stock_take(skl_stock *stock, uint32_t indexing, skl_span span);
void skl_stock_give_back(skl_stock *stock, uint32_t indexing, skl_span span);

/* Notes that the host has written these items of its own copy. */
void skl_stock_changed(skl_stock *stock, skl_array_id array, skl_span span);

/* Sets items to `items`, or with NULL to zeros. It ignores those past the array's length. */
void skl_stock_set(skl_stock *stock, skl_array_id array, skl_span span, const void *items);

/* stock_gpu.c */

/* Brings the buffers up to date. Call it with `gpu` open, before recording any use of them. On
 * the CPU it does nothing. */
void skl_stock_flush(skl_stock *stock);

skirl_result skl_stock_grow_buffer(skl_stock *stock, skl_array_id array, uint32_t capacity);
void skl_stock_release_buffers(skl_stock *stock);
uint64_t skl_stock_most_bytes(const skl_stock *stock);

#endif
