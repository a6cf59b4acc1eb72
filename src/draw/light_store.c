#include "draw/light_store.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

skirl_result skl_light_store_reserve(skirl_world *world, skl_light_store *store, uint32_t count) {
    if (!SKL_RESERVE(&world->allocator, store->list, store->capacity, count)) {
        return SKL_OUT_OF_MEMORY(&world->error, "lights");
    }
    uint64_t held = store->buffer ? wgpuBufferGetSize(store->buffer) : 0;
    if (held >= count * sizeof *store->list) {
        return SKIRL_OK;
    }
    WGPUBuffer buffer = NULL;
    SKL_TRY(skl_gpu_buffer(world->gpu, "lights", store->capacity * sizeof *store->list,
                           WGPUBufferUsage_Storage | WGPUBufferUsage_CopyDst, &buffer));
    skl_light_store_leave_device(store);
    store->buffer = buffer;
    return SKIRL_OK;
}

void skl_light_store_touch(skl_light_store *store, uint32_t first, uint32_t end) {
    if (first < end) {
        bool is_clean = store->end_touched == 0;
        store->first_touched = is_clean ? first : skl_min_u32(store->first_touched, first);
        store->end_touched = skl_max_u32(store->end_touched, end);
    }
}

void skl_light_store_flush(skl_gpu *gpu, skl_light_store *store) {
    uint32_t first = store->first_touched;
    uint32_t end = skl_min_u32(store->end_touched, store->count);
    if (first < end) {
        size_t bytes = (end - first) * sizeof *store->list;
        skl_binding from = skl_gpu_upload(gpu, store->list + first, bytes);
        if (!from.buffer) {
            return;
        }
        skl_gpu_copy(gpu, from, store->buffer, first * sizeof *store->list, bytes);
    }
    store->end_touched = 0;
}

void skl_light_store_leave_device(skl_light_store *store) {
    if (store->buffer) {
        wgpuBufferRelease(store->buffer);
        store->buffer = NULL;
    }
    skl_light_store_touch(store, 0, store->count);
}

void skl_light_store_release(skl_light_store *store, const skirl_allocator *allocator) {
    skl_light_store_leave_device(store);
    skl_free(allocator, store->list);
    *store = (skl_light_store){0};
}
