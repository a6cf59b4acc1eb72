/* A scene in a world, that can be taken to any moment: on by ticks, and back by keyframes. Each
 * call that is false has printed why. */
#ifndef VIEWER_PLAYBACK_H
#define VIEWER_PLAYBACK_H

#include "keyframes.h"
#include "skirl/stage.h"

typedef struct scene_playback {
    skirl_world_desc world_desc;
    skirl_stage_desc stage_desc;
    skirl_scene *scene;
    skirl_world *world;
    skirl_stage *stage;

    double tick_rate;
    uint64_t tick;
    double time; /* Within the last tick. */
    double goal; /* The time that playback_step makes for. */

    bool has_begun;       /* The scene's prewarming has been run. */
    double begin_seconds; /* What that took. */

    keyframe_list keyframes;
    gesture_list gestures;
    hand_state hand;
    skirl_error gesture_error; /* Until someone has told the user. */
} scene_playback;

/* Starts a scene in a new world, at time 0, and keeps the goal. It takes the scene, which may be
 * the present one. If another scene fails, the present one goes on. */
bool playback_start(scene_playback *playback, skirl_scene *scene);
void playback_release(scene_playback *playback);

bool playback_restore_file(scene_playback *playback, const char *path);

/* Sets the goal, at the nearest tick. */
void playback_seek(scene_playback *playback, double time);
bool playback_has_arrived(const scene_playback *playback);

/* Goes toward the goal by one tick, or one keyframe, and waits for the GPU. */
bool playback_step(scene_playback *playback);

/* The gesture comes before the next tick, and what followed that is forgotten. */
void playback_add_gesture(scene_playback *playback, gesture added);

bool playback_set_tier(scene_playback *playback, skirl_tier tier);
bool playback_set_quality(scene_playback *playback, skirl_stage_quality quality);

#endif
