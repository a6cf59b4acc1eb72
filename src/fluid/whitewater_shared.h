/* Which drops throw whitewater in one tick, and how. Lengths are in spacings and times in beats, a
 * beat being the root of spacing over gravity, so a glass and a bay behave alike. */
#ifndef SKL_FLUID_WHITEWATER_SHARED_H
#define SKL_FLUID_WHITEWATER_SHARED_H

#include "base/vector.h"

#define SKL_SPRAY 0U
#define SKL_FOAM 1U
#define SKL_BUBBLES 2U
#define SKL_WHITEWATER_KINDS 3U

/* A drop throws nothing below the first foam mark, and most from the second on. */
#define SKL_FOAM_ONSET 0.05F
#define SKL_FOAM_FULL 0.7F

/* With less cover than the first it is in the air, and throws spray and foam. With more than the
 * second it is under water, and throws bubbles. Between them it throws foam. */
#define SKL_SPRAY_COVER 0.55F
#define SKL_BUBBLE_COVER 0.8F

#define SKL_SPRAY_SCATTER 0.14F /* Of the drop's speed. */
#define SKL_SPRAY_FALL 2.0F     /* Spacings below its birth, where it has met the water again. */
#define SKL_FOAM_BEATS 2.0F
#define SKL_FOAM_LIFT 1.1F  /* Spacings from the drop's centre up to the surface. */
#define SKL_FOAM_CLIMB 2.5F /* Spacings that it may rise or sink. */
#define SKL_BUBBLE_BEATS 5.0F
#define SKL_BUBBLE_CLIMB 1.5F /* Spacings of water that are sure to be over it. */
#define SKL_BUBBLE_CARRY 0.5F /* Of the drop's velocity, which the eddies round it soon lose. */

/* The channels of skl_random(id, channel), past those that an effect's particle uses. */
#define SKL_RANDOM_THROW_PLACE 64U    /* And the next two. */
#define SKL_RANDOM_THROW_VELOCITY 67U /* Likewise. */
#define SKL_RANDOM_THROW_LIFE 70U

typedef struct skl_breaking {
    skirl_vec3 wall_min; /* Far away, if there are no walls. */
    float spacing;
    skirl_vec3 wall_max;
    float beat; /* Seconds. */
    skirl_vec3 up;
    float gravity;
    skirl_vec3 chances; /* For each kind, that a draw of a drop in full turmoil throws it. */
    uint32_t draw_bits; /* Each drop has 2 to this power of draws. */
    float least_speed;  /* Of a drop that throws anything. At twice that it throws most. */
    uint32_t seed;      /* Of this fluid and this tick. */
    uint32_t draw_count;
    uint32_t chunks;    /* Of draws, for a workgroup each. */
    uint32_t first_run; /* Each kind has a run of the spawn queue, and they follow each other. */
    uint32_t first_spawn;
    uint32_t room;
    float tick_seconds;
} skl_breaking;

#endif
