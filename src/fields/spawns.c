#include "fields/spawns.h"

#include "base/alloc.h"
#include "base/error.h"

void skl_spawns_release(skl_spawns *spawns, const skirl_allocator *allocator) {
    if (spawns->buffer) {
        skl_spawn_buffer_release(spawns->buffer);
    }
    skl_free(allocator, spawns->queue);
    *spawns = (skl_spawns){0};
}

skirl_result skl_spawns_reserve(skl_spawns *spawns, uint32_t capacity, skl_gpu *gpu,
                                const skirl_allocator *allocator, skirl_error *error) {
    if (capacity <= spawns->capacity) {
        return SKIRL_OK;
    }
    size_t bytes = sizeof(skl_spawn_queue) + capacity * sizeof(skl_spawn);
    void *buffer = NULL;
    skl_spawn_queue *queue = gpu ? NULL : skl_alloc(allocator, bytes, 1);
    if (gpu) {
        SKL_TRY(skl_spawn_buffer_create(gpu, bytes, &buffer));
    } else if (!queue) {
        return SKL_OUT_OF_MEMORY(error, "the spawn queue");
    }
    skl_spawns_release(spawns, allocator);
    spawns->queue = queue;
    spawns->buffer = buffer;
    spawns->capacity = capacity;
    return SKIRL_OK;
}

void skl_spawns_open_run(skl_spawns *spawns, skirl_instance instance, uint32_t room) {
    skl_spawn_run *run = &spawns->runs[spawns->run_count];
    uint32_t first = spawns->run_count > 0 ? run[-1].first + run[-1].room : 0;
    *run = (skl_spawn_run){instance, first, room};
    spawns->run_count++;
}

void skl_spawns_open_burst_run(skl_spawns *spawns, skirl_instance instance, uint32_t first,
                               uint32_t room) {
    spawns->runs[spawns->run_count++] = (skl_spawn_run){instance, first, room};
}

static uint32_t stride_of(const skl_spawns *spawns, uint32_t run, uint32_t total) {
    return skl_max_u32(skl_divide_up(total, spawns->runs[run].room), 1);
}

void skl_spawns_count(skl_spawns *spawns, uint32_t run, uint32_t total) {
    uint32_t queued = skl_divide_up(total, stride_of(spawns, run, total));
    spawns->queue->counts[run] = (skl_spawn_count){queued, total - queued};
}

skl_spawn *skl_spawns_place(skl_spawns *spawns, uint32_t run, uint32_t rank, uint32_t total) {
    uint32_t stride = stride_of(spawns, run, total);
    return rank % stride == 0 ? &spawns->queue->spawns[spawns->runs[run].first + rank / stride]
                              : NULL;
}

skl_burst *skl_spawns_place_burst(skl_spawns *spawns, uint32_t run, uint32_t rank, uint32_t total) {
    uint32_t stride = stride_of(spawns, run, total);
    return rank % stride == 0 ? &spawns->queue->bursts[spawns->runs[run].first + rank / stride]
                              : NULL;
}
