/* What the passes of a live picture are told. */
#ifndef SKL_STAGE_TEMPORAL_TEMPORAL_SHARED_H
#define SKL_STAGE_TEMPORAL_TEMPORAL_SHARED_H

#include "base/vector.h"

typedef struct skl_stage_reprojection {
    skl_mat4 to_clip_before; /* With no jitter, for positions relative to the present camera. */
    skl_vec2 jitter;
    skl_vec2 padding;
} skl_stage_reprojection;

typedef struct skl_stage_sieve {
    uint32_t reach; /* Pixels. What is narrower than this is fine; with 0, nothing is. */
    uint32_t has_before;
    skl_vec2 padding;
} skl_stage_sieve;

typedef struct skl_stage_blend {
    skl_vec2 jitter;
    float near;
    /* The most earlier samples that count, at a pixel that rests or moves. 0 after a cut. */
    float resting_samples;
    float moving_samples;
    float padding_0;
    skl_vec2 padding_1;
} skl_stage_blend;

#endif
