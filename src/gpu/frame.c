#include "gpu/frame.h"

#include "base/alloc.h"
#include "base/error.h"

/* Long enough for work that runs only in some frames, as ticks do on a fast display. */
#define BIND_GROUP_LIFE_FRAMES 32

static skirl_result create_parts(skl_gpu *gpu) {
    SKL_TRY(skl_bind_groups_create(gpu));
    SKL_TRY(skl_arena_create(gpu));
    return gpu->device->info.timestamps ? skl_timers_create(gpu) : SKIRL_OK;
}

skirl_result skl_gpu_create(skirl_device *device, const skirl_allocator *allocator,
                            skirl_error *error, skl_gpu **gpu) {
    skl_gpu *made = skl_alloc(allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(error, "a world's use of its device");
    }
    *made = (skl_gpu){.device = device, .allocator = allocator, .error = error};
    device->references++;
    skirl_result result = create_parts(made);
    if (result != SKIRL_OK) {
        skl_gpu_destroy(made);
        return result;
    }
    *gpu = made;
    return SKIRL_OK;
}

void skl_gpu_destroy(skl_gpu *gpu) {
    if (!gpu) {
        return;
    }
    skl_timers_destroy(gpu);
    skl_bind_groups_destroy(gpu);
    skl_arena_destroy(gpu);
    skirl_device_release(gpu->device);
    skl_free(gpu->allocator, gpu);
}

skirl_device *skl_gpu_device(const skl_gpu *gpu) {
    return gpu->device;
}

bool skl_gpu_is_lost(const skl_gpu *gpu) {
    return gpu->device->lost;
}

bool skl_gpu_in_frame(const skl_gpu *gpu) {
    return gpu->in_frame;
}

uint64_t skl_gpu_frame_number(const skl_gpu *gpu) {
    return gpu->frame_number;
}

const WGPULimits *skl_gpu_limits(const skl_gpu *gpu) {
    return &gpu->device->limits;
}

uint32_t skl_gpu_max_groups(const skl_gpu *gpu) {
    return gpu->device->info.max_groups;
}

void skl_gpu_get_counts(const skl_gpu *gpu, uint32_t *dispatches, uint32_t *draw_calls) {
    *dispatches = gpu->submitted_counts.dispatches;
    *draw_calls = gpu->submitted_counts.draw_calls;
}

bool skl_gpu_succeeds(skl_gpu *gpu, skirl_result result) {
    if (result != SKIRL_OK && gpu->failure.result == SKIRL_OK) {
        gpu->failure = *gpu->error;
    }
    return result == SKIRL_OK;
}

bool skl_gpu_is_sound(skl_gpu *gpu) {
    return gpu->failure.result == SKIRL_OK &&
           skl_gpu_succeeds(gpu, skl_device_check_alive(gpu->device, gpu->error));
}

bool skl_gpu_can_record(skl_gpu *gpu) {
    if (gpu->open_depth == 0) {
        return skl_gpu_succeeds(
            gpu, SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER, "work was recorded before skl_gpu_open"));
    }
    return skl_gpu_is_sound(gpu);
}

static void end_frame(skl_gpu *gpu, bool submitted) {
    skl_readbacks_end_frame(gpu, submitted);
    skl_arena_reset(&gpu->arena);
    if (submitted) {
        gpu->submitted_counts = gpu->counts;
    }
    gpu->counts = (skl_work_counts){0};
    gpu->encoder = NULL;
    gpu->in_frame = false;
    gpu->frame_number++;
    skl_bind_groups_forget(gpu, BIND_GROUP_LIFE_FRAMES);
}

skirl_result skl_gpu_open(skl_gpu *gpu) {
    SKL_TRY(skl_device_check_alive(gpu->device, gpu->error));
    if (!gpu->in_frame && !gpu->device->may_submit) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER,
                        "on a device lent without may_submit, this call must stand between "
                        "skirl_world_begin_frame and skirl_world_submitted");
    }
    if (gpu->open_depth++ == 0) {
        skl_device_begin_catching(gpu->device);
    }
    return SKIRL_OK;
}

/* Gives the commands of Skirl's own encoder, if it has any that may be valid. */
static WGPUCommandBuffer finish_recording(skl_gpu *gpu) {
    WGPUCommandBuffer commands = NULL;
    if (gpu->encoder && !skl_gpu_is_lost(gpu)) {
        skl_timers_resolve(gpu);
        skl_arena_write(gpu);
    }
    if (gpu->encoder && !gpu->in_frame) {
        commands = skl_gpu_is_sound(gpu) ? wgpuCommandEncoderFinish(gpu->encoder, NULL) : NULL;
        wgpuCommandEncoderRelease(gpu->encoder);
    }
    skl_gpu_succeeds(gpu, skl_device_end_catching(gpu->device, "recorded work", gpu->error));
    return commands;
}

static void close_outermost(skl_gpu *gpu) {
    WGPUCommandBuffer commands = finish_recording(gpu);
    /* wgpu-native aborts on a submit that fails, so invalid commands are dropped. */
    bool submits = commands && skl_gpu_is_sound(gpu);
    if (submits) {
        skl_device_submit(gpu->device, commands);
    }
    if (commands) {
        wgpuCommandBufferRelease(commands);
    }
    if (!gpu->in_frame) {
        end_frame(gpu, submits);
    }
}

skirl_result skl_gpu_close(skl_gpu *gpu) {
    if (gpu->open_depth == 0) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER, "skl_gpu_close came before skl_gpu_open");
    }
    skl_gpu_end_compute(gpu);
    if (gpu->open_depth == 1) {
        close_outermost(gpu);
    }
    skirl_result result = gpu->failure.result;
    if (result != SKIRL_OK) {
        *gpu->error = gpu->failure;
    }
    if (--gpu->open_depth == 0) {
        gpu->failure.result = SKIRL_OK;
    }
    return result;
}

skirl_result skl_gpu_begin_frame(skl_gpu *gpu, WGPUCommandEncoder encoder) {
    SKL_TRY(SKL_REQUIRE(gpu->error, encoder));
    SKL_TRY(skl_device_check_alive(gpu->device, gpu->error));
    if (gpu->in_frame || gpu->open_depth > 0) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER,
                        "a frame has already begun; end it with skirl_world_submitted");
    }
    gpu->in_frame = true;
    gpu->encoder = encoder;
    return SKIRL_OK;
}

skirl_result skl_gpu_submitted(skl_gpu *gpu) {
    if (!gpu->in_frame || gpu->open_depth > 0) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER,
                        "no frame has begun; start one with skirl_world_begin_frame");
    }
    end_frame(gpu, !skl_gpu_is_lost(gpu));
    return skl_device_check_alive(gpu->device, gpu->error);
}

void skl_gpu_poll(skl_gpu *gpu) {
    if (!skl_gpu_is_lost(gpu)) {
        skl_device_poll(gpu->device);
    }
}

skirl_result skl_gpu_wait(skl_gpu *gpu) {
    SKL_TRY(skl_device_check_alive(gpu->device, gpu->error));
    if (gpu->in_frame || gpu->open_depth > 0) {
        return SKL_FAIL(gpu->error, SKIRL_ERROR_ORDER,
                        "cannot wait inside a frame; call skirl_world_submitted first");
    }
    skl_device_wait(gpu->device);
    return skl_device_check_alive(gpu->device, gpu->error);
}
