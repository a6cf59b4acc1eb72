/* How particles lie in memory, on both back ends.
 *
 * A pool is a run of blocks, oldest particle first. A block holds SKL_BLOCK_SIZE particles as
 * SKL_PLANES planes of 32-bit words, so that lanes and shader threads both read neighbouring words.
 * A pool whose particles have looks of their own has one more word for each, after its blocks. */
#ifndef SKL_EFFECTS_PARTICLE_SHARED_H
#define SKL_EFFECTS_PARTICLE_SHARED_H

#include "base/vector.h"

#define SKL_BLOCK_SIZE 256U
#define SKL_PLANES 9U
#define SKL_BLOCK_WORDS 2304U

#define SKL_PLANE_POSITION 0U /* Three floats, from its emitter's anchor. */
#define SKL_PLANE_VELOCITY 3U /* Three floats. */
#define SKL_PLANE_ID 6U       /* Counts up along its emitter's trail; seeds its random numbers. */
#define SKL_PLANE_CLOCK 7U    /* Whole life << 16 | life left, in its system's clock units. */
#define SKL_PLANE_TAG 8U      /* Its emitter's slot, and these flags: */

#define SKL_TAG_EMITTER 0xFFFFFFU
#define SKL_TAG_CHILD 0x1000000U   /* A sub-emitter or the spawn queue made it. */
#define SKL_TAG_NEWBORN 0x2000000U /* These three tell of the last tick. */
#define SKL_TAG_HIT 0x4000000U     /* It struck a surface. */
#define SKL_TAG_TOUCHED 0x8000000U /* It struck or rested on a surface. */
#define SKL_TAG_NEWS 0xE000000U    /* All three. */

/* The word of a particle's own look: a half-float size << 16 | a 5-6-5 tint. 0 is none of either.
 */
#define SKL_NO_LOOKS 0xFFFFFFFFU

/* The channels of skl_random(id, channel). */
#define SKL_RANDOM_SIZE 0U
#define SKL_RANDOM_ROTATION 1U
#define SKL_RANDOM_SPIN 2U
#define SKL_RANDOM_LIFE 3U
#define SKL_RANDOM_SPEED 4U
#define SKL_RANDOM_DIRECTION 5U /* And the next. */
#define SKL_RANDOM_PLACE 7U     /* And the next three. */
#define SKL_RANDOM_LOOK 16U     /* From here up they are for drawing. */

#define SKL_APPEARANCE_KEYS 8U

/* What gives a system's particles their size and colour. */
typedef struct skl_appearance {
    skirl_color start_color;
    skirl_color colors[SKL_APPEARANCE_KEYS];
    float color_times[SKL_APPEARANCE_KEYS];
    float size_times[SKL_APPEARANCE_KEYS];
    float sizes[SKL_APPEARANCE_KEYS];
    skl_vec2 start_size; /* The least and the most. */
    skl_vec2 start_rotation;
    skl_vec2 angular_velocity;
    skl_vec2 layer_height; /* The bottom and top of an ambient layer. */
    float layer_radius;    /* 0 if it is not one. */
    float growth;
    float max_size;
    float unit_seconds; /* The length of a clock unit. */
    uint32_t color_count;
    uint32_t size_count;
    uint32_t smooth_size;
    uint32_t padding;
} skl_appearance;

#endif
