/* How the cases of particle effects are measured. */
#include "command/messages.h"
#include "command/session.h"
#include "run.h"

#include <math.h>
#include <stdlib.h>

/* Past the longest life of any case's particles, so that births and deaths are in balance. */
#define SETTLING_TICKS 130
#define COPIED_BYTES_PER_PARTICLE 32

static bool start_on(bench_run *run, const bench_settings *settings, skirl_device *device,
                     const bench_case *of, bool draws) {
    skirl_world_desc desc = settings->world;
    desc.device = device;
    desc.draws = draws;
    return run_start(run, settings, &desc, of) && run_frames(run, SETTLING_TICKS) &&
           (!draws || run_add_view(run, settings));
}

static bool count_particles(bench_run *run, bench_result *result) {
    skirl_world *world = run->scene.world;
    bool is_ok = world_ok(world, skirl_world_wait(world));
    result->particles = session_stats(world).particles;
    return is_ok;
}

static bool measure_passes(const bench_settings *settings, bench_result *result, bool draws) {
    if (!settings->timed_device) {
        return true;
    }
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->timed_device, result->of, draws) &&
                 run_time_passes(&run, result);
    run_stop(&run);
    return is_ok;
}

/* Leaves the run with the reference view. */
static bool compare_pictures(bench_run *run, const bench_settings *settings, bench_result *result) {
    hdr_picture tuned = {0};
    hdr_picture reference = {0};
    bool is_ok = run_take_picture(run, &tuned) && run_use_view(run, true) &&
                 run_take_picture(run, &reference);
    if (is_ok) {
        float exposure = picture_exposure(&reference);
        result->has_picture = true;
        result->psnr = fmin(picture_psnr(&tuned, &reference, exposure), PSNR_OF_EQUALS_DB);
        is_ok = save_picture(settings, result->of->name, ".png", &tuned, exposure) &&
                save_picture(settings, result->of->name, "_raster.png", &reference, exposure);
    }
    free(tuned.light);
    free(reference.light);
    return is_ok;
}

bool measure_drawing(const bench_settings *settings, bench_result *result) {
    result->baseline = "raster path";
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, true) &&
                 run_time_frames(&run, &result->value) && count_particles(&run, result) &&
                 compare_pictures(&run, settings, result) &&
                 run_time_frames(&run, &result->baseline_value);
    run_stop(&run);
    return is_ok && measure_passes(settings, result, true);
}

bool measure_step(const bench_settings *settings, bench_result *result) {
    result->baseline = "copying 32 bytes each";
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, false) &&
                 run_time_frames(&run, &result->value) && count_particles(&run, result);
    run_stop(&run);
    uint64_t bytes = (uint64_t)case_count(settings, result->of) * COPIED_BYTES_PER_PARTICLE;
    return is_ok && measure_copy(settings, bytes, &result->baseline_value) &&
           measure_passes(settings, result, false);
}

bool measure_cpu_frame(const bench_settings *settings, bench_result *result) {
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, true) &&
                 time_calls(&(timed_work){run_frame, &run, run.device}, &result->value) &&
                 count_particles(&run, result);
    run_stop(&run);
    return is_ok && measure_passes(settings, result, true);
}

static bool time_kernel(const bench_settings *settings, skirl_kernel kernel, bench_result *result,
                        double *milliseconds) {
    skirl_world_desc desc = one_thread_desc(settings, kernel);
    bench_run run;
    bool is_ok = run_start(&run, settings, &desc, result->of) && run_frames(&run, SETTLING_TICKS) &&
                 run_time_frames(&run, milliseconds) && count_particles(&run, result);
    if (is_ok && kernel == SKIRL_KERNEL_AUTO) {
        result->variant = skirl_kernel_name(session_stats(run.scene.world).kernel);
    }
    run_stop(&run);
    return is_ok;
}

bool measure_kernel(const bench_settings *settings, bench_result *result) {
    result->baseline = "reference kernel";
    double milliseconds = 1;
    bool is_ok = time_kernel(settings, SKIRL_KERNEL_REFERENCE, result, &result->baseline_value) &&
                 time_kernel(settings, SKIRL_KERNEL_AUTO, result, &milliseconds);
    result->value = result->baseline_value / milliseconds;
    return is_ok;
}

/* Counts a pool's spare room against the particles that it is made for. A fluid has all its memory
 * from the start. */
static bool count_bytes(const bench_settings *settings, const skirl_world_desc *desc,
                        const bench_result *result, double *bytes) {
    bench_run run;
    bool is_ok =
        run_start(&run, settings, desc, result->of) && (run.scene.fluid.id || run_frame(&run));
    if (is_ok) {
        uint64_t all = run.scene.fluid.id ? run_fluid_stats(&run).bytes
                                          : session_stats(run.scene.world).simulation_bytes;
        *bytes = (double)all / (double)result->particles;
    }
    run_stop(&run);
    return is_ok;
}

bool measure_memory(const bench_settings *settings, bench_result *result) {
    result->baseline = "CPU back end";
    result->baseline_unit = UNIT_BYTES;
    result->particles = case_count(settings, result->of);
    skirl_world_desc on_cpu = one_thread_desc(settings, SKIRL_KERNEL_AUTO);
    skirl_world_desc on_device = settings->world;
    on_device.device = settings->device;
    return count_bytes(settings, &on_device, result, &result->value) &&
           count_bytes(settings, &on_cpu, result, &result->baseline_value);
}
