/* What the mouse has done to the world, tick by tick. It reaches the world only from this list, so
 * a replay does just the same. */
#ifndef VIEWER_GESTURES_H
#define VIEWER_GESTURES_H

#include "basics.h"

#define MAX_EFFECT_NAME_BYTES 96
#define MAX_SHOTS 16

typedef enum gesture_kind {
    GESTURE_STIR,
    GESTURE_GRAB,
    GESTURE_FIRE,
    GESTURE_MOVE, /* What was grabbed or fired follows. */
    GESTURE_RELEASE
} gesture_kind;

typedef struct gesture {
    gesture_kind kind;
    uint64_t tick; /* It comes after so many. */
    skirl_vec3 position;
    skirl_vec3 stroke; /* How far a stir has moved. */
    float radius;
    char effect[MAX_EFFECT_NAME_BYTES];
} gesture;

typedef struct gesture_list {
    gesture *items;
    size_t count, capacity;
} gesture_list;

typedef struct effect_shot {
    skirl_instance instance;
    uint64_t stop_tick; /* Once it has been released. */
} effect_shot;

/* How far the list has been applied, and the handles that came of it. A keyframe has a copy. */
typedef struct hand_state {
    size_t applied;
    skirl_grab grab;
    effect_shot shots[MAX_SHOTS]; /* The newest first. */
    bool holds_shot;
} hand_state;

/* It takes the place of all that had been done after its tick. */
bool gestures_add(gesture_list *list, const gesture *added);

/* Applies those of that tick. After a failure it goes on, and gives the last. */
skirl_result gestures_apply(const gesture_list *list, uint64_t tick, hand_state *hand,
                            const skirl_scene *scene, skirl_world *world);

#endif
