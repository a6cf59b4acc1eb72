/* The inside of a world, for its own entry points and for the folders that read it. */
#ifndef SKL_WORLD_WORLD_H
#define SKL_WORLD_WORLD_H

#include "fields/colliders.h"
#include "gpu/gpu.h"
#include "skirl/world.h"
#include "world/space.h"

typedef struct skl_effects skl_effects;

/* Drawing lies above the world, and attaches itself when the first view is made. */
typedef struct skl_drawing_hooks {
    void *state;
    void (*destroy)(skirl_world *world);
    /* A pool was made or resized, outside the frame path. A failure undoes that. */
    skirl_result (*pools_changed)(skirl_world *world);
    /* The world's `gpu` is about to go: release all that was made with it. */
    void (*release_device)(skirl_world *world);
    /* The world has a new `gpu`. */
    skirl_result (*adopt_device)(skirl_world *world);
} skl_drawing_hooks;

struct skirl_world {
    skirl_allocator allocator;
    skirl_error error;
    skl_space space;
    skl_gpu *gpu; /* NULL if it has no device. */
    skl_colliders *colliders;
    skl_effects *effects;
    skl_drawing_hooks drawing;

    float tick_rate;
    uint64_t ticks;
    float fraction; /* How far through the last tick the drawn moment is. */
};

#endif
