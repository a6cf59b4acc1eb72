#include "options.h"

#include "messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FRAME_RATE_HZ 1000
#define MAX_FRAME (MAX_SECONDS * MAX_FRAME_RATE_HZ)
#define MAX_SIDE_PIXELS 16384
#define MAX_THREADS 64
#define DEFAULT_GRID_CELLS 8
#define MAX_GRID_CELLS 64
#define DEFAULT_KEPT_PERCENT 99

static bool read_switch(const option_row *row, const char *text, void *field) {
    if (text) {
        return fail("%s takes no value", row->name);
    }
    *(bool *)field = true;
    return true;
}

static bool read_text(const option_row *row, const char *text, void *field) {
    *(const char **)field = text;
    return *text || fail("%s is empty; it needs a value: %s", row->name, row->value);
}

static bool read_override(const option_row *row, const char *text, void *field) {
    text_list *list = field;
    list->items[list->count++] = text;
    return strchr(text, '=') || fail("%s is '%s'; it must be %s", row->name, text, row->value);
}

static bool read_number(const option_row *row, const char *text, void *field) {
    char *end = NULL;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= row->min && value <= row->max)) {
        return fail("%s is '%s'; it must be a number from %.0f to %.0f", row->name, text, row->min,
                    row->max);
    }
    *(double *)field = value;
    return true;
}

/* Gives the text after a whole number in the row's range, or NULL. */
static const char *scan_whole(const option_row *row, const char *text, uint32_t *value) {
    char *end = NULL;
    double whole = (double)strtoll(text, &end, 10);
    if (end == text || whole < row->min || whole > row->max) {
        return NULL;
    }
    *value = (uint32_t)whole;
    return end;
}

static bool read_whole(const option_row *row, const char *text, void *field) {
    const char *end = scan_whole(row, text, field);
    return (end && !*end) || fail("%s is '%s'; it must be a whole number from %.0f to %.0f",
                                  row->name, text, row->min, row->max);
}

static bool scan_pair(const option_row *row, const char *text, const char *separators,
                      uint32_t *pair) {
    const char *end = scan_whole(row, text, &pair[0]);
    end = end && *end && strchr(separators, *end) ? scan_whole(row, end + 1, &pair[1]) : NULL;
    return end && !*end;
}

static bool read_size(const option_row *row, const char *text, void *field) {
    return scan_pair(row, text, "xX", field) ||
           fail("%s is '%s'; it must be WxH, each from 1 to the device's limit (see `skirl info`), "
                "and never above %.0f",
                row->name, text, row->max);
}

static bool read_grid(const option_row *row, const char *text, void *field) {
    return scan_pair(row, text, "xX", field) ||
           fail("%s is '%s'; it must be CxR, each from 1 to %.0f", row->name, text, row->max);
}

static bool read_frames(const option_row *row, const char *text, void *field) {
    uint32_t *frames = field;
    const char *end = scan_whole(row, text, &frames[0]);
    frames[1] = frames[0];
    return (end && !*end) || (scan_pair(row, text, ":", frames) && frames[0] <= frames[1]) ||
           fail("%s is '%s'; it must be A or A:B, each from 0 to %.0f, and A must not be past B",
                row->name, text, row->max);
}

static bool spells(const char *name, const char *argument, size_t length) {
    return name && strlen(name) == length && strncmp(name, argument, length) == 0;
}

/* The row's value lists the choices in the order of their enum. */
static bool read_choice(const option_row *row, const char *text, void *field) {
    const char *choice = row->value;
    for (uint32_t index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (spells(text, choice, length)) {
            *(uint32_t *)field = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return fail("%s is '%s'; it must be one of %s", row->name, text, row->value);
}

/* Finds a name in a list that NULL ends, or says what the list has. */
static bool find_name(const option_row *row, const char *text, size_t length,
                      const char *(*name_of)(uint32_t), uint32_t *index) {
    char known[512] = "";
    for (*index = 0; name_of(*index); ++*index) {
        if (spells(name_of(*index), text, length)) {
            return true;
        }
        size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "",
                       name_of(*index));
    }
    return fail("%s has '%.*s'; it knows %s", row->name, (int)length, text, known);
}

static const char *debug_view_name(uint32_t index) {
    return skirl_debug_view_name((skirl_debug_view)index);
}

static bool read_debug_view(const option_row *row, const char *text, void *field) {
    return find_name(row, text, strlen(text), debug_view_name, field);
}

static bool read_features(const option_row *row, const char *text, void *field) {
    do {
        size_t length = strcspn(text, ",");
        uint32_t number = 0;
        if (!find_name(row, text, length, skirl_stage_feature_name, &number)) {
            return false;
        }
        *(uint32_t *)field |= 1U << number;
        text += length;
    } while (*text++);
    return true;
}

const command_row command_rows[] = {
    {"render", COMMAND_RENDER, "SCENE -o OUT", 1, 1, "Render a still, a sequence or a video"},
    {"flipbook", COMMAND_FLIPBOOK, "SCENE|EFFECT -o ATLAS", 1, 1,
     "Render a grid of transparent frames, for another engine"},
    {"export", COMMAND_EXPORT, "SCENE -o DIR", 1, 1,
     "Write meshes and particles, a file of each a frame"},
    {"view", COMMAND_VIEW, "SCENE", 1, 1, "Show a scene in a window, and reload it when saved"},
    {"sim", COMMAND_SIM, "SCENE", 1, 1, "Simulate without drawing, and print a summary"},
    {"check", COMMAND_CHECK, "SCENE", 1, 1, "Read and validate, and list what was skipped"},
    {"bench", COMMAND_BENCH, "[CASE...]", 0, UINT32_MAX, "Measure speed and memory"},
    {"info", COMMAND_INFO, "", 0, 0, "Describe this machine, and list what is built in"},
    {0},
};

#define FIELD(name) offsetof(command_options, name)
#define STAGED (COMMAND_RENDER | COMMAND_FLIPBOOK | COMMAND_VIEW)

const option_row option_rows[] = {
    {"--output", "OUT", read_text, FIELD(output), COMMAND_RENDER,
     "a .png or .exr, a sequence such as f_%04d.png, or an .mp4, .webm or .gif",
     .short_name = "-o"},
    {"--output", "ATLAS", read_text, FIELD(output), COMMAND_FLIPBOOK,
     "a .png or .exr; its facts go in ATLAS.json", .short_name = "-o"},
    {"--output", "DIR", read_text, FIELD(output), COMMAND_EXPORT,
     "the folder, which is made if need be", .short_name = "-o"},
    {"--size", "WxH", read_size, FIELD(size), COMMAND_RENDER | COMMAND_VIEW | COMMAND_BENCH,
     "pixels (1280x720; bench: 1920x1080)", 1, MAX_SIDE_PIXELS},
    {"--size", "WxH", read_size, FIELD(size), COMMAND_FLIPBOOK,
     "pixels of the whole atlas (2048x2048)", 1, MAX_SIDE_PIXELS},
    {"--frames", "A:B", read_frames, FIELD(frames), COMMAND_RENDER | COMMAND_EXPORT | COMMAND_SIM,
     "write only these frames, counted from 0, B included; A alone is one", 0, MAX_FRAME},
    {"--quality", "draft|quick|full|live", read_choice, FIELD(quality), STAGED,
     "of the stage (full on a GPU, else quick; view: live, else draft)"},
    {"--draft", NULL, read_switch, FIELD(draft), STAGED, "fast and plain: --quality draft"},
    {"--without", "FEATURE,...", read_features, FIELD(without), STAGED | COMMAND_BENCH,
     "turn off features of the stage, such as shadows,bloom"},
    {"--debug-view", "NAME", read_debug_view, FIELD(debug_view), COMMAND_RENDER | COMMAND_VIEW,
     "show a part of the stage's work, such as normals or lights"},
    {"--transparent", NULL, read_switch, FIELD(transparent), COMMAND_RENDER, "leave out the sky"},
    {"--holdout", NULL, read_switch, FIELD(holdout), COMMAND_RENDER,
     "leave out all but what is simulated; objects still hide that"},
    {"--effect", "NAME", read_text, FIELD(effect), COMMAND_FLIPBOOK,
     "show only this effect of the scene"},
    {"--grid", "CxR", read_grid, FIELD(grid), COMMAND_FLIPBOOK, "columns and rows of frames (8x8)",
     1, MAX_GRID_CELLS},
    {"--loop", NULL, read_switch, FIELD(loop), COMMAND_FLIPBOOK, "blend its end into its start"},
    {"--start", "SECONDS", read_number, FIELD(start_seconds), COMMAND_FLIPBOOK,
     "the time of its first frame (0; a loop: 2)", 0, MAX_SECONDS},
    {"--keep", "PERCENT", read_number, FIELD(kept_percent), COMMAND_FLIPBOOK,
     "of each frame, to lie clear of the cell's fading rim (99)", 50, 100},
    {"--what", "all|meshes|particles", read_choice, FIELD(what), COMMAND_EXPORT,
     "OBJ files, PLY files or both (all)"},
    {"--props", NULL, read_switch, FIELD(props), COMMAND_EXPORT,
     "also the objects that are not simulated"},
    {"--from", "FILE", read_text, FIELD(snapshot_from),
     COMMAND_RENDER | COMMAND_EXPORT | COMMAND_VIEW | COMMAND_SIM,
     "go on from a snapshot of this scene, which `sim --save` wrote"},
    {"--save", "FILE", read_text, FIELD(snapshot_to), COMMAND_SIM, "write a snapshot at --time"},
    {"--paused", NULL, read_switch, FIELD(paused), COMMAND_VIEW, "start paused"},
    {"--screenshots", "DIR", read_text, FIELD(picture_folder), COMMAND_VIEW,
     "where screenshots go (the current folder)"},
    {"--ply", "DIR", read_text, FIELD(ply_folder), COMMAND_SIM,
     "write the particles, one file a frame"},
    {"--strict", NULL, read_switch, FIELD(strict), COMMAND_CHECK, "make notes errors"},
    {"--passes", NULL, read_switch, FIELD(passes), COMMAND_BENCH,
     "also print the GPU time of each pass"},
    {"--pictures", "DIR", read_text, FIELD(picture_folder), COMMAND_BENCH,
     "save what each case draws, and its reference"},
    {"--time", "SECONDS", read_number, FIELD(seconds), COMMAND_ANY,
     "the moment of a still or summary (2), where view starts (0), or else the length (5)", 0,
     MAX_SECONDS},
    {"--fps", "N", read_number, FIELD(frame_rate), COMMAND_ANY,
     "frames a second (30; view: the display's)", 1, MAX_FRAME_RATE_HZ},
    {"--backend", "auto|gpu|cpu", read_choice, FIELD(backend), COMMAND_ANY,
     "where it simulates; gpu takes a software adapter too (auto)"},
    {"--tier", "auto|low|medium|high|ultra", read_choice, FIELD(tier), COMMAND_ANY,
     "the particle budgets (ultra; view: auto)"},
    {"--seed", "N", read_whole, FIELD(seed), COMMAND_ANY, "of all randomness (0)", 0, UINT32_MAX},
    {"--threads", "N", read_whole, FIELD(threads), COMMAND_ANY,
     "of the CPU back end; 0 is one a core, up to 8 (0)", 0, MAX_THREADS},
    {"--substeps", "N", read_whole, FIELD(substeps), COMMAND_ANY,
     "of bodies in a tick; 0 is what the finest needs (0)", 0, 1024},
    {"--set", "Object.key=value", read_override, FIELD(overrides), COMMAND_ANY,
     "replace a value of the scene; may be repeated"},
    {"--json", NULL, read_switch, FIELD(json), COMMAND_ANY, "print the result as JSON"},
    {"--quiet", NULL, read_switch, FIELD(quiet), COMMAND_ANY, "print no notes and no progress"},
    {"--progress", NULL, read_switch, FIELD(progress), COMMAND_ANY,
     "show progress in a log too, as a line for each tenth"},
    {"--help", NULL, read_switch, FIELD(help), COMMAND_ANY, "print this", .short_name = "-h"},
    {0},
};

const command_row *options_find_command(const char *name) {
    nearest_name nearest = nearest_to(name, strlen(name));
    for (const command_row *row = command_rows; row->name; row++) {
        if (strcmp(name, row->name) == 0) {
            return row;
        }
        nearest_consider(&nearest, row->name);
    }
    fail_unknown("command", &nearest);
    return NULL;
}

static const option_row *find_option(const command_row *command, const char *argument) {
    size_t length = strcspn(argument, "=");
    nearest_name nearest = nearest_to(argument, length);
    const option_row *of_another = NULL;
    for (const option_row *row = option_rows; row->name; row++) {
        bool is_named =
            spells(row->name, argument, length) || spells(row->short_name, argument, length);
        if (!(row->commands & command->bit)) {
            of_another = is_named ? row : of_another;
        } else if (is_named) {
            return row;
        } else {
            nearest_consider(&nearest, row->name);
        }
    }
    if (of_another) {
        fail("%s does not take %s", command->name, of_another->name);
    } else {
        fail_unknown("option", &nearest);
    }
    return NULL;
}

/* Reads the option at `*next`, and moves past it and its value. */
static bool read_option(const command_row *command, char ***next, char **end,
                        command_options *options) {
    const char *argument = *(*next)++;
    const option_row *row = find_option(command, argument);
    if (!row) {
        return false;
    }
    const char *equals = strchr(argument, '=');
    const char *text = equals ? equals + 1 : NULL;
    if (row->value && !text) {
        if (*next == end) {
            return fail("%s needs a value: %s", argument, row->value);
        }
        text = *(*next)++;
    }
    if (row->offset == FIELD(seed) || row->offset == FIELD(tier) ||
        row->offset == FIELD(substeps)) {
        options->saved_option = row->name;
    }
    return row->read(row, text, (char *)options + row->offset);
}

static bool check_whole(const command_row *command, const command_options *options) {
    if (options->operands.count < command->min_operands) {
        return fail("%s needs a scene: skirl %s %s", command->name, command->name, command->usage);
    }
    if (options->operands.count > command->max_operands) {
        return fail("'%s' is one argument too many: skirl %s %s",
                    options->operands.items[command->max_operands], command->name, command->usage);
    }
    double last_frame = MAX_SECONDS * options->frame_rate;
    if (options->frames[1] > last_frame) {
        return fail("--frames ends at %u; at this frame rate the limit is %.0f", options->frames[1],
                    last_frame);
    }
    return true;
}

bool options_read(const command_row *command, int count, char **arguments,
                  command_options *options) {
    bool is_live = command->bit == COMMAND_VIEW;
    *options = (command_options){
        .arguments = arguments,
        .operands.items = calloc((size_t)count + 1, sizeof(char *)),
        .overrides.items = calloc((size_t)count + 1, sizeof(char *)),
        .seconds = -1,
        .start_seconds = -1,
        .kept_percent = DEFAULT_KEPT_PERCENT,
        .grid = {DEFAULT_GRID_CELLS, DEFAULT_GRID_CELLS},
        .frame_rate = is_live || command->bit == COMMAND_FLIPBOOK ? 0 : DEFAULT_FRAME_RATE_HZ,
        .frames = {1, 0},
        .tier = is_live ? SKIRL_TIER_AUTO : SKIRL_TIER_ULTRA,
        .quality = UINT32_MAX,
    };
    if (!options->operands.items || !options->overrides.items) {
        return fail("out of memory");
    }
    bool takes_options = true;
    for (char **next = arguments; next < arguments + count;) {
        if (takes_options && strcmp(*next, "--") == 0) {
            takes_options = false;
            next++;
        } else if (!takes_options || **next != '-') {
            options->operands.items[options->operands.count++] = *next++;
        } else if (!read_option(command, &next, arguments + count, options)) {
            return false;
        }
    }
    return options->help || check_whole(command, options);
}

void options_release(command_options *options) {
    free(options->operands.items);
    free(options->overrides.items);
}

skirl_world_desc options_world_desc(const command_options *options) {
    skirl_world_desc desc = skirl_world_defaults();
    desc.backend = (skirl_backend)options->backend;
    desc.tier = (skirl_tier)options->tier;
    desc.seed = options->seed;
    desc.threads = options->threads;
    desc.body_substeps = options->substeps;
    return desc;
}

const char *const quality_names[] = {"draft", "quick", "full", "live"};

skirl_stage_quality options_quality(const command_options *options, skirl_world *world) {
    if (options->draft || options->quality <= SKIRL_STAGE_LIVE) {
        return options->draft ? SKIRL_STAGE_DRAFT : (skirl_stage_quality)options->quality;
    }
    skirl_device_info adapter = {.size = sizeof adapter};
    skirl_device_get_info(skirl_world_device(world), &adapter);
    return adapter.kind == SKIRL_ADAPTER_SOFTWARE ? SKIRL_STAGE_QUICK : SKIRL_STAGE_FULL;
}

bool options_name_frames(const command_options *options) {
    return options->frames[0] <= options->frames[1];
}
