/* The primitives as triangle strips, the round ones at several levels of detail. */
#ifndef SKL_STAGE_MESHES_H
#define SKL_STAGE_MESHES_H

#include "gpu/record.h"

#define SKL_STAGE_SHAPES (SKIRL_PRIMITIVE_ICOSAHEDRON + 1)
#define SKL_STAGE_DETAILS 6

typedef struct skl_stage_mesh {
    uint32_t first, count;
} skl_stage_mesh;

typedef struct skl_stage_meshes {
    WGPUBuffer vertices;
    skl_stage_mesh list[SKL_STAGE_SHAPES][SKL_STAGE_DETAILS];
} skl_stage_meshes;

skirl_result skl_stage_meshes_create(skl_gpu *gpu, const skirl_allocator *allocator,
                                     skirl_error *error, skl_stage_meshes *meshes);

/* The least detail at which a curve of that radius has no visible corners. */
uint32_t skl_stage_detail(skirl_primitive shape, float radius_pixels);

#endif
