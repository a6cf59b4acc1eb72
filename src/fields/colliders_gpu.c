#include "fields/colliders_gpu.h"

/* Samples go into a fresh buffer, which no recorded work reads, and so need no room in the arena.
 */
static bool renew(skl_collider_copy *copy, skl_gpu *gpu, const skl_collider_table *table) {
    const skl_shelf *shelf = table->shelf;
    WGPUBuffer fresh = NULL;
    uint32_t capacity = 2 * table->row_count;
    uint64_t rows = (uint64_t)capacity + shelf->row_count;
    if (skl_gpu_buffer(gpu, "colliders", rows * sizeof *table->rows,
                       WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst, &fresh) != SKIRL_OK) {
        return false;
    }
    for (const skl_bake *bake = shelf->first; bake; bake = bake->next) {
        if (bake->rows_from_end > 0) {
            skl_gpu_fill_buffer(gpu, fresh, (rows - bake->rows_from_end) * sizeof *table->rows,
                                bake->samples.values,
                                skl_sample_rows(&bake->samples) * sizeof *table->rows);
        }
    }
    skl_collider_copy_release(copy);
    *copy = (skl_collider_copy){
        .buffer = fresh, .row_capacity = capacity, .shelf_version = shelf->version};
    return true;
}

skl_binding skl_collider_copy_update(skl_collider_copy *copy, skl_gpu *gpu,
                                     const skl_collider_table *table) {
    bool is_outdated =
        table->row_count > copy->row_capacity || table->shelf->version != copy->shelf_version;
    if (is_outdated && !renew(copy, gpu, table)) {
        return (skl_binding){0};
    }
    if (table->version != copy->version) {
        size_t bytes = table->row_count * sizeof *table->rows;
        skl_gpu_copy(gpu, skl_gpu_upload(gpu, table->rows, bytes), copy->buffer, 0, bytes);
        copy->version = table->version;
    }
    return (skl_binding){copy->buffer};
}

void skl_collider_copy_release(skl_collider_copy *copy) {
    if (copy->buffer) {
        wgpuBufferRelease(copy->buffer);
    }
    *copy = (skl_collider_copy){0};
}
