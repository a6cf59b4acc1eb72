/* The stage's targets and work space. A pass asks for each by name in every frame, and what a frame
 * did not ask for is released, so a feature that is off holds no memory. */
#ifndef SKL_STAGE_POOL_H
#define SKL_STAGE_POOL_H

#include "gpu/record.h"
#include "skirl/stage.h"

#define SKL_MAX_LEVELS 14

#define SKL_RENDERED (WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment)
#define SKL_COMPUTED (WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding)

/* A picture, and halvings of it. */
typedef struct skl_pyramid {
    skl_texture whole;
    skl_texture levels[SKL_MAX_LEVELS]; /* Views only. */
    uint32_t count;
} skl_pyramid;

typedef struct skl_pool {
    struct skl_holding *holdings;
    uint32_t count, capacity;
} skl_pool;

/* A resource is known by its label, which must last, and by `owner`, which is only compared. It
 * keeps its contents from the frame before unless `*is_new`, when it is zeros; `is_new` may be
 * NULL. After a failure these give nothing, and the frame's later passes are left out. */

skl_texture skl_stage_texture(skirl_stage *stage, const void *owner, const skl_texture_desc *desc,
                              bool *is_new);

/* With a view of each of its mips. */
skl_pyramid skl_stage_pyramid(skirl_stage *stage, const void *owner, const skl_texture_desc *desc,
                              bool *is_new);

/* At least so long, for storage, copies and indirect draws. */
WGPUBuffer skl_stage_buffer(skirl_stage *stage, const void *owner, const char *label,
                            uint64_t bytes, bool *is_new);

/* Releases what has not been asked for since the last sweep. */
void skl_pool_sweep(skl_pool *pool);
void skl_pool_release(skl_pool *pool, const skirl_allocator *allocator);
uint64_t skl_pool_bytes(const skl_pool *pool);

#endif
