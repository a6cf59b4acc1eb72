/* Finds each particle's neighbours along its trail, and joins the knots of ribbons. */
#include "draw/lists/atlas.h"
#include "draw/lists/lists.h"

#include <string.h>

/* An id this much older than its emitter's newest is no part of a trail: the puffs that a host
 * emits have scattered ones. */
#define MOST_SKIPPED_IDS (1U << 20)

#define NO_TRAIL UINT64_MAX

static uint32_t emitter_of(uint64_t key) {
    return (uint32_t)(key >> 32);
}

/* For a particle that does not simply follow the one at its emitter's own place in the table. */
static void link_slowly(const skl_listing *listing, uint32_t mask, uint64_t key, uint32_t index) {
    const skl_lists *lists = listing->lists;
    uint32_t emitter = emitter_of(key);
    skl_trail_end *end = &lists->trail_ends[emitter & mask];
    for (uint32_t at = emitter + 1; emitter_of(end->next) != emitter && end->next != NO_TRAIL;
         at++) {
        end = &lists->trail_ends[at & mask];
    }
    skl_drawn_emitter spare;
    if (end->next == key) {
        lists->older[index] = end->index;
        lists->newer[end->index] = index;
    } else if (skl_listed_emitter(lists, emitter, &spare)->newest_id - (uint32_t)key >
               MOST_SKIPPED_IDS + listing->count) {
        return;
    }
    *end = (skl_trail_end){(uint64_t)emitter << 32 | (uint32_t)(key + 1), index};
}

static void link_block(const skl_listing *listing, uint32_t mask, uint32_t first) {
    const uint32_t *words = skl_listed_words(listing, first);
    const uint32_t *tags = words + (size_t)SKL_PLANE_TAG * SKL_BLOCK_SIZE;
    const uint32_t *ids = words + (size_t)SKL_PLANE_ID * SKL_BLOCK_SIZE;
    const uint32_t *clocks = words + (size_t)SKL_PLANE_CLOCK * SKL_BLOCK_SIZE;
    skl_trail_end *ends = listing->lists->trail_ends;
    uint32_t *older = listing->lists->older + first;
    uint32_t *newer = listing->lists->newer;
    /* The dead are passed over as children are. */
    uint32_t emitters[SKL_BLOCK_SIZE];
    for (uint32_t i = 0; i < SKL_BLOCK_SIZE; i++) {
        emitters[i] = (tags[i] & (SKL_TAG_EMITTER | SKL_TAG_CHILD)) |
                      ((clocks[i] & 0xFFFFU) == 0 ? SKL_TAG_CHILD : 0);
    }
    for (size_t i = 0; i < SKL_BLOCK_SIZE; i++) {
        older[i] = newer[first + i] = first + (uint32_t)i;
    }
    for (size_t i = 0, count = skl_min_u32(listing->count - first, SKL_BLOCK_SIZE); i < count;
         i++) {
        uint64_t key = (uint64_t)emitters[i] << 32 | ids[i];
        skl_trail_end *end = &ends[emitters[i] & mask];
        uint32_t index = first + (uint32_t)i;
        if (end->next == key && ids[i] != UINT32_MAX) {
            uint32_t before = end->index;
            *end = (skl_trail_end){key + 1, index};
            older[i] = before;
            newer[before] = index;
        } else if (!(emitters[i] & SKL_TAG_CHILD)) {
            link_slowly(listing, mask, key, index);
        }
    }
}

/* A pool is oldest first, so a trail's next particle need only look at its last. Those are in a
 * hash table by emitter, which with few emitters has a place for each. */
void skl_link_trails(const skl_listing *listing) {
    uint32_t mask = 0;
    while (mask + 1 < skl_min_u32(listing->lists->moment.emitter_slots, 2 * listing->count)) {
        mask = 2 * mask + 1;
    }
    memset(listing->lists->trail_ends, UINT8_MAX, (mask + 1) * sizeof(skl_trail_end));
    for (uint32_t first = 0; first < listing->count; first += SKL_BLOCK_SIZE) {
        link_block(listing, mask, first);
    }
}

/* Fills the place of piece `index`. */
static void set_piece(const skl_lists *lists, size_t index, uint32_t knot, uint32_t other) {
    float depth = skl_max(0.5F * (lists->knot_depths[knot / 2] + lists->knot_depths[other / 2]), 0);
    int32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    lists->piece_queue.depths[index] = bits;
    lists->pieces[index] = (skl_ribbon_piece){{knot, other}};
}

uint32_t skl_extend_ribbon(skl_lists *lists, uint32_t knot, skirl_vec3 offset, bool is_tip) {
    uint32_t added = lists->base.vertex_count;
    if (knot == SKL_NO_KNOT || added + 2 > lists->base.max_vertices) {
        lists->base.dropped++;
        return SKL_NO_KNOT;
    }
    lists->base.vertex_count += 2;
    skirl_vec3 shift = skl_sight_out(&lists->sight, offset);
    for (uint32_t i = 0; i < 2; i++) {
        skirl_vertex *vertex = &lists->vertices[added + i];
        *vertex = lists->vertices[knot + i];
        vertex->position = skl_add(vertex->position, shift);
        vertex->uv[1] += is_tip ? SKL_SOFT_REACH : 0;
    }
    lists->knot_depths[added / 2] =
        lists->knot_depths[knot / 2] + skl_dot(offset, lists->sight.depth.normal);
    set_piece(lists, lists->piece_count++, added, knot);
    return added;
}

/* Each knot is joined to the one before it: of the piece before, or of the particle before. */
void skl_join_knots(const skl_listing *listing) {
    skl_lists *lists = listing->lists;
    size_t joined = lists->piece_count;
    size_t pieces = listing->batch.pieces;
    const uint32_t *older = lists->older;
    for (size_t piece = 0; piece < pieces; piece++) {
        const uint32_t *own = &lists->knots_by_slot[piece * listing->slots_per_piece];
        const uint32_t *before =
            &lists->knots_by_slot[(piece + pieces - 1) % pieces * listing->slots_per_piece];
        for (size_t i = 0, count = listing->count; i < count; i++) {
            uint32_t other = before[piece > 0 ? i : older[i]];
            if (own[i] != SKL_NO_KNOT && other != SKL_NO_KNOT && (piece > 0 || older[i] != i)) {
                set_piece(lists, joined++, other, own[i]);
            }
        }
    }
    lists->piece_count = (uint32_t)joined;
}
