/* What the passes that work from the screen are told. */
#ifndef SKL_STAGE_SCREEN_SCREEN_SHARED_H
#define SKL_STAGE_SCREEN_SCREEN_SHARED_H

#include "base/vector.h"

/* No surface that is rougher shows an image, at any slant. */
#define SKL_SCREEN_ROUGHEST 0.65F

/* The sketch's pyramids shrink by four a level, so they fill only every other mip. */
#define SKL_SCREEN_TOP_MIP 6U

typedef struct skl_screen_plan {
    uint32_t shrink; /* Pixels along a side of the sketch's texel. */
    uint32_t march_steps;
    uint32_t bounce_slices;
    uint32_t bounce_steps; /* To each side. */
} skl_screen_plan;

/* One pass of the reflections' blur. */
typedef struct skl_screen_stroke {
    float is_across; /* The streaks, or else along them. */
    float stride;    /* Between taps, in those of the finest pass. */
    float reach;     /* The deviation that all passes in that direction can make, likewise. */
    float padding;
} skl_screen_stroke;

#endif
