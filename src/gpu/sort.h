/* A stable radix sort of a list whose length only the GPU knows.
 *
 * A list is a buffer that holds sort.wgsl's SortList: a count, then pairs of a key and a value. */
#ifndef SKL_GPU_SORT_H
#define SKL_GPU_SORT_H

#include "gpu/record.h"
#include "gpu/sort_shared.h"

typedef struct skl_sorter {
    const skl_program *count, *offsets, *scatter;
    WGPUBuffer tally;
} skl_sorter;

skirl_result skl_sorter_create(skl_gpu *gpu, skl_sorter *sorter);
void skl_sorter_release(skl_sorter *sorter); /* Takes a zeroed one too, and leaves it zeroed. */

uint64_t skl_sort_list_bytes(uint64_t items);
uint64_t skl_sort_list_capacity(uint64_t bytes);

/* How many workgroups share a list of about so many items, as scan.wgsl's chunks. */
uint32_t skl_sort_chunks(const skl_gpu *gpu, uint32_t items);

typedef struct skl_sort_desc {
    WGPUBuffer list;
    WGPUBuffer spare;
    uint32_t expected;  /* About how many items it has. Any number is sorted. */
    uint32_t first_bit; /* It sorts by `digits` digits of the key, from this bit up. */
    uint32_t digits;
} skl_sort_desc;

/* Returns the buffer with the result: `spare` if `digits` is odd, else `list`. */
WGPUBuffer skl_sort(skl_gpu *gpu, const skl_sorter *sorter, const skl_sort_desc *desc);

#endif
