/* The spawn queue, through which a solver asks the effects for particles.
 *
 * It lasts for one tick. A solver opens a run for an instance and fills it, in an order that is the
 * same every time; then the effects take it. On the GPU only shaders know how full a run is, and
 * spawns.wgsl is this file's twin. */
#ifndef SKL_FIELDS_SPAWNS_H
#define SKL_FIELDS_SPAWNS_H

#include "fields/spawn_shared.h"
#include "gpu/gpu.h"

typedef struct skl_spawn_run {
    skirl_instance instance;
    uint32_t first, room; /* In `spawns`, or for an intake of bursts in `bursts`. */
} skl_spawn_run;

/* How it lies in memory. */
typedef struct skl_spawn_queue {
    skl_spawn_count counts[SKL_MAX_SPAWN_RUNS];
    uint32_t sums[SKL_SPAWN_SUMS]; /* From one of a solver's passes to its next. */
    skl_burst bursts[SKL_MAX_BURSTS];
    skl_spawn spawns[];
} skl_spawn_queue;

/* It starts as zeros. */
typedef struct skl_spawns {
    skl_spawn_queue *queue; /* On the CPU... */
    void *buffer;           /* ...or in a WGPUBuffer. */
    uint32_t capacity;
    skl_spawn_run runs[SKL_MAX_SPAWN_RUNS];
    uint32_t run_count;
} skl_spawns;

/* Makes room for runs of so many spawns in all, on `gpu` or else on the CPU. Between ticks only. A
 * failure changes nothing. */
skirl_result skl_spawns_reserve(skl_spawns *spawns, uint32_t capacity, skl_gpu *gpu,
                                const skirl_allocator *allocator, skirl_error *error);
void skl_spawns_release(skl_spawns *spawns, const skirl_allocator *allocator);

/* Adds a run after the last. Room for it has been reserved, and the instance has no other. */
void skl_spawns_open_run(skl_spawns *spawns, skirl_instance instance, uint32_t room);

/* Runs of bursts come after all others, and their solver says where each lies. */
void skl_spawns_open_burst_run(skl_spawns *spawns, skirl_instance instance, uint32_t first,
                               uint32_t room);

/* Fill a run by offering it each of `total` spawns. If they are too many it keeps every second or
 * third one, and so on, so that they thin out evenly. */
void skl_spawns_count(skl_spawns *spawns, uint32_t run, uint32_t total);

/* Where the spawn of that rank goes, or NULL if it is dropped. */
skl_spawn *skl_spawns_place(skl_spawns *spawns, uint32_t run, uint32_t rank, uint32_t total);
skl_burst *skl_spawns_place_burst(skl_spawns *spawns, uint32_t run, uint32_t rank, uint32_t total);

/* spawns_gpu.c */
skirl_result skl_spawn_buffer_create(skl_gpu *gpu, uint64_t bytes, void **buffer);
void skl_spawn_buffer_release(void *buffer);

#endif
