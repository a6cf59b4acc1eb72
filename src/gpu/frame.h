/* The inside of a `skl_gpu`, for the files of this folder. */
#ifndef SKL_GPU_FRAME_H
#define SKL_GPU_FRAME_H

#include "gpu/device.h"
#include "gpu/record.h"

#define SKL_MAX_OUTGROWN_ARENAS 64

/* The frame's uploads, gathered in memory and written to one buffer (arena.c). */
typedef struct skl_arena {
    WGPUBuffer buffer;
    size_t capacity;
    size_t used;
    size_t written;         /* How much of `used` the queue has been given. */
    unsigned char *waiting; /* The rest of it. */
    size_t waiting_capacity;
    /* Buffers that this frame outgrew. Its earlier uploads still name them. */
    WGPUBuffer outgrown[SKL_MAX_OUTGROWN_ARENAS];
    uint32_t outgrown_count;
} skl_arena;

typedef struct skl_bind_groups skl_bind_groups;
typedef struct skl_timers skl_timers;

typedef struct skl_work_counts {
    uint32_t dispatches;
    uint32_t draw_calls;
} skl_work_counts;

struct skl_gpu {
    skirl_device *device;
    const skirl_allocator *allocator;
    skirl_error *error;
    skirl_error failure; /* The first that skl_gpu_close has yet to report. */

    uint64_t frame_number;
    uint32_t open_depth;
    bool in_frame;              /* The encoder is the host's. */
    WGPUCommandEncoder encoder; /* Skirl's own is made by its first command. */
    WGPUComputePassEncoder compute_pass;
    const skl_program *compute_program; /* The last one set in that pass. */
    skl_work_counts counts;
    skl_work_counts submitted_counts;

    skl_arena arena;
    skl_bind_groups *bind_groups;
    skl_timers *timers;      /* NULL on a device without timestamps. */
    skl_readback *readbacks; /* The list of those being filled in this frame. */
};

/* Keeps the error behind a failed `result` for skl_gpu_close. Returns whether it succeeded. */
bool skl_gpu_succeeds(skl_gpu *gpu, skirl_result result);

/* Whether the device is alive and nothing has failed. */
bool skl_gpu_is_sound(skl_gpu *gpu);

/* Whether it is also open. */
bool skl_gpu_can_record(skl_gpu *gpu);

void skl_gpu_end_compute(skl_gpu *gpu);

skirl_result skl_arena_create(skl_gpu *gpu);
void skl_arena_destroy(skl_gpu *gpu);
void skl_arena_write(skl_gpu *gpu);
void skl_arena_reset(skl_arena *arena);

typedef struct skl_bound {
    WGPUBindGroup group;
    uint32_t offsets[SKL_MAX_SLOTS]; /* Of the dynamic slots. */
    uint32_t offset_count;
} skl_bound;

skirl_result skl_bind_groups_create(skl_gpu *gpu);
void skl_bind_groups_destroy(skl_gpu *gpu);
skirl_result skl_bind_groups_find(skl_gpu *gpu, const skl_program *program,
                                  const skl_binding *bindings, skl_bound *bound);

/* Lets go of the groups, and so of the resources, that the last `frames` have not used. */
void skl_bind_groups_forget(skl_gpu *gpu, uint64_t frames);

/* Maps the readbacks of a frame that was submitted, or frees those of one that was not. */
void skl_readbacks_end_frame(skl_gpu *gpu, bool submitted);

skirl_result skl_timers_create(skl_gpu *gpu);
void skl_timers_destroy(skl_gpu *gpu);

/* The query set for a pass, whose two queries start at `first`. NULL leaves the pass untimed. */
WGPUQuerySet skl_timers_add_pass(skl_gpu *gpu, const char *label, uint32_t *first);
void skl_timers_resolve(skl_gpu *gpu);

#endif
