/* How each kind of case is measured. */
#include "bench.h"
#include "command/messages.h"
#include "command/output.h"
#include "command/session.h"
#include "picture.h"
#include "timing.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Past the longest life of any case's particles, so that births and deaths are in balance. */
#define SETTLING_TICKS 130
#define PASS_TIME_FRAMES 8
#define COPIED_BYTES_PER_PARTICLE 32

/* One case's world, and the frame that it is given. */
typedef struct bench_run {
    bench_scene scene;
    WGPUDevice device; /* NULL for a world that needs none. */
    bench_host host;   /* Zero unless it draws. */
    skirl_view view;
    uint32_t ticks; /* In each frame. */
} bench_run;

static uint32_t case_count(const bench_settings *settings, const bench_case *of) {
    return is_software(settings) ? of->software_count : of->count;
}

/* Each circles its own place in a grid on the floor. */
static bool move_instances(bench_scene *scene) {
    const uint32_t columns = 40;
    const float spacing = 0.4F;
    const float radians_per_frame = 0.1F;
    float angle = (float)scene->frames++ * radians_per_frame;
    skirl_vec3 corner = {cosf(angle) - 8, 1, sinf(angle) - 5};
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        uint32_t row = i / columns;
        skirl_vec3 at = {corner.x + spacing * (float)(i % columns), corner.y,
                         corner.z + spacing * (float)row};
        skirl_result result =
            skirl_instance_move(scene->world, scene->movers[i], at, (skirl_quat){0, 0, 0, 1});
        if (!world_ok(scene->world, result)) {
            return false;
        }
    }
    return true;
}

static bool step(bench_run *run) {
    skirl_world *world = run->scene.world;
    return run->ticks == 0 || (move_instances(&run->scene) &&
                               world_ok(world, skirl_world_step_ticks(world, run->ticks, 0.5F)));
}

static bool run_frame(void *context) {
    bench_run *run = context;
    skirl_world *world = run->scene.world;
    if (!run->device) {
        return step(run);
    }
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(run->device, NULL);
    bool is_recorded = world_ok(world, skirl_world_begin_frame(world, encoder)) && step(run) &&
                       (!run->view.id || host_draw_view(&run->host, world, run->view, encoder));
    if (!is_recorded) {
        wgpuCommandEncoderRelease(encoder);
        return false;
    }
    submit_encoder(run->device, encoder);
    return world_ok(world, skirl_world_submitted(world));
}

static bool fill(bench_run *run, const skirl_world_desc *desc, const bench_case *of,
                 uint32_t count) {
    *run = (bench_run){.device = skirl_device_webgpu(desc->device), .ticks = 1};
    run->scene.world = session_create_world(desc);
    return run->scene.world && of->fill(&run->scene, count);
}

/* Stop the run even if this fails. */
static bool start(bench_run *run, const skirl_world_desc *desc, const bench_case *of,
                  uint32_t count) {
    bool is_ok = fill(run, desc, of, count);
    for (int tick = 0; is_ok && tick < SETTLING_TICKS; tick++) {
        is_ok = run_frame(run);
    }
    return is_ok;
}

static void stop(bench_run *run) {
    wait_until_idle(run->device);
    skirl_world_destroy(run->scene.world);
    if (run->host.device) {
        host_destroy(&run->host);
    }
}

/* Replaces the run's view. The reference is hardware raster at full resolution. */
static bool use_view(bench_run *run, bool is_reference) {
    skirl_world *world = run->scene.world;
    skirl_view_desc desc = skirl_view_defaults();
    if (is_reference) {
        desc.path = SKIRL_PATH_RASTER;
        desc.reduce_soft_sprites = false;
    }
    return (!run->view.id || world_ok(world, skirl_view_destroy(world, run->view))) &&
           world_ok(world, skirl_view_create(world, &desc, &run->view));
}

static bool start_on(bench_run *run, const bench_settings *settings, skirl_device *device,
                     const bench_case *of, bool draws) {
    skirl_world_desc desc = settings->world;
    desc.device = device;
    desc.draws = draws;
    bool is_ok = start(run, &desc, of, case_count(settings, of));
    if (is_ok && draws) {
        run->host = host_create(run->device, settings->width, settings->height);
        is_ok = use_view(run, false);
    }
    return is_ok;
}

static bool time_frames(bench_run *run, double *milliseconds) {
    return time_to_idle(&(timed_work){run_frame, run, run->device}, milliseconds);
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
    bool is_ok = start_on(&run, settings, settings->timed_device, result->of, draws);
    for (int frame = 0; is_ok && frame < PASS_TIME_FRAMES; frame++) {
        is_ok = run_frame(&run);
        wait_until_idle(run.device);
    }
    if (is_ok) {
        uint32_t count = skirl_world_get_pass_times(run.scene.world, result->passes, MAX_PASSES);
        result->pass_count = count < MAX_PASSES ? count : MAX_PASSES;
    }
    stop(&run);
    return is_ok;
}

/* Of the world as it stands, over a fresh backdrop. */
static bool take_picture(bench_run *run, hdr_picture *picture) {
    host_draw_backdrop(&run->host);
    run->ticks = 0;
    bool is_drawn = run_frame(run);
    run->ticks = 1;
    return is_drawn && picture_read(&run->host, picture);
}

static bool save(const bench_settings *settings, const char *name, const char *ending,
                 const hdr_picture *picture, float exposure) {
    char path[PATH_MAX];
    return !settings->picture_folder ||
           (output_name(path, "%s/%s%s", settings->picture_folder, name, ending) &&
            picture_save(picture, exposure, path));
}

/* Leaves the run with the reference view. */
static bool compare_pictures(bench_run *run, const bench_settings *settings, bench_result *result) {
    hdr_picture tuned = {0};
    hdr_picture reference = {0};
    bool is_ok = take_picture(run, &tuned) && use_view(run, true) && take_picture(run, &reference);
    if (is_ok) {
        float exposure = picture_exposure(&reference);
        result->has_picture = true;
        result->psnr = fmin(picture_psnr(&tuned, &reference, exposure), PSNR_OF_EQUALS_DB);
        is_ok = save(settings, result->of->name, ".png", &tuned, exposure) &&
                save(settings, result->of->name, "_raster.png", &reference, exposure);
    }
    free(tuned.light);
    free(reference.light);
    return is_ok;
}

bool measure_drawing(const bench_settings *settings, bench_result *result) {
    result->baseline = "raster path";
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, true) &&
                 time_frames(&run, &result->value) && count_particles(&run, result) &&
                 compare_pictures(&run, settings, result) &&
                 time_frames(&run, &result->baseline_value);
    stop(&run);
    return is_ok && measure_passes(settings, result, true);
}

bool measure_step(const bench_settings *settings, bench_result *result) {
    result->baseline = "copying 32 bytes each";
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, false) &&
                 time_frames(&run, &result->value) && count_particles(&run, result);
    stop(&run);
    uint64_t bytes = (uint64_t)case_count(settings, result->of) * COPIED_BYTES_PER_PARTICLE;
    return is_ok && measure_copy(settings, bytes, &result->baseline_value) &&
           measure_passes(settings, result, false);
}

bool measure_cpu_frame(const bench_settings *settings, bench_result *result) {
    bench_run run;
    bool is_ok = start_on(&run, settings, settings->device, result->of, true) &&
                 time_calls(&(timed_work){run_frame, &run, run.device}, &result->value) &&
                 count_particles(&run, result);
    stop(&run);
    return is_ok && measure_passes(settings, result, true);
}

static skirl_world_desc one_thread_desc(const bench_settings *settings, skirl_kernel kernel) {
    skirl_world_desc desc = settings->world;
    desc.backend = SKIRL_BACKEND_CPU;
    desc.threads = 1;
    desc.kernel = kernel;
    return desc;
}

static bool time_kernel(const bench_settings *settings, skirl_kernel kernel, bench_result *result,
                        double *milliseconds) {
    skirl_world_desc desc = one_thread_desc(settings, kernel);
    bench_run run;
    bool is_ok = start(&run, &desc, result->of, case_count(settings, result->of)) &&
                 time_frames(&run, milliseconds) && count_particles(&run, result);
    if (is_ok && kernel == SKIRL_KERNEL_AUTO) {
        result->variant = skirl_kernel_name(session_stats(run.scene.world).kernel);
    }
    stop(&run);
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

/* Counts the pool's spare room against the particles that it is made for. */
static bool count_bytes(const skirl_world_desc *desc, const bench_result *result, double *bytes) {
    bench_run run;
    bool is_ok = fill(&run, desc, result->of, (uint32_t)result->particles) && run_frame(&run);
    if (is_ok) {
        *bytes =
            (double)session_stats(run.scene.world).simulation_bytes / (double)result->particles;
    }
    stop(&run);
    return is_ok;
}

bool measure_memory(const bench_settings *settings, bench_result *result) {
    result->baseline = "CPU back end";
    result->baseline_unit = UNIT_BYTES;
    result->particles = case_count(settings, result->of);
    skirl_world_desc on_cpu = one_thread_desc(settings, SKIRL_KERNEL_AUTO);
    skirl_world_desc on_device = settings->world;
    on_device.device = settings->device;
    return count_bytes(&on_device, result, &result->value) &&
           count_bytes(&on_cpu, result, &result->baseline_value);
}
