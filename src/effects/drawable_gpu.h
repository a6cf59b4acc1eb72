/* The effects' particles and tables, for shaders that draw them. */
#ifndef SKL_EFFECTS_DRAWABLE_GPU_H
#define SKL_EFFECTS_DRAWABLE_GPU_H

#include "effects/drawable.h"
#include "gpu/record.h"

typedef struct skl_drawables {
    const skl_drawable *list; /* Lasts until the next call on the effects. */
    uint32_t count;
    skl_binding particles, pools, emitters; /* For SKL_SLOT_TABLE slots, in this frame. */
} skl_drawables;

/* Uploads the tables for one view, at `fraction` of the way through the last tick. Particles that
 * the CPU simulates are uploaded once for all views. Call it while `gpu` is open. It records
 * nothing, so the host may have a pass open. */
void skl_effects_drawables(skl_effects *effects, skl_gpu *gpu, skl_point eye, float fraction,
                           skl_drawables *drawables);

#endif
