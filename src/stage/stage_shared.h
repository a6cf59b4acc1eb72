/* What the stage's shaders are told. Positions are in world axes, relative to the camera. */
#ifndef SKL_STAGE_STAGE_SHARED_H
#define SKL_STAGE_STAGE_SHARED_H

#include "base/vector.h"

#define SKL_STAGE_GROUP 8U /* Every full-screen pass has workgroups this wide and high. */
#define SKL_STAGE_MAX_LIGHTS 256U
#define SKL_STAGE_LIGHT_WORDS 8U /* One bit for each light. */
#define SKL_STAGE_TILE 16U       /* Pixels a side that share a list of lights. */
#define SKL_STAGE_MAX_SHADOWS 4U

#define SKL_STAGE_BRIGHTEST_STAIN 2.0F /* A clear body gathers light by up to this. */

/* Faces on screen are told apart by a number up to this. 0 is sky. */
#define SKL_STAGE_FACES 255U

#define SKL_STAGE_PLAIN 0U
#define SKL_STAGE_TILES 1U
#define SKL_STAGE_WINDOWS 2U
#define SKL_STAGE_MOTTLED 3U
#define SKL_STAGE_STRIPES 4U
#define SKL_STAGE_BRICKS 5U
#define SKL_STAGE_PLANKS 6U
#define SKL_STAGE_CRATE 7U

typedef struct skl_stage_instance {
    skirl_vec3 position;
    float cap_offset;
    skirl_quat rotation;
    skirl_vec3 scale;
    float bevel; /* The radius to which a box's edges seem rounded. */
    skirl_color color;
    skirl_vec3 glow;
    float roughness;
    skirl_vec3 pattern_color;
    float pattern_size;
    float metallic;
    float wetness;
    uint32_t seed; /* So that equal objects differ. */
    float core;    /* How much hotter a round glow looks at its middle than at its rim, to 1. */
} skl_stage_instance;

/* What a scene's object adds to the look of its body. */
typedef struct skl_stage_dressing {
    skirl_vec3 pattern_color;
    float pattern_size;
    uint32_t pattern;
    uint32_t is_shadowless;
    uint32_t padding_0;
    uint32_t padding_1;
} skl_stage_dressing;

/* One camera, for one sample. Depth is `near` over the distance along the camera's axis. */
typedef struct skl_stage_view {
    skl_mat4 to_clip;
    skirl_vec3 eye;
    float near;
    skirl_vec3 first_ray; /* Through the centre of the first pixel; 1 long along the axis. */
    float time;           /* Seconds; it wraps. */
    skirl_vec3 ray_step_x;
    float floor_height; /* Of the mirror. */
    skirl_vec3 ray_step_y;
    float sample_share; /* Where this sample falls among the frame's, from 0 to 1. */
    skl_vec2 size;
    float card; /* The grey that stands in for a transparent backdrop. */
    float padding;
} skl_stage_view;

/* A glowing segment. A lamp's ends are equal, and the sun is a lamp far away. */
typedef struct skl_stage_light {
    skirl_vec3 start;
    float radius;
    skirl_vec3 end;
    float range;
    skirl_vec3 intensity; /* Irradiance at 1 m. */
    float is_neon;
    skirl_vec3 cone_axis; /* The cone lets through (direction . cone_axis + cone_offset)^2. */
    float cone_offset;
} skl_stage_light;

typedef struct skl_stage_shadow {
    skl_mat4 to_clip;
    skl_vec2 corner;  /* Of its square of the atlas, in texels. */
    float size;       /* Texels. */
    float texel_span; /* A texel's width in metres, over clip w. */
} skl_stage_shadow;

/* Lights that cast shadows come first, then the other lamps, then neon. */
typedef struct skl_stage_lights {
    uint32_t shadow_count;
    uint32_t lamp_count;
    uint32_t count;
    uint32_t padding;
    skl_stage_shadow shadows[SKL_STAGE_MAX_SHADOWS];
    skl_stage_light list[SKL_STAGE_MAX_LIGHTS];
} skl_stage_lights;

typedef struct skl_stage_sky {
    skirl_vec3 zenith;
    float clouds;
    skirl_vec3 horizon;
    float stars;
    skirl_vec3 ground; /* Below the horizon. */
    float padding;
    skirl_vec3 ambient; /* The radiance that a white surface facing up takes from the sky. */
    float beams;
    skirl_vec3 haze;
    float haze_density; /* Per metre. */
    skirl_vec3 bounce;  /* The radiance that sunlight adds to the ground, as things above see it. */
    float padding_1;
} skl_stage_sky;

typedef struct skl_stage_film {
    float exposure;
    float bloom;
    float vignette;
    float padding;
} skl_stage_film;

#endif
