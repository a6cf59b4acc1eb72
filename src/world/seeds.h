/* Each play, fluid and body is seeded by how many came before it. A call that fails after making
 * some puts these counts back, so that what follows is as if it had never been called. */
#ifndef SKL_WORLD_SEEDS_H
#define SKL_WORLD_SEEDS_H

#include "skirl/base.h"

typedef struct skl_seed_counts {
    uint32_t plays, fluids, whitewater;
    uint64_t bodies;
} skl_seed_counts;

skl_seed_counts skl_world_seed_counts(const skirl_world *world);

/* All that was made since must be destroyed first, with no step between. */
void skl_world_rewind_seeds(skirl_world *world, skl_seed_counts counts);

#endif
