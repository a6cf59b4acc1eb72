/* What drawing needs of the effects, the same from either back end. */
#ifndef SKL_EFFECTS_DRAWABLE_H
#define SKL_EFFECTS_DRAWABLE_H

#include "effects/drawable_shared.h"
#include "gpu/record.h"
#include "skirl/particles.h"

typedef struct skl_effects skl_effects;

/* A pool that may have particles. Its place in the list is its index in the shader's table. */
typedef struct skl_drawable {
    const skirl_particles_desc *desc;
    uint32_t capacity;
    uint32_t most;       /* It has no more particles than this; the shader has the true count. */
    uint32_t shown;      /* SKIRL_SHOW_PARTICLES and SKIRL_SHOW_RIBBON, for the whole pool. */
    float largest_scale; /* Of the instances that fill it. */
} skl_drawable;

typedef struct skl_drawables {
    const skl_drawable *list; /* Lasts until the next call on the effects. */
    uint32_t count;
    skl_binding particles, appearances, emitters; /* For SKL_SLOT_TABLE slots, in this frame. */
} skl_drawables;

/* Uploads the tables for one view, at `fraction` of the way through the last tick. Particles that
 * the CPU simulates are uploaded once for all views. Call it while `gpu` is open. */
void skl_effects_drawables(skl_effects *effects, skl_gpu *gpu, skl_point eye, float fraction,
                           skl_drawables *drawables);

/* Calls `visit` for every pool, empty or not; `most` is its capacity. For sizing buffers outside
 * the frame path. */
void skl_effects_visit_pools(const skl_effects *effects,
                             void (*visit)(const skl_drawable *pool, void *user), void *user);

#endif
