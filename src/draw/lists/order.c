/* Puts sprites and pieces of ribbon in order from back to front, and shares them among draws. */
#include "draw/lists/lists.h"

#include <string.h>

#define DIGITS (1U << SKL_DEPTH_DIGIT_BITS)

/* A stable radix sort, of two digits that span just the depths that are there. Over a range of a
 * thousand to one, it tells apart depths that differ by 4 parts in a million. */
static void sort_by_depth(skl_lists *lists, skl_ranked *ranks, uint32_t count) {
    uint32_t nearest = UINT32_MAX;
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        nearest = skl_min_u32(nearest, ranks[i].depth);
        farthest = skl_max_u32(farthest, ranks[i].depth);
    }
    if (nearest >= farthest) {
        return;
    }
    uint32_t shift = 0;
    while ((farthest - nearest) >> shift >= DIGITS * DIGITS) {
        shift++;
    }
    uint32_t *low = lists->digit_counts[0];
    uint32_t *high = lists->digit_counts[1];
    memset(lists->digit_counts, 0, sizeof lists->digit_counts);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = (farthest - ranks[i].depth) >> shift;
        low[key % DIGITS]++;
        high[key / DIGITS]++;
    }
    skl_ranked *from = ranks;
    skl_ranked *to = lists->spare_ranks;
    for (uint32_t digit = 0; digit < 2; digit++, shift += SKL_DEPTH_DIGIT_BITS) {
        uint32_t *places = lists->digit_counts[digit];
        for (uint32_t i = 0, sum = 0; i < DIGITS; i++) {
            sum += places[i];
            places[i] = sum - places[i];
        }
        for (uint32_t i = 0; i < count; i++) {
            skl_ranked rank = from[i];
            to[places[((farthest - rank.depth) >> shift) % DIGITS]++] = rank;
        }
        from = to;
        to = ranks;
    }
}

static void add_draw(skl_lists *lists, skirl_draw_kind kind, uint32_t first, uint32_t end) {
    uint32_t draws = lists->base.draw_count;
    if (draws > 0 && lists->draws[draws - 1].kind == kind) {
        lists->draws[draws - 1].count += end - first;
    } else if (end > first) {
        lists->draws[lists->base.draw_count++] = (skirl_draw){kind, first, end - first, 0};
    }
}

/* The first from `start` on that is nearer than `depth`. */
static uint32_t first_nearer(const skl_ranked *ranks, uint32_t start, uint32_t end, uint32_t depth) {
    while (start < end) {
        uint32_t middle = start + (end - start) / 2;
        if (ranks[middle].depth >= depth) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    return start;
}

/* A turn draws the sprites behind the next piece of ribbon. Then it draws that piece, and all
 * others behind the next few sprites: so no piece lies under more than those few in error. */
static void take_turns(skl_lists *lists, uint32_t first_index) {
    const skl_ranked *sprites = lists->sprite_ranks;
    const skl_ranked *pieces = lists->piece_ranks;
    uint32_t count = lists->base.sprite_count;
    uint32_t few = count / lists->ribbon_layers + 1;
    uint32_t drawn = 0;
    uint32_t owed = 0;
    for (uint32_t piece = 0; piece < lists->piece_count;) {
        uint32_t behind = first_nearer(sprites, owed, count, pieces[piece].depth + 1);
        add_draw(lists, SKIRL_DRAW_SPRITES, drawn, behind);
        drawn = behind;
        owed = behind + few;
        uint32_t limit = owed <= count ? sprites[owed - 1].depth : 0;
        uint32_t end = first_nearer(pieces, piece + 1, lists->piece_count, limit);
        add_draw(lists, SKIRL_DRAW_TRIANGLES, first_index + 6 * piece, first_index + 6 * end);
        piece = end;
    }
    add_draw(lists, SKIRL_DRAW_SPRITES, drawn, count);
}

void skl_order_lists(skl_lists *lists) {
    skirl_lists *base = &lists->base;
    sort_by_depth(lists, lists->sprite_ranks, base->sprite_count);
    for (uint32_t i = 0; i < base->sprite_count; i++) {
        lists->sprites[i] = lists->unsorted[lists->sprite_ranks[i].index];
    }
    sort_by_depth(lists, lists->piece_ranks, lists->piece_count);
    uint32_t solid_end = base->index_count;
    uint32_t *index = &lists->indices[solid_end];
    for (uint32_t i = 0, count = lists->piece_count; i < count; i++, index += 6) {
        uint32_t a = lists->piece_ranks[i].index;
        uint32_t b = lists->knots[a / 2].partner;
        index[0] = a;
        index[1] = index[4] = a + 1;
        index[2] = index[3] = b;
        index[5] = b + 1;
    }
    uint32_t ribbon_end = solid_end + 6 * lists->piece_count;
    memmove(index, &lists->indices[base->max_indices - lists->glowing_indices],
            lists->glowing_indices * sizeof *index);
    base->index_count = ribbon_end + lists->glowing_indices;

    add_draw(lists, SKIRL_DRAW_SOLIDS, 0, solid_end);
    take_turns(lists, solid_end);
    add_draw(lists, SKIRL_DRAW_TRIANGLES, ribbon_end, base->index_count);
}
