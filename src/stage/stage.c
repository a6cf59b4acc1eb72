/* Making a stage, and telling it what to show. */
#include "stage/pass.h"

#include "base/alloc.h"
#include "base/error.h"
#include "gpu/device.h"
#include "stage/land/land.h"
#include "stage/temporal/temporal.h"
#include "stage/trace/trace.h"
#include "world/world.h"

#define NARROWEST_FOV 1.0e-4
#define WIDEST_FOV 3.13

static const char *const feature_names[] = {"culling",
                                            "clusters",
                                            "shadows",
                                            "terrain-shadows",
                                            "lamp-shadows",
                                            "traced-occlusion",
                                            "screen-occlusion",
                                            "reflections",
                                            "mirror",
                                            "bounce",
                                            "grass",
                                            "beams",
                                            "bloom",
                                            "reactive"};

static const char *const debug_view_names[] = {"none",         "albedo",      "normals",
                                               "roughness",    "metallic",    "emissive",
                                               "depth",        "instances",   "depth-pyramid",
                                               "lights",       "cascades",    "terrain-shadows",
                                               "clipmap",      "occlusion",   "specular-occlusion",
                                               "lamp-shadows", "reflections", "bounce",
                                               "motion",       "reactive",    "terrain",
                                               "grass"};

static const skirl_stage_desc defaults = {
    .size = sizeof defaults, .width = 1280, .height = 720, .quality = SKIRL_STAGE_FULL};

void skirl_stage_init(skirl_stage_desc *desc, size_t size) {
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

static skirl_result check_size(skirl_world *world, uint32_t width, uint32_t height) {
    uint32_t longest = skl_gpu_limits(world->gpu)->maxTextureDimension2D;
    if (width > longest || height > longest) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "size %ux%u is too large: the device's limit is %u pixels a side", width,
                        height, longest);
    }
    SKL_TRY(skl_check_range(&world->error, "width", width, 1, longest));
    SKL_TRY(skl_check_range(&world->error, "height", height, 1, longest));
    if ((uint64_t)width * height > SKIRL_MAX_STAGE_PIXELS) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "size %ux%u is too large: the limit is %u pixels in all", width, height,
                        SKIRL_MAX_STAGE_PIXELS);
    }
    return SKIRL_OK;
}

const char *skirl_stage_feature_name(uint32_t number) {
    return number < SKL_COUNT(feature_names) ? feature_names[number] : NULL;
}

const char *skirl_debug_view_name(skirl_debug_view view) {
    return (uint32_t)view < SKL_COUNT(debug_view_names) ? debug_view_names[view] : NULL;
}

skirl_result skirl_stage_set_without(skirl_stage *stage, uint32_t features) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    SKL_TRY(skl_check_range(&stage->world->error, "without", features, 0,
                            (1U << SKL_COUNT(feature_names)) - 1));
    stage->history->is_cut |= features != stage->without;
    stage->without = features;
    return SKIRL_OK;
}

skirl_result skirl_stage_set_debug_view(skirl_stage *stage, skirl_debug_view view) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    const size_t last = SKL_COUNT(debug_view_names) - 1;
    SKL_TRY(skl_check_range(&stage->world->error, "debug_view", view, 0, last));
    stage->debug_view = view;
    return SKIRL_OK;
}

static skirl_result fill_stage(skirl_stage *stage, const skirl_stage_desc *desc) {
    SKL_TRY(skl_stage_create_parts(stage));
    SKL_TRY(skirl_stage_set_without(stage, desc->without));
    SKL_TRY(skirl_stage_set_debug_view(stage, desc->debug_view));
    skirl_view_desc view = skirl_view_defaults();
    view.color_format = SKL_LIGHT_FORMAT;
    view.depth_format = SKL_DEPTH_FORMAT;
    view.reversed_depth = true;
    view.plain_liquids = stage->quality == SKIRL_STAGE_DRAFT;
    SKL_TRY(skl_view_create_hosted(stage->world, &view, &stage->main.particles));
    return skl_view_create_hosted(stage->world, &view, &stage->mirror.particles);
}

skirl_result skirl_stage_create(skirl_world *world, const skirl_stage_desc *desc,
                                skirl_stage **stage) {
    SKL_TRY(SKL_REQUIRE(NULL, world));
    skirl_error *error = &world->error;
    SKL_TRY(SKL_REQUIRE(error, stage));
    *stage = NULL;
    skirl_stage_desc full = defaults;
    SKL_TRY(skl_take_desc(error, "skirl_stage", desc, &full));
    SKL_TRY(skl_check_range(error, "quality", full.quality, SKIRL_STAGE_DRAFT, SKIRL_STAGE_LIVE));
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
    made->quality = full.quality;
    made->width = full.width;
    made->height = full.height;
    made->mirror.is_mirror = true;
    /* While this reference lasts, no later device can be mistaken for this one. */
    made->device = skirl_device_webgpu(skl_gpu_device(world->gpu));
    wgpuDeviceAddRef(made->device);
    skirl_result result = fill_stage(made, &full);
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
    if (stage->main.particles.id != 0) {
        skirl_view_destroy(stage->world, stage->main.particles);
    }
    if (stage->mirror.particles.id != 0) {
        skirl_view_destroy(stage->world, stage->mirror.particles);
    }
    skl_stage_release_parts(stage);
    skl_pool_release(&stage->pool, allocator);
    wgpuDeviceRelease(stage->device);
    skl_set_release(&stage->set, allocator);
    skl_free(allocator, stage);
}

skirl_result skirl_stage_show_scene(skirl_stage *stage, const skirl_scene *scene) {
    SKL_TRY(SKL_REQUIRE(NULL, stage));
    skirl_world *world = stage->world;
    SKL_TRY(SKL_REQUIRE(&world->error, scene));
    SKL_TRY(skl_land_show_scene(stage, scene));
    SKL_TRY(skl_trace_take_scene(stage, scene));
    skl_history_show_scene(stage, scene);
    return skl_set_from_scene(stage, scene);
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
    if (width != stage->width || height != stage->height) {
        stage->main.eye.width = 0; /* There is no picture to pick from. */
    }
    stage->width = width;
    stage->height = height;
    return SKIRL_OK;
}
