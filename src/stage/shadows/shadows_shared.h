/* What shaders are told of the shadow maps. */
#ifndef SKL_STAGE_SHADOWS_SHADOWS_SHARED_H
#define SKL_STAGE_SHADOWS_SHADOWS_SHARED_H

#include "base/vector.h"

#define SKL_STAGE_MAX_SHADOWS 4U

typedef struct skl_stage_shadow {
    skl_mat4 to_clip;
    skl_vec2 corner;  /* Of its square of the atlas, in texels. */
    float size;       /* Texels. */
    float texel_span; /* A texel's width in metres, over clip w. */
} skl_stage_shadow;

typedef struct skl_stage_shadows {
    skl_stage_shadow maps[SKL_STAGE_MAX_SHADOWS];
} skl_stage_shadows;

#endif
