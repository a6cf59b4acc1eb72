/* The benchmark's cases and their results. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "command/options.h"
#include "host.h"
#include "skirl/skirl.h"

#define MAX_PASSES 96
#define MAX_DETAILS 16
#define MAX_MOVERS 1000
#define MAX_PIECES 10000

/* JSON has no infinity. */
#define PSNR_OF_EQUALS_DB 200

typedef struct bench_settings {
    const command_options *options;
    skirl_device *device;
    skirl_device *timed_device; /* With timestamps, which cost time. NULL: no pass times. */
    skirl_device_info adapter;
    skirl_world_desc world;
    uint32_t width, height;
    bool is_1080p;
    const char *picture_folder; /* Or NULL. */
} bench_settings;

/* A case's world. */
typedef struct bench_scene {
    skirl_world *world;
    skirl_instance movers[MAX_MOVERS]; /* Moved in every frame. */
    uint32_t mover_count;
    skirl_scene *script; /* What moves its objects, or NULL. */
    skirl_fluid fluid;
    uint32_t sheet_side, sheet_count; /* Of cloth: vertices along an edge, and sheets. */
    skirl_body pieces[MAX_PIECES];    /* Of a pile. */
    uint32_t piece_count;
    bool is_kept_awake; /* Its bodies are woken in every frame. */
    host_outlook outlook;
    uint64_t ticks;
} bench_scene;

typedef enum bench_unit {
    UNIT_MILLISECONDS,
    UNIT_TIMES_AS_FAST,
    UNIT_TIMES_AS_LONG,
    UNIT_BYTES
} bench_unit;

typedef struct bench_case bench_case;

/* A further figure of a case. */
typedef struct bench_detail {
    const char *key; /* In JSON. */
    const char *title;
    double value;
} bench_detail;

typedef struct bench_result {
    const bench_case *of;
    const char *variant; /* The instruction set, or NULL. */
    uint64_t particles;  /* Alive after the measurement. */
    double value;
    bool is_flawed;       /* It misses its target at any speed. */
    bool is_left_out;     /* This build cannot measure it. */
    const char *baseline; /* What was measured beside it, or NULL. */
    double baseline_value;
    bench_unit baseline_unit;
    bool has_picture;
    double psnr;                       /* dB */
    double game_frame_milliseconds;    /* With the ticks that fall in a frame at `of->game_fps`. */
    bench_detail details[MAX_DETAILS]; /* A NULL key ends them. */
    skirl_pass_time passes[MAX_PASSES];
    uint32_t pass_count;
} bench_result;

struct bench_case {
    const char *name;
    const char *title;
    uint32_t count;          /* Particles; 0 is the tier's. */
    uint32_t software_count; /* On a software adapter. */
    bool (*fill)(bench_scene *scene, uint32_t count);
    bool (*measure)(const bench_settings *settings, bench_result *result);
    bench_unit unit;
    double target;    /* For an H100 at 1080p. 0 is none. */
    const char *peer; /* A figure from an H100 that is quoted, not measured; or NULL. */
    double peer_milliseconds;
    uint32_t game_fps; /* If not 0, the frame rate at which a game should be able to run it. */
    bool is_on_cpu;    /* Its time does not depend on the adapter. */
};

#define BENCH_CASE_COUNT 26
extern const bench_case bench_cases[BENCH_CASE_COUNT];

static inline bool is_software(const bench_settings *settings) {
    return settings->adapter.kind == SKIRL_ADAPTER_SOFTWARE;
}

static inline void add_detail(bench_result *result, const char *key, const char *title,
                              double value) {
    bench_detail *detail = result->details;
    while (detail->key) {
        detail++;
    }
    *detail = (bench_detail){key, title, value};
}

static inline uint32_t case_count(const bench_settings *settings, const bench_case *of) {
    return is_software(settings) ? of->software_count : of->count;
}

static inline skirl_world_desc one_thread_desc(const bench_settings *settings,
                                               skirl_kernel kernel) {
    skirl_world_desc desc = settings->world;
    desc.backend = SKIRL_BACKEND_CPU;
    desc.threads = 1;
    desc.kernel = kernel;
    return desc;
}

/* Each prints why it fails. `result->of` is set beforehand. */
bool measure_drawing(const bench_settings *settings, bench_result *result);
bool measure_step(const bench_settings *settings, bench_result *result);
bool measure_cpu_frame(const bench_settings *settings, bench_result *result);
bool measure_kernel(const bench_settings *settings, bench_result *result);
bool measure_puffs(const bench_settings *settings, bench_result *result);
bool measure_trails(const bench_settings *settings, bench_result *result);
bool measure_snapshot(const bench_settings *settings, bench_result *result);
bool measure_memory(const bench_settings *settings, bench_result *result);
bool measure_dam_break(const bench_settings *settings, bench_result *result);
bool measure_ocean(const bench_settings *settings, bench_result *result);
bool measure_shared_buffer(const bench_settings *settings, bench_result *result);
bool measure_fluid_kernel(const bench_settings *settings, bench_result *result);
bool measure_fluid_memory(const bench_settings *settings, bench_result *result);
bool measure_sheet(const bench_settings *settings, bench_result *result);
bool measure_sheets(const bench_settings *settings, bench_result *result);
bool measure_sheet_on_cpu(const bench_settings *settings, bench_result *result);
bool measure_crowd(const bench_settings *settings, bench_result *result);
bool measure_pile(const bench_settings *settings, bench_result *result);
bool measure_drape(const bench_settings *settings, bench_result *result);
bool measure_props(const bench_settings *settings, bench_result *result);
bool measure_street(const bench_settings *settings, bench_result *result);
bool measure_crowded_street(const bench_settings *settings, bench_result *result);

/* Of the file or built-in scene that has the case's name. */
bool measure_scene(const bench_settings *settings, bench_result *result);

/* Milliseconds for a compute shader to copy so many bytes. */
bool measure_copy(const bench_settings *settings, uint64_t bytes, double *milliseconds);

void print_table(const bench_settings *settings, const bench_result *results, uint32_t count);
bool print_results_json(const bench_settings *settings, const bench_result *results,
                        uint32_t count);

#endif
