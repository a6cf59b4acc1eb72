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

static void set3(float *planes, size_t index, skirl_vec3 value) {
    planes[index] = value.x;
    planes[index + SKL_BLOCK_SIZE] = value.y;
    planes[index + (size_t)2 * SKL_BLOCK_SIZE] = value.z;
}

static void fly_reference(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        skl_particle particle = skl_load_particle(batch->memory, batch->place, i);
        if (pool->flags & SKL_POOL_LAYER) {
            set3(batch->flow, i,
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

static void carry(const skl_emitter_frame *emitter, uint32_t index, skl_batch *batch) {
    if (emitter->flags & SKL_EMITTER_TURNS) {
        skl_particle particle = skl_load_particle(batch->memory, batch->place, index);
        skl_carry(emitter, &particle);
        skl_store_particle(batch->memory, batch->place, index, &particle);
        return;
    }
    const float shift[] = {emitter->shift.x, emitter->shift.y, emitter->shift.z};
    for (size_t axis = 0; axis < 3; axis++) {
        uint32_t *word = skl_batch_plane(batch, SKL_PLANE_POSITION + axis) + index;
        float coordinate = 0;
        memcpy(&coordinate, word, sizeof coordinate);
        coordinate += shift[axis];
        memcpy(word, &coordinate, sizeof coordinate);
    }
}

/* Spreads the emitters' values over the lanes, and carries their particles. A layer carries its
 * own. Among trails the emitter changes with nearly every particle, so that path has no branches.
 */
static void consult_emitters(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    const uint32_t *tags = skl_batch_plane(batch, SKL_PLANE_TAG);
    const uint32_t moves =
        pool->flags & SKL_POOL_LAYER ? 0 : SKL_EMITTER_TURNS | SKL_EMITTER_SHIFTS;
    uint32_t count = batch->count;
    const skl_emitter_frame *emitters = tick->emitters;
    if (all_equal(tags, count) && !(skl_emitter_of(tick, tags[0])->flags & moves)) {
        describe_run(pool, skl_emitter_of(tick, tags[0]), 0, count, batch);
        return;
    }
    uint8_t carried[SKL_BLOCK_SIZE];
    uint32_t carried_count = 0;
    for (size_t i = 0; i < count; i++) {
        const skl_emitter_frame *emitter = &emitters[tags[i] & SKL_TAG_EMITTER];
        batch->scale[i] = emitter->scale;
        set3(batch->noise_anchor, i, emitter->noise_anchor);
        carried[carried_count] = (uint8_t)i;
        carried_count += (emitter->flags & moves) != 0;
    }
    for (size_t i = 0; i < count && (pool->flags & SKL_POOL_WINDY); i++) {
        set3(batch->anchor, i, emitters[tags[i] & SKL_TAG_EMITTER].anchor);
    }
    for (uint32_t i = 0; i < carried_count; i++) {
        carry(skl_emitter_of(tick, tags[carried[i]]), carried[i], batch);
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
