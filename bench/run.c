#include "run.h"

#include "command/messages.h"
#include "command/output.h"
#include "command/session.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#define PASS_TIME_FRAMES 4
#define SCRIPT_TICK_RATE 60
#define DRAWN_FRACTION 0.5F

/* Each circles its own place in a grid on the floor. */
static bool move_instances(bench_scene *scene) {
    const uint32_t columns = 40;
    const float spacing = 0.4F;
    const float radians_per_frame = 0.1F;
    float angle = (float)scene->ticks * radians_per_frame;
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

/* With a blast of no strength. */
static bool wake_bodies(bench_scene *scene) {
    skirl_blast_desc blast = skirl_blast_defaults();
    blast.radius = 1000;
    return world_ok(scene->world, skirl_bodies_blast(scene->world, &blast));
}

static bool step(bench_scene *scene, uint32_t ticks) {
    skirl_world *world = scene->world;
    if (ticks == 0) {
        return true;
    }
    bool is_moved = move_instances(scene) && (!scene->is_kept_awake || wake_bodies(scene));
    scene->ticks += ticks;
    if (scene->script) {
        double time = ((double)scene->ticks + DRAWN_FRACTION) / SCRIPT_TICK_RATE;
        return world_ok(world, skirl_scene_advance(scene->script, world, time));
    }
    return is_moved && world_ok(world, skirl_world_step_ticks(world, ticks, DRAWN_FRACTION));
}

static bool record(bench_run *run, WGPUCommandEncoder encoder) {
    skirl_world *world = run->scene.world;
    bool is_ok =
        world_ok(world, skirl_world_begin_frame(world, encoder)) && step(&run->scene, run->ticks);
    for (uint32_t fill = 0; is_ok && fill < run->shared_fills; fill++) {
        is_ok = world_ok(world, skirl_shared_fill_buffer(world));
    }
    return is_ok && (!run->view.id || host_draw_view(&run->host, world, run->view, encoder));
}

bool run_frame(void *context) {
    bench_run *run = context;
    if (!run->device) {
        return step(&run->scene, run->ticks);
    }
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(run->device, NULL);
    if (!record(run, encoder)) {
        wgpuCommandEncoderRelease(encoder);
        return false;
    }
    submit_encoder(run->device, encoder);
    return world_ok(run->scene.world, skirl_world_submitted(run->scene.world));
}

bool run_frames(bench_run *run, uint32_t count) {
    bool is_ok = true;
    for (uint32_t frame = 0; is_ok && frame < count; frame++) {
        is_ok = run_frame(run);
    }
    return is_ok;
}

bool run_start(bench_run *run, const bench_settings *settings, const skirl_world_desc *desc,
               const bench_case *of) {
    *run = (bench_run){.device = skirl_device_webgpu(desc->device), .ticks = 1};
    run->scene.outlook = host_default_outlook();
    run->scene.world = session_create_world(desc);
    return run->scene.world && of->fill(&run->scene, case_count(settings, of));
}

void run_stop(bench_run *run) {
    wait_until_idle(run->device);
    skirl_world_destroy(run->scene.world);
    skirl_scene_destroy(run->scene.script);
    if (run->host.device) {
        host_destroy(&run->host);
    }
}

bool run_use_view(bench_run *run, bool is_reference) {
    skirl_world *world = run->scene.world;
    skirl_view_desc desc = skirl_view_defaults();
    if (is_reference) {
        desc.path = SKIRL_PATH_RASTER;
        desc.reduce_soft_sprites = false;
    }
    return (!run->view.id || world_ok(world, skirl_view_destroy(world, run->view))) &&
           world_ok(world, skirl_view_create(world, &desc, &run->view));
}

bool run_add_view(bench_run *run, const bench_settings *settings) {
    run->host = host_create(run->device, settings->width, settings->height, &run->scene.outlook);
    return run_use_view(run, false);
}

bool run_time_cycles(bench_run *run, uint32_t frames, double *milliseconds) {
    return time_to_idle(&(timed_work){run_frame, run, run->device, frames}, milliseconds);
}

bool run_time_frames(bench_run *run, double *milliseconds) {
    return run_time_cycles(run, 0, milliseconds);
}

bool run_time_passes(bench_run *run, bench_result *result) {
    for (int frame = 0; frame < PASS_TIME_FRAMES; frame++) {
        if (!run_frame(run)) {
            return false;
        }
        wait_until_idle(run->device);
    }
    uint32_t count = skirl_world_get_pass_times(run->scene.world, result->passes, MAX_PASSES);
    result->pass_count = count < MAX_PASSES ? count : MAX_PASSES;
    return true;
}

skirl_fluid_stats run_fluid_stats(const bench_run *run) {
    skirl_fluid_stats stats = {.size = sizeof stats};
    (void)skirl_fluid_get_stats(run->scene.world, run->scene.fluid, &stats);
    return stats;
}

bool run_take_picture(bench_run *run, hdr_picture *picture) {
    host_draw_backdrop(&run->host);
    uint32_t ticks = run->ticks;
    run->ticks = 0;
    run->host.is_posing = true;
    bool is_drawn = run_frame(run);
    run->host.is_posing = false;
    run->ticks = ticks;
    return is_drawn && picture_read(&run->host, picture);
}

bool save_picture(const bench_settings *settings, const char *name, const char *ending,
                  const hdr_picture *picture, float exposure) {
    char path[PATH_MAX];
    return !settings->picture_folder ||
           (output_name(path, "%s/%s%s", settings->picture_folder, name, ending) &&
            picture_save(picture, exposure, path));
}

bool run_photograph(bench_run *run, const bench_settings *settings, const char *name) {
    hdr_picture picture = {0};
    bool is_ok = !settings->picture_folder || ((run->view.id || run_add_view(run, settings)) &&
                                               run_take_picture(run, &picture) &&
                                               save_picture(settings, name, ".png", &picture, 1));
    free(picture.light);
    return is_ok;
}
