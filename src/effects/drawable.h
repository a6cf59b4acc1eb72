/* What drawing needs of the effects, the same from either back end. */
#ifndef SKL_EFFECTS_DRAWABLE_H
#define SKL_EFFECTS_DRAWABLE_H

#include "effects/drawable_shared.h"
#include "effects/effects.h"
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

/* Calls `visit` for every pool, empty or not; `most` is its capacity. For sizing buffers outside
 * the frame path. */
void skl_effects_visit_pools(const skl_effects *effects,
                             void (*visit)(const skl_drawable *pool, void *user), void *user);

#endif
