/* What shaders are told of the shadow maps. */
#ifndef SKL_STAGE_SHADOWS_SHADOWS_SHARED_H
#define SKL_STAGE_SHADOWS_SHADOWS_SHARED_H

#include "base/vector.h"

#define SKL_STAGE_MAX_SHADOWS 4U /* Lights with maps. */
#define SKL_MAX_CASCADES 4U
#define SKL_MOVING_CASCADES 2U
#define SKL_CASCADE_BLEND_SHARE 0.12F /* Of its radius, over which it gives way to the next. */
#define SKL_LAMP_MAP_ANGLE 1.1F       /* Radians to either side, at the most. */

/* A light has two chains of maps, from fine to coarse. A sun's first has what stands still, and its
 * second what moves. A lamp's second is one map of everything. */
#define SKL_STILL_CHAIN 0U
#define SKL_MOVING_CHAIN 1U
#define SKL_CHAINS 2U
#define SKL_MAX_SHADOW_MAPS 24U

typedef struct skl_shadow_map {
    skl_mat4 to_clip;
    skirl_vec3 centre; /* It serves the points in this ball. */
    float radius;
    skl_vec2 corner;   /* Of its square of the atlas, in texels. */
    float size;        /* Texels. */
    float texel_span;  /* A texel's width in metres, over clip w. */
    float least_depth; /* Its depths are squeezed into this band. */
    float depth_span;
    float padding_0;
    float padding_1;
} skl_shadow_map;

typedef struct skl_shadow_table {
    skl_uvec4 chains[SKL_STAGE_MAX_SHADOWS]; /* For each chain, its first map and the one past its
                                                last. */
    float wander; /* Texels by which a pixel's samples differ, which softens edges. */
    float padding_0;
    float padding_1;
    float padding_2;
    skl_shadow_map maps[SKL_MAX_SHADOW_MAPS];
} skl_shadow_table;

#endif
