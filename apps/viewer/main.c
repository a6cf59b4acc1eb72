/* skirl-view: a scene in a window. */
#include "viewer.h"

#include "command/progress.h"

#include <SDL3/SDL_main.h>
#include <signal.h>
#include <stdlib.h>

#define TARGET_FRAME_SECONDS (1.0F / 30) /* For the auto tier. Most of that is the stage's. */

/* Messages erase the command's progress bar, and the viewer has none. */
void progress_erase(void) {
}

static const char *without_folder(const char *path) {
    for (const char *next = path; *next; next++) {
        path = *next == '/' || *next == '\\' ? next + 1 : path;
    }
    return path;
}

static skirl_stage_quality choose_quality(const scene_viewer *viewer) {
    const command_options *options = viewer->options;
    if (options->draft) {
        return SKIRL_STAGE_DRAFT;
    }
    if (options->quality <= SKIRL_STAGE_LIVE) {
        return (skirl_stage_quality)options->quality;
    }
    bool is_software = viewer->display.info.kind == SKIRL_ADAPTER_SOFTWARE;
    return is_software ? SKIRL_STAGE_DRAFT : SKIRL_STAGE_LIVE;
}

/* The first frame compiles its shaders, which in software takes seconds. */
static bool show_loading(scene_viewer *viewer) {
    overlay_canvas *canvas = &viewer->canvas;
    if (!canvas_begin(canvas, &viewer->display)) {
        return false;
    }
    char text[MAX_TEXT_BYTES];
    snprintf(text, sizeof text, "Loading %s", viewer->name);
    int letters = SDL_min(canvas_letters(text), canvas->width / LETTER);
    canvas_text(canvas, INK_DIM, (canvas->width - letters * LETTER) / 2, canvas->height / 2,
                letters, text);
    screen_picture(&viewer->screen, &viewer->display, 1, 1);
    screen_present(&viewer->screen, &viewer->display, canvas_end(canvas));
    return true;
}

static bool open_window(scene_viewer *viewer) {
    const uint32_t *size = viewer->options->size;
    if ((uint64_t)size[0] * size[1] > SKIRL_MAX_STAGE_PIXELS) {
        return fail("size %ux%u is too large: the limit is %u pixels in all", size[0], size[1],
                    SKIRL_MAX_STAGE_PIXELS);
    }
    char title[MAX_TEXT_BYTES];
    SDL_snprintf(title, sizeof title, "%s - Skirl", viewer->name);
    if (!display_open(&viewer->display, title, size)) {
        return false;
    }
    screen_open(&viewer->screen, &viewer->display);
    viewer->resolution = resolution_suited(&viewer->display);
    return show_loading(viewer) && display_is_sound(&viewer->display);
}

static bool start_scene(scene_viewer *viewer, skirl_scene *scene) {
    const command_options *options = viewer->options;
    scene_playback *playback = &viewer->playback;
    playback->world_desc = options_world_desc(options);
    playback->world_desc.device = viewer->display.lent;
    playback->world_desc.draws = true;
    playback->world_desc.target_frame_time = TARGET_FRAME_SECONDS;
    playback->stage_desc = options_stage_desc(options);
    playback->stage_desc.quality = choose_quality(viewer);
    resolution_size(&viewer->display, viewer->resolution.level, &playback->stage_desc.width,
                    &playback->stage_desc.height);
    if (!playback_start(playback, scene) ||
        (options->snapshot_from && !playback_restore_file(playback, options->snapshot_from))) {
        return false;
    }
    viewer_seek(viewer, options->seconds < 0 ? playback->time : options->seconds);
    news_add(viewer, "start", NULL);
    return true;
}

/* A bad scene is refused before any window opens. */
static bool open_viewer(scene_viewer *viewer) {
    if (!SDL_Init(SDL_INIT_EVENTS)) {
        return fail("cannot start SDL: %s", SDL_GetError());
    }
    if (!watch_start(&viewer->watch, viewer->options->operands.items[0])) {
        return false;
    }
    skirl_scene *scene = viewer_read_scene(viewer);
    if (!scene || !open_window(viewer)) {
        skirl_scene_destroy(scene);
        return false;
    }
    return start_scene(viewer, scene);
}

static void close_viewer(scene_viewer *viewer) {
    watch_stop(&viewer->watch);
    json_decref(viewer->news);
    playback_release(&viewer->playback);
    canvas_release(&viewer->canvas);
    screen_close(&viewer->screen);
    display_close(&viewer->display);
    SDL_Quit();
}

int run_view(const command_options *options) {
    scene_viewer *viewer = SDL_calloc(1, sizeof *viewer);
    if (!viewer) {
        print_error("out of memory");
        return EXIT_FAILURE;
    }
    viewer->options = options;
    viewer->name = without_folder(options->operands.items[0]);
    viewer->is_paused = options->paused;
    viewer->speed = 1;
    viewer->news = options->json ? json_array() : NULL;
    SDL_strlcpy(viewer->effect, "explosion", sizeof viewer->effect);
    bool is_done = open_viewer(viewer) && viewer_run(viewer);
    close_viewer(viewer);
    SDL_free(viewer);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments) {
#ifdef SIGXFSZ
    /* A screenshot past the size limit, or a reader that has gone, is then only a failed write. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
#endif
    SDL_SetAppMetadata("Skirl", SKIRL_VERSION, "skirl-view");
    const command_row *command = options_find_command("view");
    command_options options;
    int status = EXIT_SUCCESS;
    if (!options_read(command, count - 1, arguments + 1, &options)) {
        status = EXIT_USAGE;
    } else if (options.help) {
        print_command_help(command);
    } else {
        messages_set_quiet(options.quiet);
        status = run_view(&options);
    }
    options_release(&options);
    return status;
}
