/* Lights that are kept on the device from frame to frame, and what a renderer needs to use them. */
#ifndef SKL_DRAW_LIGHT_STORE_H
#define SKL_DRAW_LIGHT_STORE_H

#include "draw/light_shared.h"
#include "gpu/record.h"
#include "skirl/lights.h"

/* Only what has been touched is uploaded. */
typedef struct skl_light_store {
    skl_light_source *list;
    uint32_t count, capacity;
    uint32_t first_touched, end_touched;
    WGPUBuffer buffer;
} skl_light_store;

/* Makes room for so many, here and on the world's device. */
skirl_result skl_light_store_reserve(skirl_world *world, skl_light_store *store, uint32_t count);
void skl_light_store_touch(skl_light_store *store, uint32_t first, uint32_t end);

/* Records the upload. */
void skl_light_store_flush(skl_gpu *gpu, skl_light_store *store);

/* After this, reserving puts its lights on a new device. */
void skl_light_store_leave_device(skl_light_store *store);
void skl_light_store_release(skl_light_store *store, const skirl_allocator *allocator);

/* light_source.c */

/* Of a desc in metres and Skirl's axes. Its intensity is in candela, times `scale`. */
skl_light_source skl_light_source_of(const skirl_light_desc *desc, float scale);

/* A black body's linear colour, with a luminance of 1. At 0 it is white. */
skirl_vec3 skl_kelvin_color(float kelvin);

/* light_frame.c */

/* What a renderer adds to the lights of a hosted view. */
typedef struct skl_light_request {
    skl_light_store *store; /* In the world, and in the picture's units. */
    double time;            /* For its flicker. */
    skirl_tier tier;
    bool is_unclustered;
    bool has_beams;
} skl_light_request;

/* For light_lists.wgsl, in this frame. */
typedef struct skl_light_lists {
    skl_binding grid, quads;
    skl_binding slabs;
    skl_binding dropped; /* At the word that counts this frame's. */
    uint32_t count;      /* With the dark ones. */
} skl_light_lists;

/* In place of skirl_view_light, for a hosted view that has its frame, while the gpu is open. */
skirl_result skl_view_light_hosted(skirl_world *world, skirl_view view,
                                   const skl_light_request *request, skl_light_lists *lists);

/* light_groups.c */

/* Checks and fills out one of a host's array of descs, each as long as its first. */
skirl_result skl_take_light(skirl_error *error, const skirl_light_desc *lights, uint32_t index,
                            skirl_light_desc *full);

/* How many lights the world's groups hold. */
uint32_t skl_world_light_count(const skirl_world *world);
uint32_t skl_world_light_edits(const skirl_world *world);

#endif
