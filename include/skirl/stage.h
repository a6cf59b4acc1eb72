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

/* What is transparent in the picture. Anything but SCENE takes twice as long to render. */
typedef enum skirl_stage_backdrop {
    SKIRL_BACKDROP_SCENE,  /* Nothing. */
    SKIRL_BACKDROP_NO_SKY, /* The sky. It still lights the scene, and is mirrored. */
    SKIRL_BACKDROP_HOLDOUT /* All but what is simulated. Objects still hide and shade that. */
} skirl_stage_backdrop;

typedef struct skirl_stage_desc {
    size_t size;
    uint32_t width, height;        /* Pixels. 1280 × 720 */
    skirl_stage_quality quality;   /* FULL */
    skirl_stage_backdrop backdrop; /* SCENE */
} skirl_stage_desc;
SKIRL_DEFAULTS(skirl_stage)

/* The world must have a device that Skirl may submit to. Errors are the world's. Destroy the stage
 * before its world; after skirl_world_recover, create a new one. */
SKIRL_API skirl_result skirl_stage_create(skirl_world *world, const skirl_stage_desc *desc,
                                          skirl_stage **stage);
SKIRL_API void skirl_stage_destroy(skirl_stage *stage);

SKIRL_API skirl_result skirl_stage_resize(skirl_stage *stage, uint32_t width, uint32_t height);

/* Takes the objects, lights, environment and camera from a scene, as they are at its current time.
 * Call it before each render. */
SKIRL_API skirl_result skirl_stage_show_scene(skirl_stage *stage, const skirl_scene *scene);

/* Replaces the scenes' cameras from now on. NULL gives them back, from the next scene shown. */
SKIRL_API skirl_result skirl_stage_set_camera(skirl_stage *stage, const skirl_camera *camera);

/* Renders and waits. `pixels` gets width * height * 4 bytes of sRGB, top row first. Alpha is not
 * premultiplied, and is raised where added light needs it to show. */
SKIRL_API skirl_result skirl_stage_render(skirl_stage *stage, uint8_t *pixels);

/* The same as width * height * 4 floats of linear light, with exposure and bloom but no tone
 * mapping. Alpha is premultiplied, so added light has none. */
SKIRL_API skirl_result skirl_stage_render_linear(skirl_stage *stage, float *pixels);

typedef struct skirl_stage_hit {
    size_t size;          /* Set this to sizeof before the call. */
    skirl_vec3 origin;    /* Of the line of sight. */
    skirl_vec3 direction; /* 1 long. */
    bool is_hit;          /* Else there is only sky, glass or sprites. */
    bool is_fluid;
    skirl_vec3 position; /* On the nearest solid object, body or fluid. */
} skirl_stage_hit;

/* What the last picture shows at a place, from (0, 0) at its top left to (1, 1). It waits. */
SKIRL_API skirl_result skirl_stage_pick(skirl_stage *stage, float x, float y, skirl_stage_hit *hit);

#endif
