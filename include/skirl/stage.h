/* Skirl's stage: a whole renderer, for when there is no host. It is the library skirl_stage. */
#ifndef SKIRL_STAGE_H
#define SKIRL_STAGE_H

#include "skirl/base.h"
#include "skirl/scene.h"

#define SKIRL_MAX_STAGE_PIXELS 16777216U /* Such as 4096 × 4096. */

typedef struct skirl_stage skirl_stage;

/* How pixels are sampled. What each feature may cost follows the world's tier. */
typedef enum skirl_stage_quality {
    SKIRL_STAGE_DRAFT, /* Fast and plain. */
    SKIRL_STAGE_QUICK, /* One sample, smoothed edges, and at most the medium tier: for software. */
    SKIRL_STAGE_FULL,  /* Eight samples. */
    SKIRL_STAGE_LIVE   /* One sample, blended with earlier frames: for a game or a window. */
} skirl_stage_quality;

/* Bits, for turning features off. */
typedef enum skirl_stage_feature {
    SKIRL_FEATURE_CULLING = 1 << 0,  /* Without it every instance is drawn. */
    SKIRL_FEATURE_CLUSTERS = 1 << 1, /* Without them every pixel takes every light. */
    SKIRL_FEATURE_SHADOWS = 1 << 2,  /* Cascades, and the maps of lamps that ask for one. */
    SKIRL_FEATURE_TERRAIN_SHADOWS = 1 << 3,
    SKIRL_FEATURE_LAMP_SHADOWS = 1 << 4, /* Traced, for all the other lamps. */
    SKIRL_FEATURE_TRACED_OCCLUSION = 1 << 5,
    SKIRL_FEATURE_SCREEN_OCCLUSION = 1 << 6,
    SKIRL_FEATURE_REFLECTIONS = 1 << 7, /* Of what is on the screen. */
    SKIRL_FEATURE_MIRROR = 1 << 8,      /* One level floor's, of the whole scene. */
    SKIRL_FEATURE_BOUNCE = 1 << 9,
    SKIRL_FEATURE_GRASS = 1 << 10,
    SKIRL_FEATURE_BEAMS = 1 << 11,
    SKIRL_FEATURE_BLOOM = 1 << 12,
    SKIRL_FEATURE_REACTIVE = 1 << 13 /* Without its mask, particles smear in a live picture. */
} skirl_stage_feature;

/* What is shown in place of the picture. */
typedef enum skirl_debug_view {
    SKIRL_DEBUG_NONE,
    SKIRL_DEBUG_ALBEDO,
    SKIRL_DEBUG_NORMALS,
    SKIRL_DEBUG_ROUGHNESS,
    SKIRL_DEBUG_METALLIC,
    SKIRL_DEBUG_EMISSIVE,
    SKIRL_DEBUG_DEPTH,
    SKIRL_DEBUG_INSTANCES,
    SKIRL_DEBUG_DEPTH_PYRAMID,
    SKIRL_DEBUG_LIGHTS,
    SKIRL_DEBUG_CASCADES,
    SKIRL_DEBUG_TERRAIN_SHADOWS,
    SKIRL_DEBUG_CLIPMAP,
    SKIRL_DEBUG_OCCLUSION,
    SKIRL_DEBUG_SPECULAR_OCCLUSION,
    SKIRL_DEBUG_LAMP_SHADOWS,
    SKIRL_DEBUG_REFLECTIONS,
    SKIRL_DEBUG_BOUNCE,
    SKIRL_DEBUG_MOTION,
    SKIRL_DEBUG_REACTIVE,
    SKIRL_DEBUG_TERRAIN,
    SKIRL_DEBUG_GRASS
} skirl_debug_view;

/* As the command line spells them. NULL past the last. A feature's number is that of its bit. */
SKIRL_API const char *skirl_stage_feature_name(uint32_t number);
SKIRL_API const char *skirl_debug_view_name(skirl_debug_view view);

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
    uint32_t without;              /* Features that are off. 0 */
    skirl_debug_view debug_view;   /* NONE */
} skirl_stage_desc;
SKIRL_DEFAULTS(skirl_stage)

/* The world must have a device that Skirl may submit to. Errors are the world's. Destroy the stage
 * before its world; after skirl_world_recover, create a new one. */
SKIRL_API skirl_result skirl_stage_create(skirl_world *world, const skirl_stage_desc *desc,
                                          skirl_stage **stage);
SKIRL_API void skirl_stage_destroy(skirl_stage *stage);

SKIRL_API skirl_result skirl_stage_resize(skirl_stage *stage, uint32_t width, uint32_t height);

SKIRL_API skirl_result skirl_stage_set_without(skirl_stage *stage, uint32_t features);
SKIRL_API skirl_result skirl_stage_set_debug_view(skirl_stage *stage, skirl_debug_view view);

/* Takes the objects, lights, environment and camera from a scene, as they are at its current time.
 * Call it before each render. */
SKIRL_API skirl_result skirl_stage_show_scene(skirl_stage *stage, const skirl_scene *scene);

/* Replaces the scenes' cameras from now on, and lets a stage render with no scene. NULL gives them
 * back, from the next scene shown. */
SKIRL_API skirl_result skirl_stage_set_camera(skirl_stage *stage, const skirl_camera *camera);

/* Makes the next live picture show nothing of those before. The stage does so itself at a scene's
 * cuts, a long jump of the camera or of time, a rewind, a restore, a new size and a new scene. */
SKIRL_API skirl_result skirl_stage_cut(skirl_stage *stage);

/* False while rendering the same moment again would improve a live picture, and so after any
 * change to what is shown. */
SKIRL_API bool skirl_stage_is_settled(const skirl_stage *stage);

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

/* Of the camera's view in the last picture. */
typedef struct skirl_stage_stats {
    size_t size; /* Set this to sizeof before the call. */
    uint32_t instances;
    uint32_t drawn_instances;   /* Those that culling left. */
    uint32_t drawn_triangles;   /* Of those. */
    uint32_t dropped_triangles; /* The most that any view or shadow atlas had no room for. */
    uint32_t terrain_triangles;
    uint32_t grass_blades;
    uint32_t dropped_blades;    /* For which the tier had no room. */
    uint32_t dropped_occluders; /* Props that the clipmap had to leave out. */
    uint32_t lights;
    uint32_t dropped_lights; /* Summed over the clusters that had too many. */
    uint64_t bytes;          /* Of its targets and work space on the device. */
} skirl_stage_stats;

/* It waits. */
SKIRL_API skirl_result skirl_stage_get_stats(skirl_stage *stage, skirl_stage_stats *stats);

#endif
