#include "fields/colliders_gpu.h"

skl_binding skl_collider_copy_update(skl_collider_copy *copy, skl_gpu *gpu,
                                     const skl_collider_table *table) {
    if (table->row_count > copy->row_capacity) {
        WGPUBuffer larger = NULL;
        uint32_t rows = 2 * table->row_count;
        if (skl_gpu_buffer(gpu, "colliders", rows * sizeof *table->rows,
                           WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst,
                           &larger) != SKIRL_OK) {
            return (skl_binding){0};
        }
        skl_collider_copy_release(copy);
        *copy = (skl_collider_copy){.buffer = larger, .row_capacity = rows};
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
