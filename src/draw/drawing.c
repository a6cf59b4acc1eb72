/* What a world's views share, and how they follow its pools and its device. */
#include "draw/view.h"

#include "base/alloc.h"
#include "base/error.h"
#include "draw/fluids.h"
#include "draw/noise.h"

/* Tiles have a fixed cost, which few sprites do not repay. An integrated GPU is short of the memory
 * bandwidth that they need, and a software adapter is slow at barriers and at scattered loads. */
static const uint32_t least_tiled_slots[] = {
    [SKIRL_ADAPTER_SOFTWARE] = SKL_NEVER_TILED,
    [SKIRL_ADAPTER_INTEGRATED] = 65536,
    [SKIRL_ADAPTER_DISCRETE] = 1024,
};

static const uint32_t most_body_vertices[] = {
    [SKIRL_ADAPTER_SOFTWARE] = 300000,
    [SKIRL_ADAPTER_INTEGRATED] = 1000000,
    [SKIRL_ADAPTER_DISCRETE] = 4000000,
};

/* The haze errs along edges, by more as its grid has fewer rows. This many keep fog above 45 dB. */
#define LEAST_HAZE_ROWS 88U

static skl_tuning choose_tuning(const skl_gpu *gpu, skirl_draw_path path) {
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(gpu), &info);
    skl_tuning tuning = {least_tiled_slots[info.kind], LEAST_HAZE_ROWS,
                         most_body_vertices[info.kind]};
    if (path != SKIRL_PATH_AUTO) {
        tuning.least_tiled_slots = path == SKIRL_PATH_TILES ? 0 : SKL_NEVER_TILED;
    }
    return tuning;
}

static skl_view_needs at_size_of(const skl_view *view, skl_view_needs needs) {
    needs.width = view->params.width;
    needs.height = view->params.height;
    return needs;
}

skirl_result skl_view_fit_pools(skirl_world *world, skl_view *view) {
    const skl_drawing *drawing = world->drawing.state;
    skl_view_count_lights(world, view, drawing->pool_needs);
    return skl_view_fit(world->gpu, view, at_size_of(view, drawing->pool_needs));
}

void skl_view_hold_particles(skl_view *view, skl_binding particles) {
    if (particles.buffer) {
        wgpuBufferAddRef(particles.buffer);
    }
    if (view->resources[SKL_PARTICLES].buffer) {
        wgpuBufferRelease(view->resources[SKL_PARTICLES].buffer);
    }
    view->resources[SKL_PARTICLES] = particles;
}

void skl_view_hold_texture(skl_view *view, skl_resource resource, WGPUTextureView texture) {
    WGPUTextureView *held = &view->resources[resource].texture;
    if (texture) {
        wgpuTextureViewAddRef(texture);
    }
    if (*held) {
        wgpuTextureViewRelease(*held);
    }
    *held = texture;
}

skirl_result skl_view_adopt_device(skirl_world *world, skl_view *view) {
    const skl_drawing *drawing = world->drawing.state;
    view->tuning = choose_tuning(world->gpu, view->desc.path);
    view->resources[SKL_NOISE].texture = drawing->noise.view;
    view->resources[SKL_NOISE_SAMPLER].sampler =
        skl_gpu_sampler(world->gpu, WGPUAddressMode_Repeat);
    view->resources[SKL_VOLUME_SAMPLER].sampler =
        skl_gpu_sampler(world->gpu, WGPUAddressMode_ClampToEdge);
    SKL_TRY(skl_view_compile(world->gpu, view, drawing->pool_needs));
    SKL_TRY(skl_readback_create(world->gpu, "tile overflows", sizeof(uint32_t),
                                &view->overflows.readback));
    SKL_TRY(skl_readback_create(world->gpu, "dropped lights", sizeof(uint32_t),
                                &view->dropped_lights.readback));
    return skl_view_fit_pools(world, view);
}

void skl_view_release_device(skl_view *view) {
    skl_view_release_storage(view);
    skl_readback_destroy(view->overflows.readback);
    skl_readback_destroy(view->dropped_lights.readback);
    skl_view_hold_particles(view, (skl_binding){0});
    skl_view_hold_texture(view, SKL_HOST_DEPTH, NULL);
    skl_view_hold_texture(view, SKL_HOST_COLOR, NULL);
    skl_view_hold_texture(view, SKL_HOST_MASK, NULL);
    *view = (skl_view){.desc = view->desc, .is_hosted = view->is_hosted};
}

static void release_device(skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    for (uint32_t slot = 0; slot < drawing->views.slots; slot++) {
        skl_view *view = skl_handles_at(&drawing->views, slot);
        if (view) {
            skl_view_release_device(view);
        }
    }
    skl_volumes_release(drawing);
    skl_figures_release(world);
    skl_light_store_leave_device(&drawing->lights.store);
    drawing->mesh_buffers = NULL;
    skl_sorter_release(&drawing->sorter);
    skl_texture_release(&drawing->noise);
}

skl_figures *skl_world_figures(const skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    return &drawing->figures;
}

static skl_view_needs world_needs(const skirl_world *world) {
    skl_view_needs needs = skl_pool_needs(world->effects);
    skl_add_fluid_needs(world->fluids, &needs);
    needs.body_forms = skl_world_figures(world)->forms;
    skl_add_light_needs(world, &needs);
    return needs;
}

static skirl_result make_on_device(skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    SKL_TRY(skl_figures_follow(world));
    drawing->pool_needs = world_needs(world);
    SKL_TRY(skl_volumes_follow(world));
    SKL_TRY(skl_light_store_reserve(world, &drawing->lights.store, drawing->lights.store.count));
    SKL_TRY(skl_sorter_create(world->gpu, &drawing->sorter));
    SKL_TRY(skl_noise_bake(world->gpu, &world->allocator, &world->error, &drawing->noise));
    for (uint32_t slot = 0; slot < drawing->views.slots; slot++) {
        skl_view *view = skl_handles_at(&drawing->views, slot);
        if (view) {
            SKL_TRY(skl_view_adopt_device(world, view));
        }
    }
    return SKIRL_OK;
}

static skirl_result adopt_device(skirl_world *world) {
    skirl_result result = make_on_device(world);
    if (result != SKIRL_OK) {
        release_device(world);
    }
    return result;
}

/* A view fitted before one that fails keeps its larger storage, which serves the old pools too. */
static skirl_result pools_changed(skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    if (!skl_drawing_has_device(drawing) || skl_gpu_is_lost(world->gpu)) {
        return SKIRL_OK;
    }
    SKL_TRY(skl_volumes_follow(world));
    SKL_TRY(skl_figures_follow(world));
    skl_view_needs needs = world_needs(world);
    for (uint32_t slot = 0; slot < drawing->views.slots; slot++) {
        skl_view *view = skl_handles_at(&drawing->views, slot);
        if (view) {
            SKL_TRY(skl_view_compile(world->gpu, view, needs));
            skl_view_count_lights(world, view, needs);
            /* One that is prepared keeps its storage for this frame's draw. */
            bool is_prepared = view->prepared_stamp == skl_frame_stamp(world->gpu);
            SKL_TRY(is_prepared ? skl_view_can_fit(world->gpu, view, at_size_of(view, needs))
                                : skl_view_fit(world->gpu, view, at_size_of(view, needs)));
        }
    }
    drawing->pool_needs = needs;
    return SKIRL_OK;
}

static void destroy(skirl_world *world) {
    skl_drawing *drawing = world->drawing.state;
    release_device(world);
    skl_handles_free(&drawing->views);
    skl_handles_free(&drawing->lights.groups);
    skl_light_store_release(&drawing->lights.store, &world->allocator);
    skl_free(&world->allocator, drawing);
    world->drawing = (skl_drawing_hooks){0};
}

skirl_result skl_drawing_need_device(skirl_world *world, const char *what) {
    if (!world->gpu) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_NO_DEVICE,
                        "%s needs a device; set `draws` or `device` in the world's desc", what);
    }
    if (skl_gpu_is_lost(world->gpu)) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_DEVICE_LOST,
                        "the device is lost; go on with skirl_world_recover");
    }
    return SKIRL_OK;
}

skirl_result skl_drawing_attach(skirl_world *world) {
    if (!world->drawing.state) {
        skl_drawing *drawing = skl_alloc(&world->allocator, 1, sizeof *drawing);
        if (!drawing) {
            return SKL_OUT_OF_MEMORY(&world->error, "views");
        }
        drawing->views = skl_handles_make(&world->allocator, SKL_HANDLE_VIEW, sizeof(skl_view));
        drawing->lights.groups =
            skl_handles_make(&world->allocator, SKL_HANDLE_LIGHTS, sizeof(skl_light_group));
        world->drawing =
            (skl_drawing_hooks){drawing, destroy, pools_changed, release_device, adopt_device};
    }
    return skl_drawing_has_device(world->drawing.state) ? SKIRL_OK : adopt_device(world);
}
