#include "keyframes.h"

#include "skirl/snapshot.h"

#define BUDGET_BYTES ((size_t)512 << 20)
#define CLOSEST_TICKS 15U

/* A large world is saved less often, so that saving takes little of the time. */
#define BYTES_A_TICK ((uint64_t)256 << 10)

static uint64_t spacing_of(const keyframe_list *list) {
    return (uint64_t)CLOSEST_TICKS << list->thinnings;
}

static void release(keyframe_list *list, keyframe *frame) {
    list->bytes -= frame->bytes;
    SDL_free(frame->data);
}

/* Keeps the first, and the first in each span of twice the spacing. */
static void thin(keyframe_list *list) {
    list->thinnings++;
    uint64_t spacing = spacing_of(list);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept == 0 || list->items[i].tick / spacing > list->items[kept - 1].tick / spacing) {
            list->items[kept++] = list->items[i];
        } else {
            release(list, &list->items[i]);
        }
    }
    list->count = kept;
}

static bool is_due(const keyframe_list *list, uint64_t tick) {
    uint64_t spacing = spacing_of(list);
    return list->count == 0 || tick / spacing > list->items[list->count - 1].tick / spacing;
}

static bool has_room(const keyframe_list *list, size_t bytes) {
    return list->count < MAX_KEYFRAMES && list->bytes + bytes <= BUDGET_BYTES;
}

void keyframes_offer(keyframe_list *list, uint64_t tick, const hand_state *hand,
                     const skirl_scene *scene, skirl_world *world) {
    size_t bytes = 0;
    if (tick % CLOSEST_TICKS != 0 || !is_due(list, tick) ||
        skirl_snapshot_save(world, scene, NULL, 0, &bytes) != SKIRL_OK ||
        bytes > BUDGET_BYTES / 2) {
        return;
    }
    while (!has_room(list, bytes) || bytes / spacing_of(list) > BYTES_A_TICK) {
        thin(list);
    }
    keyframe frame = {tick, *hand, is_due(list, tick) ? SDL_malloc(bytes) : NULL};
    if (!frame.data ||
        skirl_snapshot_save(world, scene, frame.data, bytes, &frame.bytes) != SKIRL_OK) {
        SDL_free(frame.data);
        return;
    }
    list->items[list->count++] = frame;
    list->bytes += frame.bytes;
}

const keyframe *keyframes_before(const keyframe_list *list, uint64_t tick) {
    size_t count = list->count;
    while (count > 0 && list->items[count - 1].tick > tick) {
        count--;
    }
    return count > 0 ? &list->items[count - 1] : NULL;
}

void keyframes_drop_from(keyframe_list *list, uint64_t tick) {
    while (list->count > 0 && list->items[list->count - 1].tick >= tick) {
        release(list, &list->items[--list->count]);
    }
    list->thinnings = list->count > 0 ? list->thinnings : 0;
}
