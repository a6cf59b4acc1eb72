#include "effects/step.h"

static void fill(float *plane, uint32_t first, uint32_t end, float value) {
    for (uint32_t i = first; i < end; i++) {
        plane[i] = value;
    }
}

static void fill3(float *planes, uint32_t first, uint32_t end, skirl_vec3 value) {
    fill(planes, first, end, value.x);
    fill(planes + SKL_BLOCK_SIZE, first, end, value.y);
    fill(planes + (size_t)2 * SKL_BLOCK_SIZE, first, end, value.z);
}

static void fly_reference(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        skl_particle particle = skl_load_particle(batch->memory, batch->place, i);
        if (pool->flags & SKL_POOL_LAYER) {
            fill3(batch->flow, i, i + 1,
                  skl_layer_flow(pool, skl_emitter_of(tick, particle.tag), particle.position));
        } else {
            skl_fly(tick, pool, tick->header.seconds, pool->damping, &particle);
            skl_store_particle(batch->memory, batch->place, i, &particle);
        }
    }
}

static skl_flight_kernel *const kernels[] = {
    [SKIRL_KERNEL_REFERENCE] = fly_reference,
#if defined(SKL_X86_64)
    [SKIRL_KERNEL_SSE2] = skl_fly_sse2,
    [SKIRL_KERNEL_AVX2] = skl_fly_avx2,
#elif defined(SKL_ARM64)
    [SKIRL_KERNEL_NEON] = skl_fly_neon,
#endif
};

static void describe_run(const skl_pool *pool, const skl_emitter_frame *emitter, uint32_t first,
                         uint32_t end, skl_batch *batch) {
    fill(batch->scale, first, end, emitter->scale);
    if (pool->flags & SKL_POOL_WINDY) {
        fill3(batch->anchor, first, end, emitter->anchor);
    }
    if (pool->noise_octaves > 0) {
        fill3(batch->noise_anchor, first, end, emitter->noise_anchor);
    }
}

/* This loop runs in lanes, and a block mostly has one emitter. */
static bool all_equal(const uint32_t *tags, uint32_t count) {
    uint32_t differences = 0;
    for (uint32_t i = 0; i < count; i++) {
        differences |= tags[i] ^ tags[0];
    }
    return differences == 0;
}

/* Carries each run of one emitter's particles, and spreads that emitter's values over the lanes.
 * A layer carries its own. */
static void consult_emitters(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    const uint32_t *tags = skl_batch_plane(batch, SKL_PLANE_TAG);
    uint32_t end = all_equal(tags, batch->count) ? batch->count : 0;
    for (uint32_t first = 0; first < batch->count; first = end) {
        const skl_emitter_frame *emitter = skl_emitter_of(tick, tags[first]);
        while (end < batch->count && tags[end] == tags[first]) {
            end++;
        }
        describe_run(pool, emitter, first, end, batch);
        bool carried = (emitter->flags & (SKL_EMITTER_TURNS | SKL_EMITTER_SHIFTS)) &&
                       !(pool->flags & SKL_POOL_LAYER);
        for (uint32_t i = first; carried && i < end; i++) {
            skl_particle particle = skl_load_particle(batch->memory, batch->place, i);
            skl_carry(emitter, &particle);
            skl_store_particle(batch->memory, batch->place, i, &particle);
        }
    }
}

/* The lanes past the last particle compute too, so they get harmless numbers. */
static void pad_lanes(const skl_pool *pool, skl_batch *batch) {
    uint32_t end = skl_divide_up(batch->count, SKL_WIDEST_LANES) * SKL_WIDEST_LANES;
    for (size_t plane = 0; plane < SKL_PLANE_ID && batch->count < end; plane++) {
        memset(skl_batch_plane(batch, plane) + batch->count, 0,
               (end - batch->count) * sizeof(float));
    }
    describe_run(pool, &(skl_emitter_frame){.scale = 1}, batch->count, end, batch);
}

static void age(uint32_t units, skl_batch *batch) {
    uint32_t *clocks = skl_batch_plane(batch, SKL_PLANE_CLOCK);
    uint32_t *tags = skl_batch_plane(batch, SKL_PLANE_TAG);
    for (uint32_t i = 0, count = batch->count; i < count; i++) {
        clocks[i] -= units;
        tags[i] &= ~SKL_TAG_NEWS;
    }
}

static void fly_and_collide(const skl_tick *tick, const skl_pool *pool, skirl_kernel kernel,
                            skl_batch *batch) {
    float from[3][SKL_BLOCK_SIZE];
    memcpy(from, skl_batch_plane(batch, SKL_PLANE_POSITION), sizeof from);
    kernels[kernel](tick, pool, batch);
    for (uint32_t i = 0; i < batch->count; i++) {
        skl_particle particle = skl_load_particle(batch->memory, batch->place, i);
        skirl_vec3 start = {from[0][i], from[1][i], from[2][i]};
        skl_collide(tick, pool, start, tick->header.seconds, &particle);
        if (particle.tag & SKL_TAG_TOUCHED) {
            skl_store_particle(batch->memory, batch->place, i, &particle);
        }
    }
}

static void step_layer(const skl_tick *tick, const skl_pool *pool, skirl_kernel kernel,
                       skl_batch *batch) {
    bool flows = pool->noise_octaves > 0;
    if (flows) {
        consult_emitters(tick, pool, batch);
        pad_lanes(pool, batch);
        kernels[kernel](tick, pool, batch);
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        skl_particle particle = skl_load_particle(batch->memory, batch->place, i);
        skirl_vec3 flow = {0, 0, 0};
        if (flows) {
            flow = (skirl_vec3){batch->flow[i], batch->flow[i + SKL_BLOCK_SIZE],
                                batch->flow[i + 2 * SKL_BLOCK_SIZE]};
        }
        skl_layer_step(tick, pool, flow, &particle);
        skl_store_particle(batch->memory, batch->place, i, &particle);
    }
}

void skl_step_batch(const skl_tick *tick, const skl_pool *pool, skirl_kernel kernel,
                    skl_batch *batch) {
    if (pool->flags & SKL_POOL_LAYER) {
        step_layer(tick, pool, kernel, batch);
        return;
    }
    age(pool->units, batch);
    consult_emitters(tick, pool, batch);
    pad_lanes(pool, batch);
    if (tick->header.seconds == 0) {
        return;
    }
    if (pool->flags & SKL_POOL_COLLIDES) {
        fly_and_collide(tick, pool, kernel, batch);
    } else {
        kernels[kernel](tick, pool, batch);
    }
}
