/* The CPU's marks, and the plans that follow from them. See tick_shared.h. */
#ifndef SKL_EFFECTS_MARKS_H
#define SKL_EFFECTS_MARKS_H

#include "effects/tick.h"

static inline uint32_t skl_count_ones(uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555U;
    bits = (bits & 0x33333333U) + ((bits >> 2) & 0x33333333U);
    return (((bits + (bits >> 4)) & 0x0F0F0F0FU) * 0x01010101U) >> 24;
}

static inline uint32_t skl_lowest_bit(uint32_t bits) {
    return skl_count_ones(~bits & (bits - 1));
}

/* A tick under way. */
typedef struct skl_work {
    const skl_tick *tick;
    const uint32_t *source;
    uint32_t *target;
    skl_marks *marks;
    skl_plan *plans; /* One for each of the tick's pools. */
} skl_work;

static inline skl_marks *skl_chunk_marks(const skl_work *work, const skl_pool *pool,
                                         uint32_t chunk) {
    return &work->marks[(size_t)(pool->first_groups.x + chunk) * SKL_CHUNK_STRIDE];
}

void skl_mark_chunk(const skl_work *work, const skl_pool *pool, uint32_t chunk);

/* Once all are marked: starts a pool's plan, with its counts. */
void skl_scan_pool(const skl_work *work, uint32_t pool_index);

/* Once all are scanned: completes the plan, and returns how many births were asked for. */
uint32_t skl_plan_pool(const skl_work *work, uint32_t pool_index);

/* How many children a link brings, after `earlier` births in its pool. */
uint32_t skl_link_births(const skl_work *work, const skl_link *link, uint32_t earlier);

/* The particle that has so many of a link's marks before it. */
skl_particle skl_marked_particle(const skl_work *work, const skl_link *link, uint32_t ordinal);

#endif
