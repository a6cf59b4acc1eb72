#include "scene_file.h"

#include "messages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define EFFECT_SCENE_BYTES 1024

/* For a built-in effect: how far off the camera stands, and the block that plays it, either side
 * of its name. The last row serves all the rest. */
#define CUE "cue { effect: "
#define STILL "object Effect { visible: false, @effect(name: "
#define ROUND                                                                                      \
    "object Effect { visible: false, @path(points: [[12, 8, 0], [0, 12, -12], [-12, 8, 0], [0, "   \
    "4, 12], [12, 8, 0]], speed: 30, smooth: true, loop: true) @effect(name: "
static const struct {
    const char *name;
    double metres;
    const char *before, *after;
} effect_scenes[] = {
    {"hit", 4, CUE, ", position: [0, 1, 0], repeat: 0.95 }"},
    {"block", 4, CUE, ", position: [0, 1, 0], repeat: 0.95 }"},
    {"ko", 6, CUE, ", position: [0, 1.4, 0], repeat: 1.8 }"},
    {"explosion", 20, CUE, ", position: [0, 1, 0], repeat: 6 }"},
    {"dust", 6, CUE, ", position: [0, 0.5, 0], repeat: 6 }"},
    {"exhaust", 40, ROUND, ") }"},
    {"contrail", 40, ROUND, ") }"},
    {"fire", 4, STILL, ") }"},
    {NULL, 8, STILL, ") }"},
};

typedef struct listener {
    const command_options *options;
    scene_hearer *hear;
    asset_hearer *hear_file;
    void *user;
    bool has_error;
} listener;

void scene_file_report(json_t *report, const skirl_diagnostic *diagnostic) {
    json_array_append_new(json_object_get(report, diagnostic->is_error ? "errors" : "notes"),
                          json_pack("{sI sI ss ss}", "line", (json_int_t)diagnostic->line, "column",
                                    (json_int_t)diagnostic->column, "id", diagnostic->id, "message",
                                    diagnostic->message));
}

static void add_to_report(const skirl_diagnostic *diagnostic, void *report) {
    if (report) {
        scene_file_report(report, diagnostic);
    }
}

static void print_and_pass_on(const skirl_diagnostic *diagnostic, void *user) {
    listener *heard = user;
    skirl_diagnostic shown = *diagnostic;
    shown.is_error |= heard->options->strict;
    print_diagnostic(heard->options->operands.items[0], &shown);
    heard->has_error |= diagnostic->is_error;
    heard->hear(diagnostic, heard->user);
}

static skirl_scene *read_text(listener *heard, const char *text, size_t length) {
    const command_options *options = heard->options;
    skirl_scene_desc desc = skirl_scene_defaults();
    desc.text = text;
    desc.length = length;
    desc.overrides = options->overrides.items;
    desc.override_count = options->overrides.count;
    desc.report = print_and_pass_on;
    desc.user = heard;
    scene_assets assets = {options->operands.items[0], heard->hear_file, heard->user};
    desc.assets = assets_hooks(&assets);
    skirl_scene *scene = NULL;
    skirl_error error;
    skirl_result result = skirl_scene_read(&desc, &scene, &error);
    assets_release(&assets);
    if (result == SKIRL_OK) {
        return scene;
    }
    if (!heard->has_error) {
        fail("%s: %s", options->operands.items[0], error.message);
    }
    return NULL;
}

/* A pipe has no size to ask for, so this reads until the end or past the limit. Memory that is
 * never touched costs nothing. */
static skirl_scene *read_file(listener *heard, FILE *file) {
    const char *path = heard->options->operands.items[0];
    char *text = malloc(SKIRL_MAX_SCENE_BYTES + 1);
    size_t length = text ? fread(text, 1, SKIRL_MAX_SCENE_BYTES + 1, file) : 0;
    skirl_scene *scene = NULL;
    if (!text || ferror(file)) {
        fail("cannot read %s: %s", path, strerror(errno));
    } else if (length > SKIRL_MAX_SCENE_BYTES) {
        fail("%s is too large; the limit is %u bytes (%u MiB)", path, SKIRL_MAX_SCENE_BYTES,
             SKIRL_MAX_SCENE_BYTES >> 20);
    } else {
        scene = read_text(heard, text, length);
    }
    free(text);
    return scene;
}

static skirl_scene *read_effect(listener *heard, const char *name) {
    size_t row = 0;
    while (effect_scenes[row].name && strcmp(effect_scenes[row].name, name) != 0) {
        row++;
    }
    double metres = effect_scenes[row].metres;
    char text[EFFECT_SCENE_BYTES];
    snprintf(text, sizeof text,
             "camera Camera { position: [0, %g, %g], look_at: [0, %g, 0], fov: 40 }\n"
             "object Floor @collidable { geometry: \"plane\", scale: %g, color: \"#30333a\" }\n"
             "%s\"%s\"%s\n",
             0.3 * metres, metres, 0.2 * metres, 20 * metres, effect_scenes[row].before, name,
             effect_scenes[row].after);
    return read_text(heard, text, strlen(text));
}

/* A file hides what is built in under its name. A folder, perhaps of its frames, does not. */
static bool is_hidden(const char *name) {
    struct stat status;
    return stat(name, &status) == 0 && (status.st_mode & S_IFMT) != S_IFDIR;
}

bool scene_file_names_effect(const char *name) {
    bool is_built_in = false;
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        is_built_in |= strcmp(name, skirl_builtin_effect_name(i)) == 0;
    }
    return is_built_in && !skirl_builtin_scene_text(name) && !is_hidden(name);
}

static void fail_to_open(const char *name) {
    if (errno != ENOENT) {
        fail("cannot read %s: %s", name, strerror(errno));
        return;
    }
    nearest_name nearest = nearest_to(name, strlen(name));
    for (uint32_t i = 0; skirl_builtin_scene_name(i); i++) {
        nearest_consider(&nearest, skirl_builtin_scene_name(i));
    }
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        nearest_consider(&nearest, skirl_builtin_effect_name(i));
    }
    fail_unknown("file or built-in scene or effect", &nearest);
}

skirl_scene *scene_file_listen(const command_options *options, scene_hearer *hear,
                               asset_hearer *hear_file, void *user) {
    listener heard = {options, hear, hear_file, user, false};
    const char *name = options->operands.items[0];
    const char *built_in = skirl_builtin_scene_text(name);
    if (built_in && !is_hidden(name)) {
        return read_text(&heard, built_in, strlen(built_in));
    }
    if (scene_file_names_effect(name)) {
        return read_effect(&heard, name);
    }
    FILE *file = fopen(name, "rb");
    if (!file) {
        fail_to_open(name);
        return NULL;
    }
    skirl_scene *scene = read_file(&heard, file);
    fclose(file);
    return scene;
}

skirl_scene *scene_file_read(const command_options *options, json_t *report) {
    return scene_file_listen(options, add_to_report, NULL, report);
}
