/* How scenes are measured: whole frames of the stage, along the scene's own camera path. */
#include "command/clock.h"
#include "command/scene_file.h"
#include "stage_run.h"

#include <math.h>
#include <string.h>

#define DEFAULT_SECONDS 5
#define STREET_SECONDS 20
#define SOFTWARE_FRAMES 2
#define WARM_UP_FRAMES 30    /* At the path's start, untimed. */
#define REHEARSAL_STRIDE 20U /* Frames. */

static const char *crowding[] = {"Street.festival=1"};

typedef struct scene_trial {
    const bench_settings *settings;
    skirl_scene *scene;
    uint32_t warm_up_frames, frames;
} scene_trial;

/* A frame now and then along the path, so that no pipeline is compiled while it is timed. */
static bool rehearse(const scene_trial *trial, skirl_device *device) {
    stage_run run;
    bool is_ok = stage_run_start(&run, trial->settings, device, trial->scene);
    for (; is_ok && run.frame < trial->frames; run.frame += REHEARSAL_STRIDE - 1) {
        is_ok = stage_run_frame(&run);
    }
    stage_run_stop(&run);
    return is_ok;
}

static bool play(stage_run *run, uint32_t frames) {
    bool is_ok = true;
    for (uint32_t frame = 0; is_ok && frame < frames; frame++) {
        is_ok = stage_run_frame(run);
    }
    wait_until_idle(run->device);
    return is_ok;
}

static bool begin(const scene_trial *trial, skirl_device *device, stage_run *run) {
    bool is_rehearsed = rehearse(trial, device);
    return stage_run_start(run, trial->settings, device, trial->scene) && is_rehearsed &&
           play(run, trial->warm_up_frames);
}

/* In batches of a second of the scene. */
static bool time_path(const scene_trial *trial, stage_run *run, bench_result *result) {
    double slowest = 0;
    for (uint32_t done = 0; done < trial->frames; done += STAGE_FRAME_RATE_HZ) {
        uint32_t frames = (uint32_t)fmin(trial->frames - done, STAGE_FRAME_RATE_HZ);
        double start = clock_seconds();
        if (!play(run, frames)) {
            return false;
        }
        double milliseconds = 1000 * (clock_seconds() - start);
        result->value += milliseconds / trial->frames;
        slowest = fmax(slowest, milliseconds / frames);
    }
    add_detail(result, "slowest_ms", "A frame in its slowest second, ms", slowest);
    return true;
}

static bool time_scene(const scene_trial *trial, bench_result *result) {
    const bench_settings *settings = trial->settings;
    const char *slash = strrchr(result->of->name, '/');
    stage_run run;
    double calls = 0;
    bool is_ok = begin(trial, settings->device, &run) && time_path(trial, &run, result) &&
                 stage_run_count(&run, result) &&
                 stage_run_photograph(&run, settings, slash ? slash + 1 : result->of->name);
    if (is_ok && !is_software(settings)) {
        is_ok = time_calls(&(timed_work){stage_run_frame, &run, run.device}, &calls);
        add_detail(result, "cpu_ms", "CPU time of a frame at the path's end, ms", calls);
    }
    stage_run_stop(&run);
    if (is_ok && settings->timed_device) {
        is_ok = begin(trial, settings->timed_device, &run) &&
                stage_run_time_passes(&run, trial->frames, result);
        stage_run_stop(&run);
    }
    return is_ok;
}

static bool measure(const bench_settings *settings, const char *name, text_list overrides,
                    double seconds, bench_result *result) {
    command_options options = *settings->options;
    options.operands = (text_list){&name, 1};
    options.overrides = overrides;
    seconds = options.seconds < 0 ? seconds : options.seconds;
    scene_trial trial = {settings, scene_file_read(&options, NULL), WARM_UP_FRAMES,
                         (uint32_t)fmax(round(seconds * STAGE_FRAME_RATE_HZ), 1)};
    if (is_software(settings)) {
        trial.warm_up_frames = 1;
        trial.frames = SOFTWARE_FRAMES;
    }
    bool is_ok = trial.scene && time_scene(&trial, result);
    skirl_scene_destroy(trial.scene);
    return is_ok;
}

bool measure_scene(const bench_settings *settings, bench_result *result) {
    return measure(settings, result->of->name, settings->options->overrides, DEFAULT_SECONDS,
                   result);
}

bool measure_street(const bench_settings *settings, bench_result *result) {
    return measure(settings, "street", settings->options->overrides, STREET_SECONDS, result);
}

bool measure_crowded_street(const bench_settings *settings, bench_result *result) {
    bench_settings plain = *settings;
    plain.timed_device = NULL;
    plain.picture_folder = NULL;
    bench_result usual = {.of = result->of};
    if (!measure(&plain, "street", (text_list){0}, STREET_SECONDS, &usual) ||
        !measure(settings, "street", (text_list){crowding, COUNT(crowding)}, STREET_SECONDS,
                 result)) {
        return false;
    }
    add_detail(result, "frame_ms", "A frame, ms", result->value);
    result->baseline = "1000 lights";
    result->baseline_value = usual.value;
    result->value /= usual.value;
    return true;
}
