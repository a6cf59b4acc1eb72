/* Snapshots along the timeline, evenly spaced, within a budget of memory. */
#ifndef VIEWER_KEYFRAMES_H
#define VIEWER_KEYFRAMES_H

#include "gestures.h"

#define MAX_KEYFRAMES 256

typedef struct keyframe {
    uint64_t tick; /* The gestures of this tick are still to come. */
    hand_state hand;
    void *data;
    size_t bytes;
} keyframe;

typedef struct keyframe_list {
    keyframe items[MAX_KEYFRAMES]; /* In order of time. */
    size_t count;
    size_t bytes;
    unsigned thinnings; /* Each has doubled the spacing. */
} keyframe_list;

/* Keeps one, if one is due. With no room or no memory there is a gap, which costs only time. */
void keyframes_offer(keyframe_list *list, uint64_t tick, const hand_state *hand,
                     const skirl_scene *scene, skirl_world *world);

/* The last that is not after the tick, or NULL. */
const keyframe *keyframes_before(const keyframe_list *list, uint64_t tick);

/* Drops those at that tick and later. */
void keyframes_drop_from(keyframe_list *list, uint64_t tick);

#endif
