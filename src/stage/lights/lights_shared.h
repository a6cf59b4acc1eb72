/* What shaders are told of the few lights that reach everywhere or have shadow maps. */
#ifndef SKL_STAGE_LIGHTS_LIGHTS_SHARED_H
#define SKL_STAGE_LIGHTS_LIGHTS_SHARED_H

#include "draw/light_shared.h"
#include "stage/shadows/shadows_shared.h"

#define SKL_STAGE_MAX_LIGHTS 16U

/* Those with shadow maps come first, then the other suns. */
typedef struct skl_stage_lights {
    uint32_t shadow_count;
    uint32_t count;
    skl_vec2 padding;
    skl_light list[SKL_STAGE_MAX_LIGHTS];
    skl_vec4 map_aims[SKL_STAGE_MAX_SHADOWS]; /* The way that each lamp's map looks. */
} skl_stage_lights;

#endif
