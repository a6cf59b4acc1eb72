/* The benchmark's cases and their results. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "skirl/skirl.h"

#define MAX_PASSES 64
#define MAX_MOVERS 1000

/* JSON has no infinity. */
#define PSNR_OF_EQUALS_DB 200

typedef struct bench_settings {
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
    uint64_t frames;
} bench_scene;

typedef enum bench_unit { UNIT_MILLISECONDS, UNIT_TIMES_AS_FAST, UNIT_BYTES } bench_unit;

typedef struct bench_case bench_case;

typedef struct bench_result {
    const bench_case *of;
    const char *variant; /* The instruction set, or NULL. */
    uint64_t particles;  /* Alive after the measurement. */
    double value;
    const char *baseline; /* What was measured beside it, or NULL. */
    double baseline_value;
    bench_unit baseline_unit;
    bool has_picture;
    double psnr; /* dB */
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
    double target;    /* For an H100 at 1080p. */
    const char *peer; /* A figure from an H100 that is quoted, not measured; or NULL. */
    double peer_milliseconds;
};

#define BENCH_CASE_COUNT 7
extern const bench_case bench_cases[BENCH_CASE_COUNT];

static inline bool is_software(const bench_settings *settings) {
    return settings->adapter.kind == SKIRL_ADAPTER_SOFTWARE;
}

/* Each prints why it fails. `result->of` is set beforehand. */
bool measure_drawing(const bench_settings *settings, bench_result *result);
bool measure_step(const bench_settings *settings, bench_result *result);
bool measure_cpu_frame(const bench_settings *settings, bench_result *result);
bool measure_kernel(const bench_settings *settings, bench_result *result);
bool measure_memory(const bench_settings *settings, bench_result *result);

/* Milliseconds for a compute shader to copy so many bytes. */
bool measure_copy(const bench_settings *settings, uint64_t bytes, double *milliseconds);

void print_table(const bench_settings *settings, const bench_result *results, uint32_t count);
bool print_results_json(const bench_settings *settings, const bench_result *results,
                        uint32_t count);

#endif
