/* Finds each particle's neighbours along its trail, and joins the knots of ribbons. */
#include "draw/lists/atlas.h"
#include "draw/lists/lists.h"

#include <string.h>

/* An id this much older than its emitter's newest is no part of a trail: the puffs that a host
 * emits have scattered ones. */
#define MOST_SKIPPED_IDS (1U << 20)

/* A pool is oldest first, so a trail's next particle need only look at its last. Those are in a
 * hash table by emitter, which with few emitters has a place for each. */
void skl_link_trails(const skl_listing *listing) {
    const skl_lists *lists = listing->lists;
    uint32_t size = 1;
    while (size < skl_min_u32(lists->moment.emitter_slots, 2 * listing->count)) {
        size *= 2;
    }
    skl_trail_end *ends = lists->trail_ends;
    uint32_t *older = lists->older;
    uint32_t *newer = lists->newer;
    uint32_t count = listing->count;
    memset(ends, 0, size * sizeof *ends);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *words = skl_listed_words(listing, i);
        uint32_t tag = words[(size_t)SKL_PLANE_TAG * SKL_BLOCK_SIZE];
        uint32_t id = words[(size_t)SKL_PLANE_ID * SKL_BLOCK_SIZE];
        older[i] = newer[i] = i;
        if ((tag & SKL_TAG_CHILD) || !(uint16_t)words[(size_t)SKL_PLANE_CLOCK * SKL_BLOCK_SIZE]) {
            continue;
        }
        uint32_t slot = tag & SKL_TAG_EMITTER;
        skl_trail_end *end = &ends[slot & (size - 1)];
        while (end->slot_after != slot + 1 && end->slot_after != 0) {
            end = &ends[(size_t)(end - ends + 1) & (size - 1)];
        }
        if (end->slot_after != 0 && end->id + 1 == id) {
            older[i] = end->index;
            newer[end->index] = i;
        } else {
            skl_drawn_emitter spare;
            if (skl_listed_emitter(lists, slot, &spare)->newest_id - id > MOST_SKIPPED_IDS + count) {
                continue;
            }
        }
        *end = (skl_trail_end){slot + 1, id, i};
    }
}

static void add_piece(skl_lists *lists, uint32_t knot, uint32_t partner) {
    float depth = skl_max(0.5F * (lists->knots[knot / 2].depth + lists->knots[partner / 2].depth), 0);
    skl_ranked *rank = &lists->piece_ranks[lists->piece_count++];
    memcpy(&rank->depth, &depth, sizeof depth);
    rank->index = knot;
    lists->knots[knot / 2].partner = partner;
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
    lists->knots[added / 2].depth =
        lists->knots[knot / 2].depth + skl_dot(offset, lists->sight.depth.normal);
    add_piece(lists, added, knot);
    return added;
}

void skl_join_knots(const skl_listing *listing) {
    skl_lists *lists = listing->lists;
    uint32_t pieces = listing->batch.pieces;
    const uint32_t *knots = lists->knots_by_slot;
    for (uint32_t piece = 0; piece < pieces; piece++) {
        const uint32_t *own = &knots[(size_t)piece * listing->slots_per_piece];
        bool is_last = piece + 1 == pieces;
        for (uint32_t i = 0; i < listing->count; i++) {
            uint32_t newer = lists->newer[i];
            uint32_t beyond = newer == i ? SKL_NO_KNOT : knots[newer];
            uint32_t partner = is_last ? beyond : own[listing->slots_per_piece + i];
            if (own[i] != SKL_NO_KNOT && partner != SKL_NO_KNOT) {
                add_piece(lists, own[i], partner);
            }
        }
    }
}
