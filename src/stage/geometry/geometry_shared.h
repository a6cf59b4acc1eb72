/* What shaders are told of the props. */
#ifndef SKL_STAGE_GEOMETRY_GEOMETRY_SHARED_H
#define SKL_STAGE_GEOMETRY_GEOMETRY_SHARED_H

#include "base/vector.h"

typedef struct skl_stage_instance {
    skirl_vec3 position;
    float cap_offset;
    skirl_quat rotation;
    skirl_vec3 scale;
    float bevel; /* The radius to which a box's edges seem rounded. */
    skirl_color color;
    skirl_vec3 glow;
    float roughness;
    skirl_vec3 pattern_color;
    float pattern_size;
    float metallic;
    float wetness;
    uint32_t seed; /* So that equal objects differ. */
    float core;    /* How much hotter a round glow looks at its middle than at its rim, to 1. */
} skl_stage_instance;

#endif
