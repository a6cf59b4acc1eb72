/* What each key does, and the help that says so. */
#include "viewer.h"

#define SLOWEST (1.0 / 32)
#define FASTEST 4.0

static void toggle_pause(scene_viewer *viewer, int unused) {
    (void)unused;
    viewer->is_paused = !viewer->is_paused;
    if (viewer->is_paused) {
        /* It stops at the end of a tick, where a replay would. */
        scene_playback *playback = &viewer->playback;
        viewer_seek(viewer, (double)playback->tick / playback->tick_rate);
    }
    viewer->frame_at = now_seconds();
    news_add(viewer, viewer->is_paused ? "pause" : "play", NULL);
}

static void step(scene_viewer *viewer, int ticks) {
    viewer->is_paused = true;
    viewer_seek(viewer, viewer->playback.goal + ticks / viewer->playback.tick_rate);
}

static void jump(scene_viewer *viewer, int seconds) {
    viewer_seek(viewer, viewer->playback.goal + seconds);
}

static void go_to_start(scene_viewer *viewer, int unused) {
    (void)unused;
    viewer_seek(viewer, viewer_start_time(viewer));
}

static void start_afresh(scene_viewer *viewer, int unused) {
    (void)unused;
    viewer->playback.gestures.count = 0;
    viewer->furthest = 0;
    viewer_replay(viewer, viewer_start_time(viewer));
}

static void change_speed(scene_viewer *viewer, int doublings) {
    viewer->speed = SDL_clamp(ldexp(viewer->speed, doublings), SLOWEST, FASTEST);
    news_add(viewer, "speed", NULL);
}

static void next_tier(scene_viewer *viewer, int unused) {
    (void)unused;
    scene_playback *playback = &viewer->playback;
    skirl_tier tier = (skirl_tier)((playback->world_desc.tier + 1) % (SKIRL_TIER_ULTRA + 1));
    if (!playback_set_tier(playback, tier)) {
        viewer_halt(viewer);
    } else if (viewer->is_paused) {
        viewer_replay(viewer, playback->goal); /* Else nothing would change on the screen. */
    }
    news_add(viewer, "tier", NULL);
}

static void next_quality(scene_viewer *viewer, int unused) {
    (void)unused;
    scene_playback *playback = &viewer->playback;
    size_t quality = (playback->stage_desc.quality + 1) % COUNT(quality_names);
    if (!playback_set_quality(playback, (skirl_stage_quality)quality)) {
        viewer_halt(viewer);
    }
    viewer->must_render = true;
    news_add(viewer, "quality", NULL);
}

static void choose_debug_view(scene_viewer *viewer, int step) {
    scene_playback *playback = &viewer->playback;
    int count = 1;
    while (skirl_debug_view_name((skirl_debug_view)count)) {
        count++;
    }
    int chosen = step == 0 ? 0 : ((int)playback->stage_desc.debug_view + count + step) % count;
    skirl_debug_view view = (skirl_debug_view)chosen;
    if (!world_ok(playback->world, skirl_stage_set_debug_view(playback->stage, view))) {
        viewer_halt(viewer);
        return;
    }
    playback->stage_desc.debug_view = view;
    viewer->must_render = true;
    news_toast(viewer, "Debug view: %s", skirl_debug_view_name(view));
    news_add(viewer, "debug_view", NULL);
}

static void choose_tool(scene_viewer *viewer, int tool) {
    tools_release(viewer);
    viewer->tool = (mouse_tool)tool;
    if (tool == TOOL_FIRE) { /* A narrow bar has no room for the name. */
        news_toast(viewer, "Click to fire %s", viewer->effect);
    }
    news_add(viewer, "tool", NULL);
}

static void choose_effect(scene_viewer *viewer, int step) {
    tools_choose_effect(viewer, step);
    choose_tool(viewer, TOOL_FIRE);
}

static void take_scene_camera(scene_viewer *viewer, int unused) {
    (void)unused;
    viewer->rig.is_free = false;
    viewer->must_render = true;
    news_add(viewer, "camera", NULL);
}

static void centre_camera(scene_viewer *viewer, int unused) {
    (void)unused;
    skirl_stage_hit hit;
    if (tools_pick(viewer, &hit)) {
        camera_centre(&viewer->rig, hit.position);
        viewer->must_render = true;
        news_add(viewer, "camera", NULL);
    }
}

static void toggle(scene_viewer *viewer, int offset) {
    bool *flag = (bool *)((char *)viewer + offset);
    *flag = !*flag;
    news_add(viewer, "overlay", NULL);
}

static void toggle_fullscreen(scene_viewer *viewer, int unused) {
    (void)unused;
    SDL_Window *window = viewer->display.window;
    SDL_SetWindowFullscreen(window, !(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN));
}

static void escape(scene_viewer *viewer, int unused) {
    (void)unused;
    if (viewer->shows_help) {
        toggle(viewer, offsetof(scene_viewer, shows_help));
    } else {
        viewer->must_quit = true;
    }
}

#define FLAG(name) offsetof(scene_viewer, name)

const key_row key_rows[] = {
    {"Left drag", "use the tool; with Ctrl or Alt, orbit"},
    {"Right drag", "look around"},
    {"Middle drag", "pan; or with Shift and the left button"},
    {"Wheel", "zoom"},
    {"W A S D Q E", "fly; with Shift, faster"},
    {"F", "orbit round what is under the mouse", SDLK_F, centre_camera},
    {"C", "back to the scene's camera", SDLK_C, take_scene_camera},
    {"1 2 3 4", "orbit, stir fluid, pull bodies, fire", SDLK_1, choose_tool, TOOL_ORBIT},
    {"", NULL, SDLK_2, choose_tool, TOOL_STIR},
    {"", NULL, SDLK_3, choose_tool, TOOL_PULL},
    {"", NULL, SDLK_4, choose_tool, TOOL_FIRE},
    {"Z X", "choose the effect to fire", SDLK_Z, choose_effect, -1, true},
    {"", NULL, SDLK_X, choose_effect, 1, true},
    {"Space", "pause or play", SDLK_SPACE, toggle_pause},
    {", .", "one tick back or on", SDLK_COMMA, step, -1, true},
    {"", NULL, SDLK_PERIOD, step, 1, true},
    {"Left Right", "one second back or on", SDLK_LEFT, jump, -1, true},
    {"", NULL, SDLK_RIGHT, jump, 1, true},
    {"Down Up", "slower or faster", SDLK_DOWN, change_speed, -1},
    {"", NULL, SDLK_UP, change_speed, 1},
    {"Home", "back to the start", SDLK_HOME, go_to_start},
    {"R", "restart, and forget what the mouse did", SDLK_R, start_afresh},
    {"T", "next tier", SDLK_T, next_tier},
    {"V", "next quality of the stage", SDLK_V, next_quality},
    {"B N M", "debug views: back, none, more", SDLK_B, choose_debug_view, -1, true},
    {"", NULL, SDLK_N, choose_debug_view, 0},
    {"", NULL, SDLK_M, choose_debug_view, 1, true},
    {"P", "save a screenshot", SDLK_P, screenshot_take},
    {"", NULL, SDLK_F12, screenshot_take},
    {"Tab O", "hide the stats, or all the overlay", SDLK_TAB, toggle, FLAG(hides_stats)},
    {"", NULL, SDLK_O, toggle, FLAG(hides_overlay)},
    {"F11", "fill the screen", SDLK_F11, toggle_fullscreen},
    {"H", "this help", SDLK_H, toggle, FLAG(shows_help)},
    {"", NULL, SDLK_F1, toggle, FLAG(shows_help)},
    {"Esc", "close the help, or quit", SDLK_ESCAPE, escape},
    {0},
};

void keys_press(scene_viewer *viewer, SDL_Keycode key, bool is_repeat) {
    for (const key_row *row = key_rows; row->label; row++) {
        if (row->run && row->key == key && (row->repeats || !is_repeat)) {
            row->run(viewer, row->argument);
            viewer->must_present = true;
        }
    }
}
