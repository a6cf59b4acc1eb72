#include "stage_run.h"

#include "command/messages.h"
#include "command/output.h"
#include "command/session.h"
#include "command/still.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool stage_run_start(stage_run *run, const bench_settings *settings, skirl_device *device,
                     skirl_scene *scene) {
    skirl_world_desc world = settings->world;
    world.device = device;
    world.draws = true;
    *run = (stage_run){session_create_world(&world), scene, .device = skirl_device_webgpu(device)};
    run->window = wgpuDeviceCreateTexture(
        run->device, &(WGPUTextureDescriptor){.usage = WGPUTextureUsage_CopyDst,
                                              .dimension = WGPUTextureDimension_2D,
                                              .size = {settings->width, settings->height, 1},
                                              .format = WGPUTextureFormat_BGRA8Unorm,
                                              .mipLevelCount = 1,
                                              .sampleCount = 1});

    skirl_stage_desc stage = skirl_stage_defaults();
    stage.width = settings->width;
    stage.height = settings->height;
    stage.quality = SKIRL_STAGE_LIVE;
    stage.without = settings->options->without;
    return run->world && (!scene || world_ok(run->world, skirl_scene_start(scene, run->world))) &&
           world_ok(run->world, skirl_stage_create(run->world, &stage, &run->stage));
}

void stage_run_stop(stage_run *run) {
    wait_until_idle(run->device);
    skirl_stage_destroy(run->stage);
    skirl_world_destroy(run->world);
    wgpuTextureRelease(run->window);
}

static bool step(stage_run *run) {
    skirl_world *world = run->world;
    double time = (double)run->frame++ / STAGE_FRAME_RATE_HZ;
    return !run->scene || (world_ok(world, skirl_scene_advance(run->scene, world, time)) &&
                           world_ok(world, skirl_stage_show_scene(run->stage, run->scene)));
}

static bool draw(const stage_run *run) {
    return world_ok(run->world, skirl_stage_draw(run->stage, run->window));
}

bool stage_run_frame(void *context) {
    return step(context) && draw(context);
}

bool stage_run_count(const stage_run *run, bench_result *result) {
    skirl_stats world = session_stats(run->world);
    skirl_stage_stats stage = {.size = sizeof stage};
    if (!world_ok(run->world, skirl_stage_get_stats(run->stage, &stage))) {
        return false;
    }
    const bench_detail counts[] = {
        {"draw_calls", "Draw calls", world.draw_calls},
        {"dispatches", "Dispatches", world.dispatches},
        {"instances", "Instances", stage.instances},
        {"drawn_instances", "Instances that culling left", stage.drawn_instances},
        {"triangles", "Their triangles, and the terrain's",
         stage.drawn_triangles + stage.terrain_triangles},
        {"grass_blades", "Blades of grass", stage.grass_blades},
        {"lights", "Lights", stage.lights},
        {"dropped_lights", "Lights dropped from full clusters", stage.dropped_lights},
        {"megabytes", "Megabytes of targets and work space", (double)stage.bytes / 1.0e6},
    };
    for (size_t i = 0; i < COUNT(counts); i++) {
        add_detail(result, counts[i].key, counts[i].title, counts[i].value);
    }
    result->particles = world.particles;
    return true;
}

/* Those of the last submit, which is the stage's. */
static void add_pass_times(const stage_run *run, float share, bench_result *result) {
    wait_until_idle(run->device);
    skirl_pass_time times[MAX_PASSES];
    uint32_t count = skirl_world_get_pass_times(run->world, times, MAX_PASSES);
    for (uint32_t i = 0; i < count && i < MAX_PASSES; i++) {
        uint32_t at = 0;
        while (at < result->pass_count && strcmp(result->passes[at].name, times[i].name) != 0) {
            at++;
        }
        if (at < MAX_PASSES) {
            result->pass_count += at == result->pass_count;
            result->passes[at].name = times[i].name;
            result->passes[at].seconds += share * times[i].seconds;
        }
    }
}

bool stage_run_time_passes(stage_run *run, uint32_t frames, bench_result *result) {
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (!stage_run_frame(run)) {
            return false;
        }
        add_pass_times(run, 1 / (float)frames, result);
    }
    return true;
}

bool stage_run_photograph(const stage_run *run, const bench_settings *settings, const char *name) {
    if (!settings->picture_folder) {
        return true;
    }
    char path[PATH_MAX];
    uint8_t *pixels = malloc((size_t)settings->width * settings->height * 4);
    bool is_ok = (pixels || fail("out of memory for the picture")) &&
                 world_ok(run->world, skirl_stage_render(run->stage, pixels)) &&
                 output_name(path, "%s/%s.png", settings->picture_folder, name) &&
                 output_prepare(path) &&
                 still_write(path, pixels, settings->width, settings->height);
    free(pixels);
    return is_ok;
}
