/* The loop: events, a save, the simulation, the stage, and the window. */
#include "viewer.h"

#include "skirl/stage_webgpu.h"

#define SIMULATING_SECONDS 0.03 /* In one frame. A slower scene falls behind the clock. */
#define LONGEST_FRAME_SECONDS 0.25
#define IDLE_SECONDS 0.1 /* A signal may go to another thread, and then wakes nothing. */
#define REFINE_AFTER_SECONDS 0.3
#define USUAL_REFRESH_HZ 60
#define LIVE_STILL_FRAMES 16 /* After so many, a live picture is nearly as good as it will get. */

/* Frames are allowed a little faster than the display's, so that it sets the pace where it can. */
#define REFRESH_SLACK 1.1

static double frame_seconds(const scene_viewer *viewer) {
    if (viewer->options->frame_rate > 0) {
        return 1 / viewer->options->frame_rate;
    }
    const SDL_DisplayMode *mode =
        SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(viewer->display.window));
    return 1 / (REFRESH_SLACK *
                (mode && mode->refresh_rate > 0 ? mode->refresh_rate : USUAL_REFRESH_HZ));
}

static bool is_busy(const scene_viewer *viewer) {
    return !surface_is_hidden(&viewer->display) &&
           (!viewer->is_paused || viewer->is_seeking || viewer->held_flights ||
            viewer->begun_flights || viewer->must_render || viewer->must_present ||
            viewer->is_settling);
}

/* Until the next frame is due, or the file is saved. */
static void handle_events(scene_viewer *viewer) {
    double period = frame_seconds(viewer);
    double idle_until = now_seconds() + IDLE_SECONDS;
    while (!viewer->must_quit) {
        double until = is_busy(viewer) ? viewer->frame_at + period : idle_until;
        double seconds = watch_has_save(&viewer->watch) ? 0 : fmax(until - now_seconds(), 0);
        Sint32 wait_ms = (Sint32)(seconds * SDL_MS_PER_SECOND);
        SDL_Event event;
        if (!SDL_WaitEventTimeout(&event, wait_ms)) {
            return;
        }
        input_handle(viewer, &event);
    }
}

static void step_within_budget(scene_viewer *viewer, double start) {
    scene_playback *playback = &viewer->playback;
    /* Where drawing is slow, a seek would otherwise spend most of its time on that. */
    bool can_linger = viewer->is_seeking && viewer->saved_at == 0;
    double lingering =
        can_linger ? fmin(viewer->resolution.last_seconds, LONGEST_FRAME_SECONDS) : 0;
    while (!playback_has_arrived(playback) &&
           now_seconds() - start < SIMULATING_SECONDS + lingering &&
           !watch_has_save(&viewer->watch)) {
        uint64_t tick = playback->tick;
        viewer->must_render = true;
        if (!playback_step(playback)) {
            viewer_halt(viewer);
            return;
        }
        if (playback->tick == tick + 1 && stats_of(playback->world).backend == SKIRL_BACKEND_GPU) {
            meters_take_passes(&viewer->meters, playback->world);
        }
    }
}

/* Gives the seconds that it took. */
static double simulate(scene_viewer *viewer, double interval) {
    scene_playback *playback = &viewer->playback;
    double start = now_seconds();
    if (viewer->saved_at > 0 && !playback->has_begun) {
        return 0; /* The edit is shown before its long prewarming. */
    }
    if (!viewer->is_paused && !viewer->is_seeking) {
        playback->goal = playback->time + interval * viewer->speed;
    }
    step_within_budget(viewer, start);
    if (!viewer->is_seeking) {
        playback->goal = playback->time;
    } else if (playback_has_arrived(playback)) {
        viewer->is_seeking = false;
        news_add(viewer, "time", NULL);
    }
    viewer->furthest = fmax(viewer->furthest, playback->goal);
    if (playback->gesture_error.result != SKIRL_OK) {
        news_toast(viewer, "%s", playback->gesture_error.message);
        playback->gesture_error.result = SKIRL_OK;
    }
    return now_seconds() - start;
}

bool viewer_set_stage(scene_viewer *viewer, int level) {
    scene_playback *playback = &viewer->playback;
    skirl_world *world = playback->world;
    uint32_t width = 0;
    uint32_t height = 0;
    resolution_size(&viewer->display, level, &width, &height);
    if (width != playback->stage_desc.width || height != playback->stage_desc.height) {
        if (!world_ok(world, skirl_stage_resize(playback->stage, width, height))) {
            return false;
        }
        playback->stage_desc.width = width;
        playback->stage_desc.height = height;
    }
    const skirl_camera *camera = viewer->rig.is_free ? &viewer->rig.camera : NULL;
    return world_ok(world, skirl_stage_set_camera(playback->stage, camera)) &&
           world_ok(world, skirl_stage_show_scene(playback->stage, playback->scene));
}

static bool draw_stage(scene_viewer *viewer) {
    const scene_playback *playback = &viewer->playback;
    WGPUTexture picture = screen_picture(&viewer->screen, &viewer->display,
                                         playback->stage_desc.width, playback->stage_desc.height);
    /* Waiting keeps input from lagging behind queued frames, and makes the times exact. */
    return world_ok(playback->world, skirl_stage_draw(playback->stage, picture)) &&
           world_ok(playback->world, skirl_world_wait(playback->world));
}

static void render(scene_viewer *viewer, int level, double interval, double simulating) {
    double start = now_seconds();
    viewer->must_render = false;
    viewer->must_present = true;
    viewer->is_settling = false;
    viewer->shown_level = viewer->still_level = level;
    if (!viewer_set_stage(viewer, level) || !draw_stage(viewer)) {
        viewer_halt(viewer);
        return;
    }
    viewer->rendered_at = now_seconds();
    double drawing = viewer->rendered_at - start;
    const scene_playback *playback = &viewer->playback;
    bool is_live = playback->stage_desc.quality == SKIRL_STAGE_LIVE;
    viewer->still_level = resolution_for_still(level, drawing * (is_live ? LIVE_STILL_FRAMES : 1));
    if (level == viewer->resolution.level) {
        resolution_adapt(&viewer->resolution, &viewer->display, drawing);
    }
    meters_take_passes(&viewer->meters, viewer->playback.world);
    meters_end_frame(&viewer->meters, interval, simulating, drawing);
    meters_take_stage(&viewer->meters, playback->stage, isfinite(interval));
    viewer->is_settling = !skirl_stage_is_settled(playback->stage);
    if (!viewer->is_paused && !viewer->is_seeking) {
        (void)skirl_world_report_frame_time(viewer->playback.world, (float)(simulating + drawing));
    }
}

/* The same moment again, at the same size. It does not put off drawing that at a finer one. */
static void settle(scene_viewer *viewer) {
    viewer->must_present = true;
    viewer->is_settling = false;
    if (!viewer_set_stage(viewer, viewer->shown_level) || !draw_stage(viewer)) {
        viewer_halt(viewer);
    } else if (skirl_stage_is_settled(viewer->playback.stage)) {
        news_add(viewer, "settled", NULL);
    } else {
        viewer->is_settling = true;
    }
}

static void tell_of_reload(scene_viewer *viewer) {
    double seconds = now_seconds() - viewer->saved_at;
    viewer->saved_at = 0;
    news_add(viewer, "reload", json_pack("{sf}", "seconds", seconds));
    const scene_remark *note = &viewer->note;
    if (note->line > 0) {
        news_toast(viewer, "Reloaded. Line %u: %s", note->line, note->message);
    } else if (note->message[0]) {
        news_toast(viewer, "Reloaded: %s", note->message);
    } else {
        news_toast(viewer, "Reloaded in %.0f ms", seconds * SDL_MS_PER_SECOND);
    }
}

static bool present(scene_viewer *viewer) {
    if (!canvas_begin(&viewer->canvas, &viewer->display)) {
        return false;
    }
    panels_draw(viewer);
    if (screen_present(&viewer->screen, &viewer->display, canvas_end(&viewer->canvas))) {
        viewer->must_present = false;
        if (viewer->saved_at > 0) {
            tell_of_reload(viewer);
        }
        news_print(viewer);
    }
    return true;
}

/* A save cuts a frame short, unless that is the first of the save before. */
static bool is_out_of_date(scene_viewer *viewer) {
    return watch_has_save(&viewer->watch) && viewer->saved_at == 0;
}

static bool run_frame(scene_viewer *viewer) {
    double now = now_seconds();
    double interval = now - viewer->frame_at;
    viewer->frame_at = now;
    input_fly(viewer, fmin(interval, LONGEST_FRAME_SECONDS));
    if (viewer->mouse.drag == DRAG_TOOL) {
        tools_drag(viewer);
    }
    double simulating = simulate(viewer, fmin(interval, LONGEST_FRAME_SECONDS));
    camera_follow(&viewer->rig, viewer->playback.scene);
    if (is_out_of_date(viewer)) {
        return true;
    }
    if (viewer->must_render) {
        render(viewer, viewer->resolution.level, viewer->is_paused ? INFINITY : interval,
               simulating);
    } else if (viewer->still_level != viewer->shown_level && viewer->mouse.drag == DRAG_NONE &&
               now - viewer->rendered_at > REFINE_AFTER_SECONDS) {
        render(viewer, viewer->still_level, INFINITY, viewer->meters.simulate_seconds);
    } else if (viewer->is_settling) {
        settle(viewer);
    }
    if (viewer->toast[0] && now > viewer->toast_until) {
        viewer->toast[0] = '\0';
        viewer->must_present = true;
    }
    return !viewer->must_present || is_out_of_date(viewer) || present(viewer);
}

bool viewer_run(scene_viewer *viewer) {
    camera_follow(&viewer->rig, viewer->playback.scene);
    viewer->frame_at = now_seconds();
    while (!viewer->must_quit) {
        if (watch_has_save(&viewer->watch)) {
            viewer_reload(viewer);
        }
        if (surface_is_hidden(&viewer->display)) {
            viewer->frame_at = now_seconds(); /* The clock stops while nobody can see. */
            news_print(viewer);
        } else if (!run_frame(viewer)) {
            return false;
        }
        if (!display_is_sound(&viewer->display)) {
            return false;
        }
        handle_events(viewer);
    }
    news_add(viewer, "quit", NULL);
    news_print(viewer);
    return true;
}
