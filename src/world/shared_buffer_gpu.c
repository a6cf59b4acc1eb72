/* The shared buffer on the GPU. */
#include "gpu/record.h"
#include "world/world.h"

#define PARTICLE_BYTES ((uint64_t)sizeof(skirl_shared_particle))
#define USAGE                                                                                      \
    (WGPUBufferUsage_Storage | WGPUBufferUsage_Vertex | WGPUBufferUsage_CopySrc |                  \
     WGPUBufferUsage_CopyDst)

void skl_shared_buffer_release(skirl_world *world) {
    if (world->shared.buffer) {
        wgpuBufferRelease(world->shared.buffer);
    }
    world->shared = (skl_shared_buffer){.capacity = world->shared.capacity};
}

static skirl_result make_buffer(skirl_world *world, skl_shared_buffer *made) {
    SKL_TRY(skl_world_need_device(world));
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(world->gpu), &info);
    if (made->capacity * PARTICLE_BYTES > info.max_buffer_bytes) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_LIMIT,
                        "capacity is %u; the largest buffer of this device holds %u particles",
                        made->capacity, (uint32_t)(info.max_buffer_bytes / PARTICLE_BYTES));
    }
    SKL_TRY(skl_fluid_export_compile(world->gpu, &made->fluid_program));
    SKL_TRY(skl_bodies_export_compile(world->gpu, &made->body_program));
    return skl_gpu_buffer(world->gpu, "the shared buffer", made->capacity * PARTICLE_BYTES, USAGE,
                          &made->buffer);
}

skirl_result skirl_shared_reserve(skirl_world *world, uint32_t capacity) {
    SKL_ENTER(world);
    skl_shared_buffer made = {.capacity = capacity};
    SKL_TRY(capacity > 0 ? make_buffer(world, &made) : SKIRL_OK);
    skl_shared_buffer_release(world);
    world->shared = made;
    return SKIRL_OK;
}

skirl_result skl_shared_buffer_restart(skirl_world *world) {
    return world->gpu ? skirl_shared_reserve(world, world->shared.capacity) : SKIRL_OK;
}

skirl_result skirl_shared_fill_buffer(skirl_world *world) {
    SKL_TRY(skl_world_need_device(world));
    skl_shared_buffer *shared = &world->shared;
    if (!shared->buffer) {
        return SKL_FAIL(&world->error, SKIRL_ERROR_ORDER,
                        "there is no shared buffer; call skirl_shared_reserve first");
    }
    SKL_TRY(skl_shared_check_room(world, "the reserved capacity", shared->capacity));
    SKL_TRY(skl_gpu_open(world->gpu));
    skl_shared_object object = {0};
    while (skl_shared_next_fluid(world, &object)) {
        skl_fluid_export_buffer(object.fluid, &object.to, world->gpu, shared->fluid_program,
                                shared->buffer);
    }
    skl_export bodies = skl_shared_bodies(world);
    skl_bodies_export_buffer(world->bodies, &bodies, world->gpu, shared->body_program,
                             shared->buffer);
    uint32_t end = bodies.first + bodies.count;
    uint32_t stale = skl_max_u32(shared->filled, end) - end;
    skl_gpu_clear(world->gpu, shared->buffer, end * PARTICLE_BYTES, stale * PARTICLE_BYTES);
    shared->filled = end;
    return skl_gpu_close(world->gpu);
}
