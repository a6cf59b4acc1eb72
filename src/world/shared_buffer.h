/* The shared buffer: which objects are in it, and where. */
#ifndef SKL_WORLD_SHARED_BUFFER_H
#define SKL_WORLD_SHARED_BUFFER_H

#include "bodies/reports/export.h"
#include "fluid/export.h"

/* It starts as zeros. */
typedef struct skl_shared_buffer {
    struct WGPUBufferImpl *buffer; /* NULL, whatever the capacity, while there is no device. */
    uint32_t capacity;
    uint32_t filled; /* From here on it holds zeros. */
    const struct skl_program *fluid_program, *body_program;
} skl_shared_buffer;

/* The fluids' ranges come first. */
typedef struct skl_shared_object {
    uint32_t next_index;
    skirl_shared_range range;
    skl_export to;
    skl_fluid_outline *fluid;
} skl_shared_object;

/* Goes from a zeroed object to the first fluid, and from each to the next. False past the last. */
bool skl_shared_next_fluid(const skirl_world *world, skl_shared_object *object);

/* For all the bodies' ranges together. Its `origin` is the host's. */
skl_export skl_shared_bodies(const skirl_world *world);

/* Refuses a `capacity` that is less than all ranges need. */
skirl_result skl_shared_check_room(skirl_world *world, const char *what, uint32_t capacity);

/* shared_buffer_gpu.c */

/* Lets go of the buffer, and keeps the capacity. */
void skl_shared_buffer_release(skirl_world *world);

/* Makes it again, on the world's new device. */
skirl_result skl_shared_buffer_restart(skirl_world *world);

#endif
