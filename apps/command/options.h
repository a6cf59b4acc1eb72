/* The command line. The viewer shares this, options.c and help.c, so they are plain C11. */
#ifndef APPS_OPTIONS_H
#define APPS_OPTIONS_H

#include "skirl/skirl.h"
#include "skirl/stage.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

#define DEFAULT_FRAME_RATE_HZ 30
#define MAX_SECONDS 86400
#define EXIT_USAGE 2

/* One bit each, so that an option can name the commands that take it. */
typedef enum command_bit {
    COMMAND_RENDER = 1,
    COMMAND_SIM = 2,
    COMMAND_CHECK = 4,
    COMMAND_BENCH = 8,
    COMMAND_INFO = 16,
    COMMAND_VIEW = 32,
    COMMAND_EXPORT = 64,
    COMMAND_FLIPBOOK = 128,
    COMMAND_ANY = 255
} command_bit;

typedef enum export_choice { EXPORT_ALL, EXPORT_MESHES, EXPORT_PARTICLES } export_choice;

typedef struct text_list {
    const char **items;
    uint32_t count;
} text_list;

typedef struct command_options {
    char **arguments; /* All that followed the command's name. NULL ends them. */
    text_list operands;
    text_list overrides;
    const char *output;
    const char *ply_folder;
    const char *picture_folder;
    const char *snapshot_from;
    const char *snapshot_to;
    const char *effect;
    const char *saved_option; /* The last that was given of those that a snapshot also sets. */
    double start_seconds;     /* Negative if not given. */
    double kept_percent;
    double seconds;     /* Negative if not given. */
    double frame_rate;  /* Hz. For view and flipbook, 0 if not given. */
    uint32_t size[2];   /* Zero if not given. */
    uint32_t frames[2]; /* The first and the last; the first is the greater if not given. */
    uint32_t grid[2];
    uint32_t what;       /* An export_choice. */
    uint32_t backend;    /* A skirl_backend. */
    uint32_t tier;       /* A skirl_tier. */
    uint32_t quality;    /* A skirl_stage_quality. UINT32_MAX if not given. */
    uint32_t without;    /* Bits of skirl_stage_feature. */
    uint32_t debug_view; /* A skirl_debug_view. */
    uint32_t seed;
    uint32_t threads;
    uint32_t substeps;
    bool draft;
    bool transparent;
    bool holdout;
    bool loop;
    bool props;
    bool paused;
    bool strict;
    bool passes;
    bool json;
    bool quiet;
    bool progress;
    bool help;
} command_options;

typedef struct option_row option_row;

struct option_row {
    const char *name;
    const char *value; /* What help calls its value. NULL for a switch. */
    /* Says why, if it refuses the text. */
    bool (*read)(const option_row *row, const char *text, void *field);
    size_t offset;
    command_bit commands;
    const char *help;
    double min, max;
    const char *short_name;
};

typedef struct command_row {
    const char *name;
    command_bit bit;
    const char *usage; /* What follows its name. */
    uint32_t min_operands, max_operands;
    const char *summary;
} command_row;

/* A row without a name ends each. */
extern const command_row command_rows[];
extern const option_row option_rows[];

/* NULL after printing why. */
const command_row *options_find_command(const char *name);

/* Reads what follows the command's name. Release the options even if it fails. */
bool options_read(const command_row *command, int count, char **arguments,
                  command_options *options);
void options_release(command_options *options);

skirl_world_desc options_world_desc(const command_options *options);

extern const char *const quality_names[SKIRL_STAGE_LIVE + 1];

/* What was asked for, or else what suits the world's adapter in an offline picture. */
skirl_stage_quality options_quality(const command_options *options, skirl_world *world);

/* All but the quality. Inline, since a command without WebGPU has no stage to link. */
static inline skirl_stage_desc options_stage_desc(const command_options *options) {
    skirl_stage_desc desc = skirl_stage_defaults();
    desc.without = options->without;
    desc.debug_view = (skirl_debug_view)options->debug_view;
    desc.width = options->size[0] ? options->size[0] : desc.width;
    desc.height = options->size[1] ? options->size[1] : desc.height;
    desc.backdrop = options->transparent ? SKIRL_BACKDROP_NO_SKY : desc.backdrop;
    desc.backdrop = options->holdout ? SKIRL_BACKDROP_HOLDOUT : desc.backdrop;
    return desc;
}

typedef struct frame_range {
    uint32_t first, last;
} frame_range;

static inline uint32_t count_frames(frame_range frames) {
    return frames.last - frames.first + 1;
}

bool options_name_frames(const command_options *options);

void print_help(void);
void print_command_help(const command_row *command);

/* Each gives the exit status. */
int run_render(const command_options *options);
int run_flipbook(const command_options *options);
int run_export(const command_options *options);
int run_sim(const command_options *options);
int run_check(const command_options *options);
int run_view(const command_options *options);
int run_bench(const command_options *options);
int run_info(const command_options *options);

#endif
