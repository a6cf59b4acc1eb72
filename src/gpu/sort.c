#include "gpu/sort.h"

#include "base/error.h"

#include "gpu/sort_count.wgsl.h"
#include "gpu/sort_offsets.wgsl.h"
#include "gpu/sort_scatter.wgsl.h"

#define ITEM_BYTES 8U
#define LEAST_CHUNK_ITEMS 1024U        /* A shorter chunk costs more to tally than to sort. */
#define MOST_ITEMS_IN_FEW_CHUNKS 4096U /* In each. Past this, more workgroups repay a pass. */

static const skl_program_desc count_desc = {
    .label = "sort count",
    .source = skl_gpu_sort_count_wgsl,
    .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_WRITE}, {SKL_SLOT_READ}},
};

static const skl_program_desc offsets_desc = {
    .label = "sort offsets",
    .source = skl_gpu_sort_offsets_wgsl,
    .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_WRITE}},
};

static const skl_program_desc scatter_desc = {
    .label = "sort scatter",
    .source = skl_gpu_sort_scatter_wgsl,
    .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_READ}, {SKL_SLOT_READ}, {SKL_SLOT_WRITE}},
};

skirl_result skl_sorter_create(skl_gpu *gpu, skl_sorter *sorter) {
    SKL_TRY(skl_gpu_program(gpu, &count_desc, &sorter->count));
    SKL_TRY(skl_gpu_program(gpu, &offsets_desc, &sorter->offsets));
    SKL_TRY(skl_gpu_program(gpu, &scatter_desc, &sorter->scatter));
    uint64_t bytes = sizeof(uint32_t) * SKL_SORT_DIGITS * (1 + SKL_SORT_MAX_CHUNKS);
    return skl_gpu_buffer(gpu, "sort tally", bytes, WGPUBufferUsage_Storage, &sorter->tally);
}

void skl_sorter_release(skl_sorter *sorter) {
    if (sorter->tally) {
        wgpuBufferRelease(sorter->tally);
    }
    *sorter = (skl_sorter){0};
}

uint64_t skl_sort_list_bytes(uint64_t items) {
    return (items + 1) * ITEM_BYTES;
}

uint64_t skl_sort_list_capacity(uint64_t bytes) {
    return bytes / ITEM_BYTES - 1;
}

uint32_t skl_sort_chunks(const skl_gpu *gpu, uint32_t items) {
    uint32_t limit = skl_min_u32(SKL_SORT_MAX_CHUNKS, skl_gpu_max_groups(gpu));
    if (items <= SKL_SORT_FEW_CHUNKS * MOST_ITEMS_IN_FEW_CHUNKS) {
        limit = skl_min_u32(limit, SKL_SORT_FEW_CHUNKS);
    }
    return skl_min_u32(items / LEAST_CHUNK_ITEMS + 1, limit);
}

WGPUBuffer skl_sort(skl_gpu *gpu, const skl_sorter *sorter, const skl_sort_desc *desc) {
    WGPUBuffer lists[2] = {desc->list, desc->spare};
    uint32_t chunks = skl_sort_chunks(gpu, desc->expected);
    uint32_t digit_groups = skl_min_u32(SKL_SORT_DIGITS, skl_gpu_max_groups(gpu));
    for (uint32_t digit = 0; digit < desc->digits; digit++) {
        skl_sort_params params = {desc->first_bit + digit * SKL_SORT_DIGIT_BITS, chunks};
        skl_binding bindings[] = {
            skl_gpu_upload(gpu, &params, sizeof params),
            {sorter->tally},
            {lists[digit % 2]},
            {lists[(digit + 1) % 2]},
        };
        skl_gpu_dispatch(gpu, sorter->count, bindings, chunks, 1);
        if (chunks > SKL_SORT_FEW_CHUNKS) {
            skl_gpu_dispatch(gpu, sorter->offsets, bindings, digit_groups, 1);
        }
        skl_gpu_dispatch(gpu, sorter->scatter, bindings, chunks, 1);
    }
    return lists[desc->digits % 2];
}
