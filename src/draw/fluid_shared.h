/* What the shaders that draw a fluid share with C. docs/fluid-drawing.md walks through them. */
#ifndef SKL_DRAW_FLUID_SHARED_H
#define SKL_DRAW_FLUID_SHARED_H

#include "base/vector.h"

#define SKL_BRICK_VOXELS 4U /* A side. Work and rays pass over the bricks that are dry. */
#define SKL_BOUNDS_WORDS 8U /* Before the bricks' states. */
#define SKL_FLUID_GROUP_WIDTH 16U
#define SKL_FLUID_GROUP_HEIGHT 8U
#define SKL_EDGE_THREADS 64U
#define SKL_EDGE_SAMPLES 4U
#define SKL_THIN_WALL_VOXELS 1.5F /* A liquid could show through a thinner collider. */

/* What a fluid is drawn as. */
#define SKL_AS_LIQUID 0U
#define SKL_AS_SMOKE 1U
#define SKL_AS_PARTICLES 2U

#define SKL_FLUID_IS_FIRST 1U /* Of the view's fluids: there is nothing to blend it with. */
#define SKL_FLUID_VEILS 2U    /* Sprites or other fluids need to know what it hides. */
#define SKL_FLUID_SHOWS_PRESSURE 4U

/* One fluid in one view. Its volume is a grid of voxels that exactly fills its boundary. */
typedef struct skl_fluid_params {
    skirl_vec3 corner; /* The volume's, from the eye. */
    float spacing;
    skirl_vec3 voxel;       /* Metres. */
    float share;            /* Of a voxel, what one drop fills. */
    skirl_vec3 drop_corner; /* The volume's corner among the drops' positions. */
    float rewind_seconds;
    skl_uvec4 voxels; /* Along each axis; and the drops. */
    skl_uvec4 bricks; /* Along each axis; and in all. */

    skirl_vec3 extinction; /* Per metre. */
    float brisk_speed;     /* At this it is wholly agitated. */
    skirl_vec3 scatter;
    float ripple_slope;
    skirl_vec3 glow;
    float levelness;
    skl_vec4 drift; /* How far two layers of noise have moved, in periods. */

    skl_uvec4 pixels; /* The first to shade, and the one past the last. */
    skl_uvec4 texels; /* Likewise, of its traces. */
    float scale;      /* Texels to a pixel. */
    float nearest;    /* The depths between which it lies. */
    float farthest;
    uint32_t flags;
    skl_vec2 law;    /* The fields of a skl_pressure_law. */
    float top_value; /* The speed or pressure at the end of the palette. */
    float foaminess; /* Scales the foam that its drops carry. */
} skl_fluid_params;

/* One run of the filter. */
typedef struct skl_filter_step {
    skirl_vec3 axis;
    float calm_stride; /* Voxels between its taps. */
} skl_filter_step;

/* Where the volume is among the colliders. */
typedef struct skl_wall_step {
    skirl_vec3 corner;
    float share;             /* Of their last tick, at which they are drawn. */
    skirl_vec3 corner_error; /* What rounding the corner to floats lost. */
    float padding;
} skl_wall_step;

#endif
