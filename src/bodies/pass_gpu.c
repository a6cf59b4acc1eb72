/* Passes as compute dispatches. */
#include "bodies/state.h"
#include "fields/colliders_gpu.h"

#define FIRST_SLOT 2U
#define SPARE_BYTES 4096U /* More than any item. */

struct skl_pass_device {
    skl_gpu *gpu;
    const skl_body_pass *passes[SKL_MOST_PASSES];
    const skl_program *programs[SKL_MOST_PASSES];
    uint32_t pass_count;
    skl_collider_copy collider_copy;
    skl_binding tick, colliders;
    /* One for each slot, to stand in for an array that no body has needed yet. */
    WGPUBuffer spares[SKL_PASS_SLOTS];
};

skirl_result skl_pass_device_create(const skl_bodies *bodies, skl_gpu *gpu,
                                    const skl_pass_device *earlier, skl_pass_device **device) {
    *device = skl_alloc(bodies->world.allocator, 1, sizeof **device);
    if (!*device) {
        return SKL_OUT_OF_MEMORY(bodies->world.error, "bodies");
    }
    (*device)->gpu = gpu;
    for (uint32_t i = 0; earlier && i < earlier->pass_count; i++) {
        SKL_TRY(skl_pass_device_compile(*device, earlier->passes[i]));
    }
    return SKIRL_OK;
}

void skl_pass_device_destroy(const skl_bodies *bodies, skl_pass_device *device) {
    if (device) {
        skl_collider_copy_release(&device->collider_copy);
        for (uint32_t i = 0; i < SKL_PASS_SLOTS && device->spares[i]; i++) {
            wgpuBufferRelease(device->spares[i]);
        }
        skl_free(bodies->world.allocator, device);
    }
}

static uint32_t find_pass(const skl_pass_device *device, const skl_body_pass *pass) {
    uint32_t index = 0;
    while (index < device->pass_count && device->passes[index] != pass) {
        index++;
    }
    return index;
}

skirl_result skl_pass_device_compile(skl_pass_device *device, const skl_body_pass *pass) {
    uint32_t index = find_pass(device, pass);
    if (index < device->pass_count) {
        return SKIRL_OK;
    }
    skl_program_desc desc = {.label = pass->label,
                             .source = pass->shader,
                             .slots = {{SKL_SLOT_UNIFORM}, {SKL_SLOT_UNIFORM}}};
    for (uint32_t i = 0; i < SKL_PASS_SLOTS && pass->slots[i] != SKL_NO_ARRAY; i++) {
        desc.slots[FIRST_SLOT + i].kind =
            pass->slots[i] & SKL_WRITTEN ? SKL_SLOT_WRITE : SKL_SLOT_READ;
        if (!device->spares[i]) {
            SKL_TRY(skl_gpu_buffer(device->gpu, "bodies", SPARE_BYTES, WGPUBufferUsage_Storage,
                                   &device->spares[i]));
        }
    }
    SKL_TRY(skl_gpu_program(device->gpu, &desc, &device->programs[index]));
    device->passes[device->pass_count++] = pass;
    return SKIRL_OK;
}

void skl_pass_device_begin(const skl_bodies *bodies) {
    skl_pass_device *device = bodies->device;
    device->colliders =
        skl_collider_copy_update(&device->collider_copy, device->gpu, bodies->colliders);
    device->tick = skl_gpu_upload(device->gpu, &bodies->tick, sizeof bodies->tick);
}

void skl_pass_device_run(const skl_bodies *bodies, const skl_body_pass *pass, const skl_job *job) {
    const skl_pass_device *device = bodies->device;
    skl_binding bindings[FIRST_SLOT + SKL_PASS_SLOTS] = {device->tick};
    for (uint32_t i = 0; i < SKL_PASS_SLOTS && pass->slots[i] != SKL_NO_ARRAY; i++) {
        uint32_t slot = pass->slots[i] & ~SKL_WRITTEN;
        void *buffer = slot < SKL_ARRAYS    ? bodies->stock.buffers[slot].buffer
                       : slot == SKL_SOLIDS ? device->colliders.buffer
                                            : job->guests[slot - SKL_GUEST(0)].buffer;
        bindings[FIRST_SLOT + i].buffer = buffer ? buffer : device->spares[i];
    }
    const skl_program *program = device->programs[find_pass(device, pass)];
    uint32_t most = skl_gpu_max_groups(device->gpu);
    skl_body_turn turn = bodies->turn;
    turn.given = job->given;
    for (uint32_t done = 0; done < job->groups.count; done += most) {
        turn.first = job->groups.first + done;
        bindings[1] = skl_gpu_upload(device->gpu, &turn, sizeof turn);
        skl_gpu_dispatch(device->gpu, program, bindings,
                         skl_min_u32(job->groups.count - done, most), 1);
    }
}
