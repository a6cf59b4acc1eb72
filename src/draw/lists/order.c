/* Puts sprites and pieces of ribbon in order from back to front, and shares them among draws. */
#include "draw/lists/lists.h"

#include <string.h>

#define LOOK_AHEAD 12U /* Sprites. */
#define DIGITS (1U << SKL_DEPTH_DIGIT_BITS)
#define INDEX_MASK ((1U << SKL_INDEX_BITS) - 1)

/* A stable radix sort, of two digits that span just the depths that are there. Over a range of a
 * thousand to one, it tells apart depths that differ by 4 parts in a million. */
static void sort_by_depth(skl_lists *lists, skl_queue queue, size_t count) {
    if (count == 0) {
        return;
    }
    int32_t nearest = INT32_MAX;
    int32_t farthest = 0;
    for (size_t i = 0; i < count; i++) {
        nearest = queue.depths[i] < nearest ? queue.depths[i] : nearest;
        farthest = queue.depths[i] > farthest ? queue.depths[i] : farthest;
    }
    uint32_t shift = 0;
    while ((uint32_t)(farthest - nearest) >> shift >= DIGITS * DIGITS) {
        shift++;
    }
    uint32_t *keys = queue.order;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (uint32_t)(farthest - queue.depths[i]) >> shift;
    }
    uint32_t *low = lists->digit_counts[0];
    uint32_t *high = lists->digit_counts[1];
    memset(lists->digit_counts, 0, sizeof lists->digit_counts);
    for (size_t i = 0; i < count; i++) {
        uint32_t key = keys[i];
        low[key % DIGITS]++;
        high[key / DIGITS]++;
    }
    for (uint32_t i = 0, lower = 0, higher = 0; i < DIGITS; i++) {
        lower += low[i];
        higher += high[i];
        low[i] = lower - low[i];
        high[i] = higher - high[i];
    }
    uint32_t *half_sorted = lists->half_sorted;
    for (size_t i = 0; i < count; i++) {
        uint32_t key = keys[i];
        half_sorted[low[key % DIGITS]++] = key / DIGITS << SKL_INDEX_BITS | (uint32_t)i;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t item = half_sorted[i];
        queue.order[high[item >> SKL_INDEX_BITS]++] = item & INDEX_MASK;
    }
}

/* A sprite lies on up to three cache lines. */
static void prefetch(const skirl_sprite *sprite) {
#ifdef __GNUC__
    __builtin_prefetch(sprite);
    __builtin_prefetch(&sprite->up);
    __builtin_prefetch(&sprite->reserved);
#endif
    (void)sprite;
}

/* Follows each cycle of the order, which it uses up. Every sprite moves to a place that has just
 * been read, so this touches half the memory that a sorted copy would. */
static void rearrange(skirl_sprite *sprites, uint32_t *order, size_t count) {
    for (size_t start = 0; start < count; start++) {
        if (order[start] == start) {
            continue;
        }
        const skirl_sprite first = sprites[start];
        size_t to = start;
        size_t soon = start;
        for (size_t i = 0; i < LOOK_AHEAD; i++) {
            soon = order[soon];
        }
        for (size_t from = order[to]; from != start; to = from, from = order[to]) {
            soon = order[soon];
            prefetch(&sprites[soon]);
            sprites[to] = sprites[from];
            order[to] = (uint32_t)to;
        }
        sprites[to] = first;
        order[to] = (uint32_t)to;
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

static int32_t depth_at(skl_queue queue, uint32_t rank) {
    return queue.depths[queue.order[rank]];
}

/* The first from `start` on that is nearer than `depth`. */
static uint32_t first_nearer(skl_queue queue, uint32_t start, uint32_t end, int32_t depth) {
    while (start < end) {
        uint32_t middle = start + (end - start) / 2;
        if (depth_at(queue, middle) >= depth) {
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
    skl_queue sprites = lists->sprite_queue;
    skl_queue pieces = lists->piece_queue;
    uint32_t count = lists->base.sprite_count;
    uint32_t few = count / lists->ribbon_layers + 1;
    uint32_t drawn = 0;
    uint32_t owed = 0;
    for (uint32_t piece = 0; piece < lists->piece_count;) {
        uint32_t behind = first_nearer(sprites, owed, count, depth_at(pieces, piece) + 1);
        add_draw(lists, SKIRL_DRAW_SPRITES, drawn, behind);
        drawn = behind;
        owed = behind + few;
        int32_t limit = owed <= count ? depth_at(sprites, owed - 1) : 0;
        uint32_t end = first_nearer(pieces, piece + 1, lists->piece_count, limit);
        add_draw(lists, SKIRL_DRAW_TRIANGLES, first_index + 6 * piece, first_index + 6 * end);
        piece = end;
    }
    add_draw(lists, SKIRL_DRAW_SPRITES, drawn, count);
}

void skl_order_lists(skl_lists *lists) {
    skirl_lists *base = &lists->base;
    sort_by_depth(lists, lists->sprite_queue, base->sprite_count);
    sort_by_depth(lists, lists->piece_queue, lists->piece_count);
    uint32_t solid_end = base->index_count;
    uint32_t *index = &lists->indices[solid_end];
    for (size_t i = 0, count = lists->piece_count; i < count; i++, index += 6) {
        const skl_ribbon_piece *piece = &lists->pieces[lists->piece_queue.order[i]];
        uint32_t a = piece->knots[0];
        uint32_t b = piece->knots[1];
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
    rearrange(lists->sprites, lists->sprite_queue.order, base->sprite_count);
}
