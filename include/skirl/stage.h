/* Skirl's stage: a whole renderer, for when there is no host. It is the library skirl_stage. */
#ifndef SKIRL_STAGE_H
#define SKIRL_STAGE_H

#include "skirl/base.h"
#include "skirl/scene.h"

#define SKIRL_MAX_STAGE_PIXELS 16777216U /* Such as 4096 × 4096. */

typedef struct skirl_stage skirl_stage;

typedef enum skirl_stage_quality {
    SKIRL_STAGE_DRAFT, /* Fast and plain. */
    SKIRL_STAGE_QUICK, /* Every feature, with few samples: for a software adapter. */
    SKIRL_STAGE_FULL
} skirl_stage_quality;

typedef struct skirl_stage_desc {
    size_t size;
    uint32_t width, height;      /* Pixels. 1280 × 720 */
    skirl_stage_quality quality; /* FULL */
} skirl_stage_desc;
SKIRL_DEFAULTS(skirl_stage)

/* The world must have a device that Skirl may submit to. Errors are the world's. Destroy the stage
 * before its world; after skirl_world_recover, create a new one. */
SKIRL_API skirl_result skirl_stage_create(skirl_world *world, const skirl_stage_desc *desc,
                                          skirl_stage **stage);
SKIRL_API void skirl_stage_destroy(skirl_stage *stage);

/* Takes the objects, lights, environment and camera from a scene, as they are at its current time.
 * Call it before each render. */
SKIRL_API skirl_result skirl_stage_show_scene(skirl_stage *stage, const skirl_scene *scene);

/* Renders and waits. `pixels` gets width * height * 4 bytes of sRGB with alpha, top row first. */
SKIRL_API skirl_result skirl_stage_render(skirl_stage *stage, uint8_t *pixels);

#endif
