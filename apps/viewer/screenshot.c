/* The picture at the window's size, without the overlay, in a new file that is whole or absent. */
#include "viewer.h"

#define MAX_PATH_BYTES 4096
#define MAX_NUMBER 99999
#define PART_ENDING ".part"

typedef struct shot_file {
    char path[MAX_PATH_BYTES];
    char part[MAX_PATH_BYTES + sizeof PART_ENDING];
    SDL_IOStream *stream;
} shot_file;

static bool exists(const char *path) {
    return SDL_GetPathInfo(path, NULL);
}

static bool name_file(const scene_viewer *viewer, int number, shot_file *file) {
    const char *folder = viewer->options->picture_folder;
    const char *ending = SDL_strrchr(viewer->name, '.');
    int stem = (int)(ending ? (size_t)(ending - viewer->name) : SDL_strlen(viewer->name));
    int length = snprintf(file->path, sizeof file->path, "%s%s%.*s-%04d.png", folder ? folder : "",
                          folder ? "/" : "", stem, viewer->name, number);
    snprintf(file->part, sizeof file->part, "%s" PART_ENDING, file->path);
    return length < MAX_PATH_BYTES || SDL_SetError("the path is too long");
}

/* Whoever creates the part has the number, so two viewers in one folder cannot take the same. */
static bool claim_file(const scene_viewer *viewer, shot_file *file) {
    const char *folder = viewer->options->picture_folder;
    if (folder && !SDL_CreateDirectory(folder)) {
        return false;
    }
    for (int number = 1; number <= MAX_NUMBER; number++) {
        if (!name_file(viewer, number, file)) {
            return false;
        }
        if (exists(file->path) || exists(file->part)) {
            continue;
        }
        file->stream = SDL_IOFromFile(file->part, "wbx");
        if (!file->stream || !exists(file->path)) {
            return file->stream != NULL;
        }
        SDL_CloseIO(file->stream);
        SDL_RemovePath(file->part);
    }
    return SDL_SetError("every number up to %d is taken", MAX_NUMBER);
}

/* SDL's encoder does not say why a write fell short, and only the write after a short one fails. */
static bool write_png(SDL_Surface *picture, SDL_IOStream *stream) {
    SDL_IOStream *memory = SDL_IOFromDynamicMem();
    if (!memory) {
        return false;
    }
    bool is_written = SDL_SavePNG_IO(picture, memory, false);
    size_t bytes = (size_t)SDL_GetIOSize(memory);
    const char *data = SDL_GetPointerProperty(SDL_GetIOProperties(memory),
                                              SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, NULL);
    for (size_t done = 0; is_written && done < bytes;) {
        size_t written = SDL_WriteIO(stream, data + done, bytes - done);
        is_written = written > 0;
        done += written;
    }
    SDL_CloseIO(memory);
    return is_written && SDL_FlushIO(stream);
}

static bool fail_to_write(const shot_file *file) {
    return fail("cannot write %s: %s", file->path, SDL_GetError());
}

static bool save(const scene_viewer *viewer, SDL_Surface *picture, shot_file *file) {
    if (!claim_file(viewer, file)) {
        return fail("cannot save a screenshot: %s", SDL_GetError());
    }
    bool is_written = write_png(picture, file->stream) || fail_to_write(file);
    bool is_closed = SDL_CloseIO(file->stream);
    if (is_written &&
        ((is_closed && SDL_RenamePath(file->part, file->path)) || fail_to_write(file))) {
        return true;
    }
    SDL_RemovePath(file->part);
    return false;
}

static bool render_settled(const scene_playback *playback, uint8_t *pixels) {
    do {
        if (!world_ok(playback->world, skirl_stage_render(playback->stage, pixels))) {
            return false;
        }
    } while (!skirl_stage_is_settled(playback->stage));
    return true;
}

static bool render_and_save(scene_viewer *viewer, shot_file *file) {
    const scene_playback *playback = &viewer->playback;
    if (!viewer_set_stage(viewer, 0)) {
        return false;
    }
    SDL_Surface *picture = SDL_CreateSurface(
        (int)playback->stage_desc.width, (int)playback->stage_desc.height, SDL_PIXELFORMAT_RGBA32);
    bool is_saved = (picture || fail("out of memory for a screenshot")) &&
                    render_settled(playback, picture->pixels) && save(viewer, picture, file);
    SDL_DestroySurface(picture);
    return is_saved;
}

void screenshot_take(scene_viewer *viewer, int unused) {
    (void)unused;
    shot_file file;
    if (render_and_save(viewer, &file)) {
        print_note("saved %s", file.path);
        news_toast(viewer, "Saved %s", file.path);
        news_add(viewer, "screenshot", json_pack("{ss}", "path", file.path));
    } else {
        news_toast(viewer, "%s", messages_last());
        news_add(viewer, "error", json_pack("{ss}", "message", messages_last()));
    }
    viewer->frame_at = now_seconds(); /* The scene's clock does not count the wait. */
}
