/* One case's world, and the frames that it is given. Each call prints why it fails. */
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "bench.h"
#include "picture.h"
#include "timing.h"

typedef struct bench_run {
    bench_scene scene;
    WGPUDevice device; /* NULL for a world that needs none. */
    bench_host host;   /* Zero unless it draws. */
    skirl_view view;
    uint32_t ticks;        /* In each frame. */
    uint32_t shared_fills; /* Likewise. */
} bench_run;

/* Makes the world and fills it. Stop the run even if this fails. */
bool run_start(bench_run *run, const bench_settings *settings, const skirl_world_desc *desc,
               const bench_case *of);
void run_stop(bench_run *run);

/* From now on its frames draw too. */
bool run_add_view(bench_run *run, const bench_settings *settings);

/* Replaces its view. The reference is hardware raster at full resolution. */
bool run_use_view(bench_run *run, bool is_reference);

/* Takes a bench_run, as a timed_work's frame. */
bool run_frame(void *context);
bool run_frames(bench_run *run, uint32_t count);
bool run_time_frames(bench_run *run, double *milliseconds);
bool run_time_cycles(bench_run *run, uint32_t frames, double *milliseconds); /* See timed_work. */

/* On a device with timestamps. */
bool run_time_passes(bench_run *run, bench_result *result);

skirl_fluid_stats run_fluid_stats(const bench_run *run);

/* Of the world as it stands, over a fresh backdrop. */
bool run_take_picture(bench_run *run, hdr_picture *picture);

/* Does nothing unless pictures were asked for. */
bool save_picture(const bench_settings *settings, const char *name, const char *ending,
                  const hdr_picture *picture, float exposure);

/* Likewise. It gives the run a view if it has none. */
bool run_photograph(bench_run *run, const bench_settings *settings, const char *name);

#endif
