/* A copy of the collider table on the GPU. */
#ifndef SKL_FIELDS_COLLIDERS_GPU_H
#define SKL_FIELDS_COLLIDERS_GPU_H

#include "fields/colliders.h"
#include "gpu/record.h"

/* It starts as zeros. */
typedef struct skl_collider_copy {
    WGPUBuffer buffer;
    uint32_t row_capacity;
    uint64_t version, shelf_version;
} skl_collider_copy;

/* Brings the copy up to date, so colliders that stand still are uploaded once, and baked samples
 * are not uploaded again when theirs move. `gpu` must be open. A buffer that cannot be made gives
 * an empty binding, which fails the step. */
skl_binding skl_collider_copy_update(skl_collider_copy *copy, skl_gpu *gpu,
                                     const skl_collider_table *table);
void skl_collider_copy_release(skl_collider_copy *copy);

#endif
