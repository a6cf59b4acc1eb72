/* What the stage's shaders are told. Positions are in world axes, relative to the camera. */
#ifndef SKL_STAGE_STAGE_SHARED_H
#define SKL_STAGE_STAGE_SHARED_H

#include "base/vector.h"

#define SKL_STAGE_GROUP 8U /* Every full-screen pass has workgroups this wide and high. */

/* The words of the frame's counters. */
#define SKL_COUNTER_INSTANCES 0U
#define SKL_COUNTER_TRIANGLES 1U
#define SKL_COUNTER_BLADES 2U
#define SKL_COUNTER_DROPPED_BLADES 3U
#define SKL_COUNTER_DROPPED_LIGHTS 4U
#define SKL_COUNTER_DROPPED_TRIANGLES 5U
#define SKL_COUNTERS 8U

/* What covers a pixel of the visibility buffer, in its top two bits. The rest is the owner's. */
#define SKL_SEEN_SHIFT 30U
#define SKL_SEEN_NOTHING 0U
#define SKL_SEEN_PROP 1U
#define SKL_SEEN_TERRAIN 2U
#define SKL_SEEN_GRASS 3U

#define SKL_STAGE_BRIGHTEST_STAIN 2.0F /* A clear body gathers light by up to this. */

/* Faces on screen are told apart by a number up to this. 0 is sky. */
#define SKL_STAGE_FACES 255U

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
    float card;    /* The grey that stands in for a transparent backdrop. */
    float elapsed; /* Seconds since the picture before, or 0 if that is not to be blended in. */
} skl_stage_view;

typedef struct skl_stage_sky {
    skirl_vec3 zenith;
    float clouds;
    skirl_vec3 horizon;
    float stars;
    skirl_vec3 ground;  /* Below the horizon. */
    float from_below;   /* Of the ambient light. */
    skirl_vec3 ambient; /* The radiance that a white surface facing up takes from the sky. */
    float beams;
    skirl_vec3 haze;
    float haze_density; /* Per metre. */
    skirl_vec3 bounce;  /* The radiance that sunlight adds to the ground, as things above see it. */
    float padding_1;
    skirl_vec3 city_glow;
    float padding_2;
    skirl_vec3 moon;   /* Its radiance. */
    float moon_radius; /* Radians. */
    skirl_vec3 to_moon;
    float padding_3;
} skl_stage_sky;

typedef struct skl_stage_film {
    float exposure;
    float bloom;
    float vignette;
    float padding;
} skl_stage_film;

#endif
