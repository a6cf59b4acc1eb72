/* The stage's public calls. */
#include "stage/pass.h"

#include "base/alloc.h"
#include "base/error.h"
#include "gpu/device.h"
#include "world/world.h"

#include <string.h>

#define PIXEL_BYTES 4U

static const skl_budget budgets[] = {
    [SKIRL_STAGE_DRAFT] = {.samples = 1, .has_plain_liquids = true, .body_vertices = 250000},
    [SKIRL_STAGE_QUICK] = {.samples = 1,
                           .has_coverage = true,
                           .mirror_samples = 1,
                           .mirror_shrink = 2,
                           .mirror_taps = 3,
                           .occlusion_taps = 4,
                           .shadow_texels = 640,
                           .shares_atlas = true,
                           .has_bloom = true,
                           .body_vertices = 700000},
    [SKIRL_STAGE_FULL] = {.samples = 8,
                          .mirror_samples = 2,
                          .mirror_shrink = 1,
                          .mirror_taps = 4,
                          .occlusion_taps = 16,
                          .shadow_texels = 2048,
                          .penumbra_texels = 2.5F,
                          .has_bloom = true,
                          .body_vertices = 6000000},
};

static const skirl_stage_desc defaults = {
    .size = sizeof defaults, .width = 1280, .height = 720, .quality = SKIRL_STAGE_FULL};

void skirl_stage_init(skirl_stage_desc *desc, size_t size) {
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_size(skirl_world *world, const skirl_stage_desc *desc) {
    SKL_TRY(skl_check_range(&world->error, "width", desc->width, 1, UINT32_MAX));
    SKL_TRY(skl_check_range(&world->error, "height", desc->height, 1, UINT32_MAX));
    uint32_t longest = skl_gpu_limits(world->gpu)->maxTextureDimension2D;
    if (desc->width > longest || desc->height > longest) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "size %ux%u is too large: the device's limit is %u pixels a side",
                        desc->width, desc->height, longest);
    }
    if ((uint64_t)desc->width * desc->height > SKIRL_MAX_STAGE_PIXELS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "size %ux%u is too large: the limit is %u pixels in all", desc->width,
                        desc->height, SKIRL_MAX_STAGE_PIXELS);
    }
    return SKIRL_OK;
}

static skirl_result create_resources(skirl_stage *stage, const skirl_stage_desc *desc) {
    skirl_world *world = stage->world;
    SKL_TRY(skl_stage_create_targets(stage, desc->width, desc->height));
    return skl_shapes_create(stage->gpu, &world->allocator, &world->error, &stage->shapes);
}

skirl_result skirl_stage_create(skirl_world *world, const skirl_stage_desc *desc,
                                skirl_stage **stage) {
    SKL_TRY(SKL_REQUIRE(NULL, world));
    skirl_error *error = &world->error;
    SKL_TRY(SKL_REQUIRE(error, stage));
    *stage = NULL;
    skirl_stage_desc full = defaults;
    SKL_TRY(skl_take_desc(error, "skirl_stage_desc", desc, &full));
    SKL_TRY(skl_check_range(error, "quality", full.quality, SKIRL_STAGE_DRAFT, SKIRL_STAGE_FULL));
    if (!world->gpu) {
        return SKL_FAIL(error, SKIRL_ERROR_NO_DEVICE,
                        "a stage needs a world with a device: set `draws` in its desc");
    }
    SKL_TRY(check_size(world, &full));

    skirl_stage *made = skl_alloc(&world->allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(error, "a stage");
    }
    made->world = world;
    made->gpu = world->gpu;
    made->budget = budgets[full.quality];
    /* While this reference lasts, no later device can be mistaken for this one. */
    made->device = skirl_device_webgpu(skl_gpu_device(world->gpu));
    wgpuDeviceAddRef(made->device);
    skirl_result result = create_resources(made, &full);
    if (result != SKIRL_OK) {
        skirl_stage_destroy(made);
        return result;
    }
    *stage = made;
    return SKIRL_OK;
}

void skirl_stage_destroy(skirl_stage *stage) {
    if (!stage) {
        return;
    }
    const skirl_allocator *allocator = &stage->world->allocator;
    skl_stage_release_targets(stage);
    wgpuDeviceRelease(stage->device);
    skl_set_release(&stage->set, allocator);
    skl_free(allocator, stage->sightings);
    skl_free(allocator, stage);
}

skirl_result skirl_stage_show_scene(skirl_stage *stage, const skirl_scene *scene) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_world *world = stage->world;
    SKL_TRY(SKL_REQUIRE(&world->error, scene));
    return skl_set_from_scene(&stage->set, scene, world);
}

static skirl_result prepare_to_render(skirl_stage *stage) {
    skirl_world *world = stage->world;
    if (!world->gpu || skl_gpu_is_lost(world->gpu) ||
        skirl_device_webgpu(skl_gpu_device(world->gpu)) != stage->device) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_DEVICE_LOST,
                        "the stage's device was lost: create a new stage");
    }
    if (skl_gpu_in_frame(world->gpu)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "a stage cannot render inside a host's frame");
    }
    if (!skl_gpu_device(world->gpu)->may_submit) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "a stage submits its own work: lend the device with may_submit");
    }
    if (stage->set.camera.size == 0) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "call skirl_stage_show_scene before skirl_stage_render");
    }
    if (!SKL_RESERVE(&world->allocator, stage->sightings, stage->sighting_capacity,
                     stage->set.prop_count)) {
        return SKL_OUT_OF_MEMORY(&world->error, "the stage's objects");
    }
    stage->gpu = world->gpu;
    stage->failure = SKIRL_OK;
    return SKIRL_OK;
}

static skirl_result record(skirl_stage *stage, skl_readback *readback, size_t bytes) {
    SKL_TRY(skl_gpu_open(stage->gpu));
    skl_stage_record_frame(stage);
    skl_gpu_copy(stage->gpu, (skl_binding){.buffer = stage->pixels}, skl_readback_target(readback),
                 0, bytes);
    return skl_gpu_close(stage->gpu);
}

/* wgpu-native aborts on a submit that fails, so commands with an error in them are dropped. */
static skirl_result submit(skirl_stage *stage, WGPUCommandEncoder encoder) {
    skirl_device *device = skl_gpu_device(stage->gpu);
    skl_device_begin_catching(device);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    skirl_result result =
        skl_device_end_catching(device, "the stage's frame", &stage->world->error);
    if (result == SKIRL_OK) {
        skl_device_submit(device, commands);
    }
    wgpuCommandBufferRelease(commands);
    return result;
}

/* The stage is a host like any other, with a frame of its own. */
static skirl_result run_frame(skirl_stage *stage, skl_readback *readback, size_t bytes) {
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(stage->device, NULL);
    if (skl_stage_check(stage, skirl_world_begin_frame(stage->world, encoder))) {
        if (skl_stage_check(stage, record(stage, readback, bytes))) {
            skl_stage_check(stage, submit(stage, encoder));
        }
        skl_stage_check(stage, skirl_world_submitted(stage->world));
    }
    wgpuCommandEncoderRelease(encoder);
    return stage->failure;
}

static skirl_result render_into(skirl_stage *stage, skl_readback *readback, size_t bytes,
                                uint8_t *pixels) {
    SKL_TRY(run_frame(stage, readback, bytes));
    SKL_TRY(skl_gpu_wait(stage->gpu));
    const void *picture = skl_readback_data(readback);
    if (!picture) {
        return SKL_FAIL(&stage->world->error, SKIRL_ERROR_DEVICE,
                        "the picture could not be read back");
    }
    memcpy(pixels, picture, bytes);
    return SKIRL_OK;
}

skirl_result skirl_stage_render(skirl_stage *stage, uint8_t *pixels) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    SKL_TRY(SKL_REQUIRE(&stage->world->error, pixels));
    SKL_TRY(prepare_to_render(stage));

    /* A readback must not outlive the world's device, which a stage may. */
    size_t bytes = (size_t)stage->main.depth.width * stage->main.depth.height * PIXEL_BYTES;
    skl_readback *readback = NULL;
    SKL_TRY(skl_readback_create(stage->gpu, "picture", bytes, &readback));
    skirl_result result = render_into(stage, readback, bytes, pixels);
    skl_readback_destroy(readback);
    return result;
}
