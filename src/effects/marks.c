#include "effects/marks.h"

#define WORD_BITS 32U

static skl_uvec4 add(skl_uvec4 a, skl_uvec4 b) {
    return (skl_uvec4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

#define FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)

/* A bit for each of 32 words whose masked value is at most `most`. With a table in place of a
 * shift, the loop runs in SSE2's lanes. */
static uint32_t at_most(const uint32_t *words, uint32_t mask, uint32_t most) {
    static const uint32_t bit[WORD_BITS] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                            FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                            FOUR_BITS(24), FOUR_BITS(28)};
    uint32_t bits = 0;
    for (uint32_t i = 0; i < WORD_BITS; i++) {
        bits |= bit[i] & (0U - ((words[i] & mask) <= most));
    }
    return bits;
}

static skl_uvec4 mark_word(const skl_work *work, const skl_pool *pool, uint32_t first,
                           uint32_t count) {
    const uint32_t *planes = &work->source[skl_particle_word(skl_place_of(pool), first)];
    const uint32_t *clocks = planes + (size_t)SKL_PLANE_CLOCK * SKL_BLOCK_SIZE;
    const uint32_t *tags = planes + (size_t)SKL_PLANE_TAG * SKL_BLOCK_SIZE;
    skl_uvec4 bits = {at_most(clocks, 0xFFFFU, pool->units), 0, 0, 0};
    if (bits.x) {
        bits.z = bits.x & ~at_most(clocks, UINT32_MAX, 0);
    }
    if (pool->flags & SKL_POOL_WATCHED) {
        bits.y = ~at_most(tags, SKL_TAG_NEWBORN, 0);
        bits.w = ~at_most(tags, SKL_TAG_HIT, 0);
    }
    uint32_t removed = 0;
    for (uint32_t i = 0; (work->tick->header.flags & SKL_TICK_REMOVES) && i < count; i++) {
        removed |= (skl_emitter_of(work->tick, tags[i])->flags & SKL_EMITTER_REMOVED) << i;
    }
    uint32_t present = count < WORD_BITS ? (1U << count) - 1 : UINT32_MAX;
    uint32_t kept = present & ~removed;
    return (skl_uvec4){(bits.x | removed) & present, bits.y & kept, bits.z & kept, bits.w & kept};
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
        total = add(total, (skl_uvec4){skl_count_ones(bits.x), skl_count_ones(bits.y),
                                       skl_count_ones(bits.z), skl_count_ones(bits.w)});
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
    skl_spawn_count spawns = {0, 0};
    for (uint32_t i = 0; i < pool->intake_count; i++) {
        skl_spawn_count more = skl_intake_count(work->tick, &skl_intakes_of(work->tick, pool)[i]);
        spawns = (skl_spawn_count){spawns.queued + more.queued, spawns.dropped + more.dropped};
    }
    work->plans[pool_index] = (skl_plan){.marked = total, .count = pool->most, .spawns = spawns};
}

uint32_t skl_link_births(const skl_work *work, const skl_link *link, uint32_t earlier) {
    uint32_t parents = skl_component(work->plans[link->parent_pool].marked, link->mark);
    return skl_min_u32(parents, (SKL_MAX_BIRTHS - earlier) / link->count) * link->count;
}

static uint32_t births_asked(const skl_work *work, uint32_t pool_index) {
    const skl_pool *pool = &work->tick->pools[pool_index];
    uint32_t births = pool->requested;
    for (uint32_t i = 0; i < pool->link_count; i++) {
        births += skl_link_births(work, &work->tick->links[pool->first_link + i], births);
    }
    return births + work->plans[pool_index].spawns.queued;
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
        uint32_t births = other < pool_index ? births_asked(work, other) : 0;
        taken += skl_min_u32(survivors_of(work, other) + births, pool->capacity);
    }
    return tick->header.burst_budget - skl_min_u32(taken, tick->header.burst_budget);
}

uint32_t skl_plan_pool(const skl_work *work, uint32_t pool_index) {
    const skl_pool *pool = &work->tick->pools[pool_index];
    skl_plan *plan = &work->plans[pool_index];
    uint32_t survivors = survivors_of(work, pool_index);
    uint32_t asked = births_asked(work, pool_index);
    plan->first_queued = asked - plan->spawns.queued;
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
    return asked + plan->spawns.dropped;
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
    uint32_t index = chunk * SKL_CHUNK_SIZE + word * WORD_BITS + skl_lowest_bit(bits);
    return skl_load_particle(work->source, skl_place_of(pool), index);
}
