/* Making a stage, and telling it what to show. */
#include "stage/pass.h"

#include "base/alloc.h"
#include "base/error.h"
#include "gpu/device.h"
#include "world/world.h"

#define NARROWEST_FOV 1.0e-4
#define WIDEST_FOV 3.13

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

static skirl_result check_size(skirl_world *world, uint32_t width, uint32_t height) {
    SKL_TRY(skl_check_range(&world->error, "width", width, 1, UINT32_MAX));
    SKL_TRY(skl_check_range(&world->error, "height", height, 1, UINT32_MAX));
    uint32_t longest = skl_gpu_limits(world->gpu)->maxTextureDimension2D;
    if (width > longest || height > longest) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "size %ux%u is too large: the device's limit is %u pixels a side", width,
                        height, longest);
    }
    if ((uint64_t)width * height > SKIRL_MAX_STAGE_PIXELS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "size %ux%u is too large: the limit is %u pixels in all", width, height,
                        SKIRL_MAX_STAGE_PIXELS);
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
    SKL_TRY(skl_check_range(error, "backdrop", full.backdrop, SKIRL_BACKDROP_SCENE,
                            SKIRL_BACKDROP_HOLDOUT));
    if (!world->gpu) {
        return SKL_FAIL(error, SKIRL_ERROR_NO_DEVICE,
                        "a stage needs a world with a device: set `draws` in its desc");
    }
    SKL_TRY(check_size(world, full.width, full.height));

    skirl_stage *made = skl_alloc(&world->allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(error, "a stage");
    }
    made->world = world;
    made->gpu = world->gpu;
    made->backdrop = full.backdrop;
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
    if (stage->shapes.vertices) {
        wgpuBufferRelease(stage->shapes.vertices);
    }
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

skirl_result skirl_stage_set_camera(skirl_stage *stage, const skirl_camera *camera) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_camera full = {0};
    if (camera) {
        skirl_error *error = &stage->world->error;
        full.size = sizeof full;
        SKL_TRY(skl_take_desc(error, "skirl_camera", camera, &full));
        SKL_TRY(skl_check_vec3(error, "position", full.position));
        SKL_TRY(skl_check_vec3(error, "look_at", full.look_at));
        SKL_TRY(skl_check_range(error, "fov", full.fov, NARROWEST_FOV, WIDEST_FOV));
    }
    stage->own_camera = full;
    return SKIRL_OK;
}

skirl_result skl_stage_check_device(skirl_stage *stage) {
    skirl_world *world = stage->world;
    if (!world->gpu || skl_gpu_is_lost(world->gpu) ||
        skirl_device_webgpu(skl_gpu_device(world->gpu)) != stage->device) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_DEVICE_LOST,
                        "the stage's device was lost: create a new stage");
    }
    if (skl_gpu_in_frame(world->gpu)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "a stage cannot be used inside a host's frame");
    }
    stage->gpu = world->gpu;
    return SKIRL_OK;
}

skirl_result skirl_stage_resize(skirl_stage *stage, uint32_t width, uint32_t height) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    SKL_TRY(skl_stage_check_device(stage));
    SKL_TRY(check_size(stage->world, width, height));
    if (width == stage->main.depth.width && height == stage->main.depth.height) {
        return SKIRL_OK;
    }
    return skl_stage_resize_targets(stage, width, height);
}
