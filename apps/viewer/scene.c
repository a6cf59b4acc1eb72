/* Reading the scene, reading it again, and choosing the moment to show. */
#include "viewer.h"

#include "command/scene_file.h"

typedef struct first_remarks {
    file_watch *watch;
    scene_remark error, note;
} first_remarks;

static void keep_first(const skirl_diagnostic *diagnostic, void *user) {
    first_remarks *first = user;
    scene_remark *remark = diagnostic->is_error ? &first->error : &first->note;
    if (!remark->message[0]) {
        remark->line = diagnostic->line;
        remark->column = diagnostic->column;
        SDL_utf8strlcpy(remark->message, diagnostic->message, sizeof remark->message);
        SDL_utf8strlcpy(remark->source_line, diagnostic->source_line ? diagnostic->source_line : "",
                        sizeof remark->source_line);
    }
}

static void watch_asset(const char *path, void *user) {
    watch_add_asset(((first_remarks *)user)->watch, path);
}

/* One with no message stands for the error that was last printed. */
static void show_error(scene_viewer *viewer, const scene_remark *error) {
    scene_remark *shown = &viewer->error;
    *shown = *error;
    if (!shown->message[0]) {
        SDL_utf8strlcpy(shown->message, messages_last(), sizeof shown->message);
    }
    viewer->must_present = true;
    news_add(viewer, "error",
             json_pack("{sI sI ss}", "line", (json_int_t)shown->line, "column",
                       (json_int_t)shown->column, "message", shown->message));
}

skirl_scene *viewer_read_scene(scene_viewer *viewer) {
    first_remarks first = {&viewer->watch};
    watch_forget_assets(&viewer->watch);
    skirl_scene *scene = scene_file_listen(viewer->options, keep_first, watch_asset, &first);
    if (scene) {
        viewer->note = first.note;
    } else {
        show_error(viewer, &first.error);
    }
    return scene;
}

double viewer_start_time(const scene_viewer *viewer) {
    return fmax(viewer->options->seconds, 0);
}

void viewer_seek(scene_viewer *viewer, double time) {
    playback_seek(&viewer->playback, time);
    viewer->is_seeking = true;
    viewer->must_render = true;
}

/* A file that is gone or empty is a failed save. It would read as a built-in scene, or as none. */
static bool file_has_text(const char *path) {
    SDL_PathInfo info;
    if (!SDL_GetPathInfo(path, &info) || info.type != SDL_PATHTYPE_FILE) {
        return fail("%s is gone", path);
    }
    return info.size > 0 || fail("%s is empty", path);
}

/* While paused, the user is comparing one moment, and gets it again with all that the mouse had
 * done. While playing, what is new may happen only once, so the scene plays from its start. */
void viewer_reload(scene_viewer *viewer) {
    scene_playback *playback = &viewer->playback;
    double saved_at = watch_take_save(&viewer->watch);
    if (!file_has_text(viewer->options->operands.items[0])) {
        show_error(viewer, &(scene_remark){0});
        return;
    }
    skirl_scene *scene = viewer_read_scene(viewer);
    if (!scene) {
        return;
    }
    if (!playback_start(playback, scene)) {
        show_error(viewer, &(scene_remark){0});
        return;
    }
    viewer->error.message[0] = '\0';
    viewer->saved_at = saved_at;
    if (!viewer->is_paused) {
        playback->gestures.count = 0;
        playback->goal = viewer_start_time(viewer);
        viewer->furthest = 0;
    }
    viewer_seek(viewer, playback->goal);
}

void viewer_replay(scene_viewer *viewer, double time) {
    if (playback_start(&viewer->playback, viewer->playback.scene)) {
        viewer_seek(viewer, time);
    } else {
        viewer_halt(viewer);
    }
}

void viewer_halt(scene_viewer *viewer) {
    viewer->is_paused = true;
    viewer->is_seeking = false;
    viewer->playback.goal = viewer->playback.time;
    show_error(viewer, &(scene_remark){0});
}
