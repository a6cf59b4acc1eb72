/* What drawing needs of the effects, the same from either back end. */
#ifndef SKL_EFFECTS_DRAWABLE_H
#define SKL_EFFECTS_DRAWABLE_H

#include "effects/drawable_shared.h"
#include "effects/effects.h"

struct skl_system;
skl_drawable skl_drawable_of(const struct skl_system *system, uint32_t most);

typedef struct skl_drawn_moment {
    uint32_t pool_slots, emitter_slots;
    float rewind; /* Seconds to the end of the last tick. */
} skl_drawn_moment;

/* Both are at `fraction` of the way through the last tick. A free slot shows nothing. */
skl_drawn_moment skl_effects_moment(const skl_effects *effects, float fraction);
skl_drawn_emitter skl_effects_drawn_emitter(const skl_effects *effects, uint32_t slot,
                                            skl_point eye, float fraction);

/* A pool that the CPU simulates, whose `most` is exact. It lasts until the effects next change. */
typedef struct skl_cpu_pool {
    skl_drawable drawable;
    const skl_appearance *appearance;
    const uint32_t *blocks;
    const uint32_t *looks; /* Or NULL. */
} skl_cpu_pool;

/* False if the slot has no particles. */
bool skl_effects_cpu_pool(const skl_effects *effects, uint32_t slot, skl_cpu_pool *pool);

/* Calls `visit` for every pool, empty or not; `most` is its capacity. For sizing buffers outside
 * the frame path. */
void skl_effects_visit_pools(const skl_effects *effects,
                             void (*visit)(const skl_drawable *pool, void *user), void *user);

#endif
