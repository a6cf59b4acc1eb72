#include "effects/marks.h"

#define WORD_BITS 32U

static uint32_t count_ones(uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555U;
    bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
    return (((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24;
}

static skl_uvec4 add(skl_uvec4 a, skl_uvec4 b) {
    return (skl_uvec4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

/* Most words have nobody dying, and this loop runs in lanes. */
static bool any_runs_out(const uint32_t *clocks, uint32_t units) {
    int32_t margins = 0;
    for (uint32_t i = 0; i < WORD_BITS; i++) {
        margins |= (int32_t)skl_life_left(clocks[i]) - (int32_t)units - 1;
    }
    return margins < 0;
}

static skl_uvec4 mark_word(const skl_work *work, const skl_pool *pool, uint32_t first,
                           uint32_t count) {
    const uint32_t *planes = &work->source[skl_particle_word(skl_place_of(pool), first)];
    const uint32_t *clocks = planes + (size_t)SKL_PLANE_CLOCK * SKL_BLOCK_SIZE;
    const uint32_t *tags = planes + (size_t)SKL_PLANE_TAG * SKL_BLOCK_SIZE;
    skl_uvec4 bits = {0, 0, 0, 0};
    if (any_runs_out(clocks, pool->units)) {
        for (uint32_t i = 0; i < count; i++) {
            if (skl_life_left(clocks[i]) <= pool->units) {
                bits.x |= 1U << i;
                bits.z |= (uint32_t)(clocks[i] != 0) << i;
            }
        }
    }
    if ((pool->flags & SKL_POOL_WATCHED) || (work->tick->header.flags & SKL_TICK_REMOVES)) {
        uint32_t removed = 0;
        for (uint32_t i = 0; i < count; i++) {
            removed |= (skl_emitter_of(work->tick, tags[i])->flags & SKL_EMITTER_REMOVED) << i;
            bits.y |= (uint32_t)((tags[i] & SKL_TAG_NEWBORN) != 0) << i;
            bits.w |= (uint32_t)((tags[i] & SKL_TAG_HIT) != 0) << i;
        }
        bits =
            (skl_uvec4){bits.x | removed, bits.y & ~removed, bits.z & ~removed, bits.w & ~removed};
    }
    return bits;
}

void skl_mark_chunk(const skl_work *work, const skl_pool *pool, uint32_t chunk) {
    skl_marks *marks = skl_chunk_marks(work, pool, chunk);
    skl_uvec4 total = {0, 0, 0, 0};
    for (uint32_t word = 0; word < SKL_CHUNK_MARKS; word++) {
        uint32_t first = chunk * SKL_CHUNK_SIZE + word * WORD_BITS;
        skl_uvec4 bits = {0, 0, 0, 0};
        if (first < pool->most) {
            bits = mark_word(work, pool, first, skl_min_u32(pool->most - first, WORD_BITS));
        }
        marks[word] = (skl_marks){bits, total};
        total = add(total, (skl_uvec4){count_ones(bits.x), count_ones(bits.y), count_ones(bits.z),
                                       count_ones(bits.w)});
    }
    marks[SKL_CHUNK_MARKS].bits = total;
}

void skl_scan_pool(const skl_work *work, uint32_t pool_index) {
    const skl_pool *pool = &work->tick->pools[pool_index];
    skl_uvec4 total = {0, 0, 0, 0};
    for (uint32_t chunk = 0; chunk < skl_divide_up(pool->most, SKL_CHUNK_SIZE); chunk++) {
        skl_marks *totals = &skl_chunk_marks(work, pool, chunk)[SKL_CHUNK_MARKS];
        totals->before = total;
        total = add(total, totals->bits);
    }
    work->plans[pool_index] = (skl_plan){.marked = total, .count = pool->most};
}

uint32_t skl_link_births(const skl_work *work, const skl_link *link, uint32_t earlier) {
    uint32_t parents = skl_component(work->plans[link->parent_pool].marked, link->mark);
    return skl_min_u32(parents, (SKL_MAX_BIRTHS - earlier) / link->count) * link->count;
}

static uint32_t births_asked(const skl_work *work, const skl_pool *pool) {
    uint32_t births = pool->requested;
    for (uint32_t i = 0; i < pool->link_count; i++) {
        births += skl_link_births(work, &work->tick->links[pool->first_link + i], births);
    }
    return births;
}

static uint32_t survivors_of(const skl_work *work, uint32_t pool_index) {
    return work->plans[pool_index].count - work->plans[pool_index].marked.x;
}

/* What the shared budget leaves to a pool, once those before it have had their births. */
static uint32_t burst_room(const skl_work *work, uint32_t pool_index) {
    const skl_tick *tick = work->tick;
    uint32_t taken = 0;
    for (uint32_t other = 0; other < tick->header.burst_pools; other++) {
        const skl_pool *pool = &tick->pools[other];
        uint32_t births = other < pool_index ? births_asked(work, pool) : 0;
        taken += skl_min_u32(survivors_of(work, other) + births, pool->capacity);
    }
    return tick->header.burst_budget - skl_min_u32(taken, tick->header.burst_budget);
}

uint32_t skl_plan_pool(const skl_work *work, uint32_t pool_index) {
    const skl_pool *pool = &work->tick->pools[pool_index];
    skl_plan *plan = &work->plans[pool_index];
    uint32_t survivors = survivors_of(work, pool_index);
    uint32_t asked = births_asked(work, pool);
    uint32_t allowed = asked;
    if (pool_index < work->tick->header.burst_pools) {
        allowed = skl_min_u32(asked, burst_room(work, pool_index));
    }
    if (pool->flags & SKL_POOL_DROPS) {
        plan->accepted = skl_min_u32(allowed, pool->capacity - survivors);
    } else {
        plan->accepted = skl_min_u32(allowed, pool->capacity);
        plan->skipped = allowed - plan->accepted;
        plan->evicted = skl_max_u32(survivors + plan->accepted, pool->capacity) - pool->capacity;
    }
    return asked;
}

/* The last of `count` marks, `stride` apart, with no more than `ordinal` before it. */
static uint32_t search(const skl_marks *marks, uint32_t count, size_t stride, uint32_t kind,
                       uint32_t ordinal) {
    uint32_t low = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        low += skl_component(marks[(low + half) * stride].before, kind) <= ordinal ? half : 0;
        count -= half;
    }
    return low;
}

skl_particle skl_marked_particle(const skl_work *work, const skl_link *link, uint32_t ordinal) {
    const skl_pool *pool = &work->tick->pools[link->parent_pool];
    uint32_t chunk =
        search(&skl_chunk_marks(work, pool, 0)[SKL_CHUNK_MARKS],
               skl_divide_up(pool->most, SKL_CHUNK_SIZE), SKL_CHUNK_STRIDE, link->mark, ordinal);
    const skl_marks *marks = skl_chunk_marks(work, pool, chunk);
    ordinal -= skl_component(marks[SKL_CHUNK_MARKS].before, link->mark);
    uint32_t word = search(marks, SKL_CHUNK_MARKS, 1, link->mark, ordinal);
    uint32_t bits = skl_component(marks[word].bits, link->mark);
    for (ordinal -= skl_component(marks[word].before, link->mark); ordinal > 0; ordinal--) {
        bits &= bits - 1;
    }
    uint32_t index = chunk * SKL_CHUNK_SIZE + word * WORD_BITS + count_ones(~bits & (bits - 1));
    return skl_load_particle(work->source, skl_place_of(pool), index);
}
