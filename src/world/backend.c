/* Where a world simulates: the first choice, the fall back to the CPU, and a lost device. */
#include "world/world.h"

#include <stdio.h>

static void give_reason(skirl_world *world, const char *reason, const char *detail) {
    (void)snprintf(world->backend_reason, sizeof world->backend_reason, "%s%s", reason, detail);
}

static skirl_result use_engine(skirl_world *world, skl_engine engine) {
    skirl_result result = skl_fluids_try_engine(world->fluids, engine);
    result = result == SKIRL_OK ? skl_bodies_try_engine(world->bodies, engine) : result;
    result = result == SKIRL_OK ? skl_effects_use_engine(world->effects, engine) : result;
    skl_bodies_settle_engine(world->bodies, result == SKIRL_OK);
    skl_fluids_settle_engine(world->fluids, result == SKIRL_OK);
    return result;
}

static skirl_result use_cpu(skirl_world *world) {
    if (!world->jobs) {
        world->jobs = skl_jobs_create(&world->allocator, world->tasks, world->threads);
    }
    if (!world->jobs) {
        return SKL_OUT_OF_MEMORY(&world->error, "threads");
    }
    SKL_TRY(use_engine(world, (skl_engine){NULL, world->jobs, world->kernel}));
    world->backend = SKIRL_BACKEND_CPU;
    return SKIRL_OK;
}

static skirl_result attach_device(skirl_world *world, skirl_device *given) {
    skirl_device *own = NULL;
    if (!given) {
        skirl_device_desc desc = skirl_device_defaults();
        desc.allocator = world->allocator;
        SKL_TRY(skirl_device_open(&desc, &own, &world->error));
    }
    skirl_result result =
        skl_gpu_create(given ? given : own, &world->allocator, &world->error, &world->gpu);
    if (own) {
        skirl_device_release(own);
    }
    return result;
}

/* Why the AUTO back end is the CPU on this device, or NULL if it is the GPU. */
static const char *reason_against_gpu(const skirl_world *world) {
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(world->gpu), &info);
    if (info.kind == SKIRL_ADAPTER_SOFTWARE) {
        return "the adapter is software, and slower than the CPU's own kernels";
    }
    return world->tier < SKIRL_TIER_HIGH ? "the low and medium tiers simulate on the CPU" : NULL;
}

static skirl_result fall_back(skirl_world *world, const char *reason) {
    if (world->error.result == SKIRL_ERROR_OUT_OF_MEMORY) {
        return SKIRL_ERROR_OUT_OF_MEMORY;
    }
    give_reason(world, reason, world->error.message);
    skl_world_log(world, SKIRL_LOG_NOTE, world->backend_reason);
    return use_cpu(world);
}

skirl_result skl_world_start_backend(skirl_world *world, const skirl_world_desc *desc) {
    bool wants_cpu = desc->backend == SKIRL_BACKEND_CPU;
    bool wants_device = desc->device || desc->draws || !wants_cpu;
    skirl_result attached = wants_device ? attach_device(world, desc->device) : SKIRL_OK;
    skl_world_choose_tier(world, desc->tier);
    if (attached != SKIRL_OK) {
        return fall_back(world, "there is no GPU to use: ");
    }
    const char *against = wants_cpu ? "it was asked for" : NULL;
    if (desc->backend == SKIRL_BACKEND_AUTO) {
        against = reason_against_gpu(world);
    }
    if (against) {
        give_reason(world, against, "");
        return use_cpu(world);
    }
    if (use_engine(world, (skl_engine){.gpu = world->gpu}) != SKIRL_OK) {
        return fall_back(world, "the GPU could not be set up: ");
    }
    world->backend = SKIRL_BACKEND_GPU;
    give_reason(world,
                desc->backend == SKIRL_BACKEND_GPU ? "it was asked for"
                                                   : "the high and ultra tiers simulate on the GPU",
                "");
    return SKIRL_OK;
}

skirl_device *skirl_world_device(const skirl_world *world) {
    return world && world->gpu ? skl_gpu_device(world->gpu) : NULL;
}

bool skl_world_poll(skirl_world *world) {
    if (world->gpu) {
        skl_gpu_poll(world->gpu);
    }
    uint32_t events = world->events.count;
    bool fluids_have_news = skl_fluids_poll(world->fluids);
    bool bodies_have_news = skl_bodies_poll(world->bodies);
    bool effects_have_news = skl_effects_poll(world->effects);
    skl_world_share_late_events(world, events);
    return effects_have_news || fluids_have_news || bodies_have_news;
}

void skl_world_report(skirl_world *world) {
    skl_effects_report(world->effects);
    skl_fluids_report(world->fluids);
    skl_bodies_report(world->bodies);
}

skirl_result skl_world_need_device(skirl_world *world) {
    SKL_ENTER(world);
    if (!world->gpu) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_NO_DEVICE,
                        "the world has no device; give it one in skirl_world_desc.device");
    }
    return SKIRL_OK;
}

skirl_result skl_world_check_device(skirl_world *world) {
    if (world->is_recovering ||
        (world->backend == SKIRL_BACKEND_GPU && skl_gpu_is_lost(world->gpu))) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_DEVICE_LOST,
                        "the device is lost; call skirl_world_recover");
    }
    return SKIRL_OK;
}

static skirl_result restart_solvers(skirl_world *world, skl_gpu *gpu) {
    if (world->backend == SKIRL_BACKEND_CPU) {
        return SKIRL_OK;
    }
    if (gpu) {
        return use_engine(world, (skl_engine){.gpu = gpu});
    }
    SKL_TRY(use_cpu(world));
    give_reason(world, "the device was lost", "");
    return SKIRL_OK;
}

/* Each part gets its turn, so that none is left with what the old device made. The last failure is
 * the one that the world's error tells of. */
static skirl_result adopt_device(skirl_world *world) {
    skl_spawns_release(&world->spawns, &world->allocator);
    skirl_result result = skl_world_restart_whitewater(world);
    skirl_result reactions = skl_world_restart_reactions(world);
    result = reactions == SKIRL_OK ? result : reactions;
    skirl_result shared = skl_shared_buffer_restart(world);
    result = shared == SKIRL_OK ? result : shared;
    bool draws = world->gpu && world->drawing.adopt_device;
    skirl_result drawing = draws ? world->drawing.adopt_device(world) : SKIRL_OK;
    result = drawing == SKIRL_OK ? result : drawing;
    world->is_recovering = result == SKIRL_ERROR_OUT_OF_MEMORY;
    return result;
}

skirl_result skirl_world_recover(skirl_world *world, skirl_device *device) {
    SKL_ENTER(world);
    bool has_device = world->gpu && !skl_gpu_is_lost(world->gpu);
    if (has_device && !world->is_recovering) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER, "the world's device is not lost");
    }
    if (device && device == skirl_world_device(world) && !has_device) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_DEVICE_LOST,
                        "that is the device that was lost; give a new one, or NULL for the CPU");
    }
    skl_gpu *gpu = NULL;
    if (device) {
        SKL_TRY(skl_gpu_create(device, &world->allocator, &world->error, &gpu));
    }
    skirl_result result = restart_solvers(world, gpu);
    if (result != SKIRL_OK) {
        if (gpu) {
            skl_gpu_destroy(gpu);
        }
        return result;
    }
    if (world->gpu) {
        if (world->drawing.release_device) {
            world->drawing.release_device(world);
        }
        skl_effects_forget_uploads(world->effects);
        skl_fluids_forget_uploads(world->fluids);
        skl_world_drop_saves(world, false);
        skl_shared_buffer_release(world);
        skl_gpu_destroy(world->gpu);
    }
    bool has_lost_one = world->gpu || world->is_recovering;
    world->gpu = gpu;
    result = adopt_device(world);
    world->device_losses += has_lost_one && !world->is_recovering;
    return result;
}
