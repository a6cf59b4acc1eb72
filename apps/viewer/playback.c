#include "playback.h"

#include "skirl/snapshot.h"

#define TICK_SLACK 1.0e-4 /* A time this near a tick's end, in ticks, is on it. */

/* A scene that has taken longer than this to prewarm is shown once before it does. */
#define QUICK_BEGIN_SECONDS 0.05

/* Restoring is worth it if it saves more ticks than this. */
#define SHORTCUT_TICKS 2

static uint64_t ticks_until(const scene_playback *playback, double time) {
    return (uint64_t)fmax(ceil(time * playback->tick_rate - TICK_SLACK), 0);
}

static void stand_at(scene_playback *playback, uint64_t tick) {
    playback->tick = tick;
    playback->time = (double)tick / playback->tick_rate;
}

static bool begin(scene_playback *playback, skirl_scene *scene, skirl_world *world) {
    double start = now_seconds();
    bool is_done = world_ok(world, skirl_scene_advance(scene, world, 0));
    playback->begin_seconds = now_seconds() - start;
    return is_done;
}

bool playback_start(scene_playback *playback, skirl_scene *scene) {
    skirl_world *world = NULL;
    skirl_stage *stage = NULL;
    skirl_error error;
    bool begins = playback->begin_seconds < QUICK_BEGIN_SECONDS;
    bool is_started = (skirl_world_create(&playback->world_desc, &world, &error) == SKIRL_OK ||
                       fail("%s", error.message)) &&
                      world_ok(world, skirl_stage_create(world, &playback->stage_desc, &stage)) &&
                      world_ok(world, skirl_scene_start(scene, world)) &&
                      (!begins || begin(playback, scene, world)) &&
                      world_ok(world, skirl_stage_show_scene(stage, scene));
    skirl_stage_destroy(is_started ? playback->stage : stage);
    skirl_world_destroy(is_started ? playback->world : world);
    if (scene != playback->scene) {
        skirl_scene_destroy(is_started ? playback->scene : scene);
    }
    if (!is_started) {
        return false;
    }
    playback->scene = scene;
    playback->world = world;
    playback->stage = stage;
    playback->tick_rate = stats_of(world).tick_rate;
    playback->has_begun = begins;
    playback->hand = (hand_state){0};
    keyframes_drop_from(&playback->keyframes, 0);
    stand_at(playback, 0);
    return true;
}

void playback_release(scene_playback *playback) {
    keyframes_drop_from(&playback->keyframes, 0);
    SDL_free(playback->gestures.items);
    skirl_stage_destroy(playback->stage);
    skirl_world_destroy(playback->world);
    skirl_scene_destroy(playback->scene);
}

bool playback_restore_file(scene_playback *playback, const char *path) {
    skirl_world *world = playback->world;
    if (!world_ok(world, skirl_snapshot_restore_file(world, playback->scene, path))) {
        return false;
    }
    playback->tick_rate = stats_of(world).tick_rate;
    playback->time = playback->goal = skirl_scene_time(playback->scene);
    playback->tick = ticks_until(playback, playback->time);
    playback->has_begun = true;
    return true;
}

void playback_seek(scene_playback *playback, double time) {
    double ticks = round(SDL_clamp(time, 0, MAX_SECONDS) * playback->tick_rate);
    playback->goal = ticks / playback->tick_rate;
}

bool playback_has_arrived(const scene_playback *playback) {
    return playback->has_begun && playback->time == playback->goal;
}

static bool restore(scene_playback *playback, const keyframe *frame) {
    skirl_world *world = playback->world;
    if (!world_ok(world,
                  skirl_snapshot_restore(world, playback->scene, frame->data, frame->bytes))) {
        return false;
    }
    playback->hand = frame->hand;
    playback->tick = frame->tick;
    playback->time = skirl_scene_time(playback->scene);
    return true;
}

static void prepare_tick(scene_playback *playback) {
    skirl_world *world = playback->world;
    keyframes_offer(&playback->keyframes, playback->tick, &playback->hand, playback->scene, world);
    if (gestures_apply(&playback->gestures, playback->tick, &playback->hand, playback->scene,
                       world) != SKIRL_OK) {
        playback->gesture_error = *skirl_world_error(world);
    }
}

/* Within the last tick, only the moment that is drawn changes. */
static bool go_on(scene_playback *playback, uint64_t last) {
    if (playback->tick < last) {
        prepare_tick(playback);
        stand_at(playback, playback->tick + 1);
    }
    if (playback->tick == last) {
        playback->time = playback->goal;
    }
    skirl_world *world = playback->world;
    return world_ok(world, skirl_scene_advance(playback->scene, world, playback->time)) &&
           world_ok(world, skirl_world_wait(world));
}

bool playback_step(scene_playback *playback) {
    if (!playback->has_begun) {
        playback->has_begun = true;
        return begin(playback, playback->scene, playback->world);
    }
    uint64_t last = ticks_until(playback, playback->goal);
    const keyframe *frame = keyframes_before(&playback->keyframes, last);
    if (last < playback->tick) {
        return frame ? restore(playback, frame) : playback_start(playback, playback->scene);
    }
    bool has_shortcut = frame && frame->tick > playback->tick + SHORTCUT_TICKS;
    return has_shortcut ? restore(playback, frame) : go_on(playback, last);
}

void playback_add_gesture(scene_playback *playback, gesture added) {
    added.tick = playback->tick;
    keyframes_drop_from(&playback->keyframes, playback->tick + 1);
    if (!gestures_add(&playback->gestures, &added)) {
        playback->gesture_error = (skirl_error){SKIRL_ERROR_OUT_OF_MEMORY, "out of memory"};
    }
}

bool playback_set_tier(scene_playback *playback, skirl_tier tier) {
    playback->world_desc.tier = tier;
    keyframes_drop_from(&playback->keyframes, 0); /* They would bring back the old tier. */
    return world_ok(playback->world, skirl_world_set_tier(playback->world, tier));
}

bool playback_set_quality(scene_playback *playback, skirl_stage_quality quality) {
    skirl_stage_desc desc = playback->stage_desc;
    desc.quality = quality;
    skirl_stage *stage = NULL;
    if (!world_ok(playback->world, skirl_stage_create(playback->world, &desc, &stage))) {
        return false;
    }
    skirl_stage_destroy(playback->stage);
    playback->stage = stage;
    playback->stage_desc = desc;
    return true;
}
