/* A grab is a hand, which the host moves, and a grasp, which passes work out. */
#ifndef SKL_BODIES_GRAB_SHARED_H
#define SKL_BODIES_GRAB_SHARED_H

#include "base/vector.h"

/* In one tick, and in the solver's frame. */
typedef struct skl_hand {
    skirl_vec3 position; /* As the tick begins. */
    float reach;
    skirl_vec3 velocity;
    float radius;
    float top_speed;
    float strength; /* m/s² */
    uint32_t body;  /* The slot of the only one that it may take, or SKL_ANY_BODY. */
    uint32_t padding;
} skl_hand;

/* Each finger holds the nearest of the particles whose index leaves its number as a remainder. So
 * no two want the same one, and with a prime count a grid's rows seldom share fingers. */
#define SKL_FINGERS 127U
#define SKL_GRAB_THREADS 128U
#define SKL_NO_PARTICLE 0xFFFFFFFFU

typedef struct skl_finger {
    skirl_vec3 offset; /* From the hand. */
    uint32_t particle;
} skl_finger;

typedef struct skl_grasp {
    uint32_t kind; /* Of its body, or SKL_NO_BODY if it is empty. */
    uint32_t body;
    uint32_t seed; /* Of that body, since a later one may take its slot. */
    uint32_t piece;
    skirl_vec3 point; /* On that piece, in its frame. The first finger has its offset. */
    float share;      /* Of the mass that it pulls, for each finger. */
    skl_finger fingers[SKL_FINGERS];
} skl_grasp;

#define SKL_GRAB_SECONDS 0.03F  /* In which it makes up most of a small lag. */
#define SKL_GRAB_STEADYING 6.0F /* The rate at which a piece loses its spin, 1/s. */

#endif
