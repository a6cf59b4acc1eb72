/* What shaders are told of lights, and of the clusters that list them. */
#ifndef SKL_DRAW_LIGHT_SHARED_H
#define SKL_DRAW_LIGHT_SHARED_H

#include "base/vector.h"

#define SKL_LIGHT_THREADS 64U
#define SKL_LIGHT_QUADS 4U         /* A quad is four words, and a light is so many. */
#define SKL_LIGHTS_PER_QUAD 128U   /* Of a slab, which has a bit for each. */
#define SKL_SLICE_METRES 2.0F      /* Slices are even in the logarithm of the depth plus this... */
#define SKL_SLICE_OCTAVES 9.0F     /* ...up to a kilometre. The last has no end. */
#define SKL_FAINTEST_LIGHT 0.01F   /* A light with no range ends at this irradiance. */
#define SKL_LIGHT_FLICKER_HERTZ 9U /* It takes a new strength so often. */

#define SKL_LIGHT_IS_NEON 1U   /* It stands for a glowing object, which can be seen itself. */
#define SKL_LIGHT_IS_MAPPED 2U /* The stage's surfaces take it through a shadow map instead. */
#define SKL_LIGHT_MAP_BIT 2U   /* Two bits from here say which. */
#define SKL_LIGHT_BEAM_BIT 16U /* From here up, flags are its glow in the air... */
#define SKL_WHOLE_BEAM 256.0F  /* ...in these parts. */

/* A glowing segment. A lamp's ends are equal, and a sun is a lamp far away. */
typedef struct skl_light {
    skirl_vec3 start;
    float radius;
    skirl_vec3 end;
    float range;          /* 0 if it is dark. */
    skirl_vec3 intensity; /* Irradiance at 1 m. */
    uint32_t flags;
    skirl_vec3 cone_axis; /* The cone lets through (direction . cone_axis + cone_offset)^2. */
    float cone_offset;
} skl_light;

/* A light as it is kept between frames. */
typedef struct skl_light_source {
    skl_light light;
    float flicker;
    uint32_t seed;
    skl_vec2 padding;
} skl_light_source;

/* What takes a store's sources to one view at one moment. */
typedef struct skl_light_placing {
    skirl_vec3 offset;
    float scale; /* Of intensities. */
    uint32_t count;
    uint32_t beat; /* Of flickering... */
    float phase;   /* ...and the way to the next. */
    float padding;
} skl_light_placing;

/* A view's lights are the world's, its renderer's, one for each emitter, and single particles'.
 * Its lists hold those, and then for each cluster a count and so many indices. Positions are
 * relative to the eye. */
typedef struct skl_light_grid {
    skl_mat4 to_screen;
    skl_light_placing hosts;
    skl_light_placing renderers;
    uint32_t across;
    uint32_t down;
    uint32_t slices;
    float tile_pixels;
    uint32_t count;
    uint32_t emitters;
    uint32_t capacity; /* Of a cluster. With 0 there are none, and every place takes every light. */
    uint32_t slab_quads;
    uint32_t first_quad; /* Of the lights that this round of listing takes... */
    uint32_t end_quad;   /* ...and past their last. */
    skl_vec2 padding;
} skl_light_grid;

/* The words of a view's counts of dropped lights. */
#define SKL_DROPPED_EVER 0U
#define SKL_DROPPED_NOW 1U
#define SKL_DROPPED_WORDS 2U

/* A pool whose particles cast light. */
typedef struct skl_glow {
    skirl_vec3 candela; /* Of each. */
    float range;
    float radius;
    float flicker;
    float decay;
    uint32_t pool;
    uint32_t first_light;
    uint32_t lights; /* For its newest particles. With 0, each emitter's are summed. */
    skl_vec2 padding;
} skl_glow;

#define SKL_GLOW_SUM_WORDS 16U /* For each emitter: see glow_sums.wgsl. */

#endif
