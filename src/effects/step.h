/* Steps a block's worth of particles on the CPU. */
#ifndef SKL_EFFECTS_STEP_H
#define SKL_EFFECTS_STEP_H

#include "base/processor.h"
#include "effects/tick.h"

#define SKL_WIDEST_LANES 8

/* The first particles of one block. The rest of that block may be overwritten. */
typedef struct skl_batch {
    uint32_t *memory;
    skl_place place;
    /* From each one's emitter. The anchors are filled only for wind and for noise. */
    float scale[SKL_BLOCK_SIZE];
    float anchor[3 * SKL_BLOCK_SIZE];
    float noise_anchor[3 * SKL_BLOCK_SIZE];
    float flow[3 * SKL_BLOCK_SIZE]; /* Of a layer with noise. */
    uint32_t count;
} skl_batch;

static inline uint32_t *skl_batch_plane(const skl_batch *batch, size_t plane) {
    return &batch->memory[batch->place.first_word + plane * SKL_BLOCK_SIZE];
}

/* skl_fly for each particle of the batch, through the whole tick. For a layer it only fills `flow`,
 * with skl_layer_flow. */
typedef void skl_flight_kernel(const skl_tick *tick, const skl_pool *pool, skl_batch *batch);
skl_flight_kernel skl_fly_sse2, skl_fly_avx2, skl_fly_neon;

/* All that a tick does to the batch's particles, which must all survive it. */
void skl_step_batch(const skl_tick *tick, const skl_pool *pool, skirl_kernel kernel,
                    skl_batch *batch);

#endif
