/* A scene played through the stage, as a game would. Each call prints why it fails. */
#ifndef BENCH_STAGE_RUN_H
#define BENCH_STAGE_RUN_H

#include "bench.h"
#include "timing.h"

#include "skirl/stage_webgpu.h"

#define STAGE_FRAME_RATE_HZ 60

typedef struct stage_run {
    skirl_world *world;
    skirl_scene *scene; /* Not its own. NULL if the stage is filled through the API. */
    skirl_stage *stage;
    WGPUDevice device;
    WGPUTexture window;
    uint32_t frame; /* The next. */
} stage_run;

/* Stop the run even if this fails. */
bool stage_run_start(stage_run *run, const bench_settings *settings, skirl_device *device,
                     skirl_scene *scene);
void stage_run_stop(stage_run *run);

/* Takes a stage_run, as a timed_work's frame. */
bool stage_run_frame(void *context);

/* Appends what the last frame drew to the result's details. */
bool stage_run_count(const stage_run *run, bench_result *result);

/* The mean of each pass over so many more frames, on a device with timestamps. */
bool stage_run_time_passes(stage_run *run, uint32_t frames, bench_result *result);

/* Does nothing unless pictures were asked for. */
bool stage_run_photograph(const stage_run *run, const bench_settings *settings, const char *name);

#endif
