/* What shaders are told of the lights. */
#ifndef SKL_STAGE_LIGHTS_LIGHTS_SHARED_H
#define SKL_STAGE_LIGHTS_LIGHTS_SHARED_H

#include "base/vector.h"

#define SKL_STAGE_MAX_LIGHTS 256U
#define SKL_STAGE_LIGHT_WORDS 8U /* One bit for each light. */
#define SKL_STAGE_TILE 16U       /* Pixels a side that share a list of lights. */

/* A glowing segment. A lamp's ends are equal, and the sun is a lamp far away. */
typedef struct skl_stage_light {
    skirl_vec3 start;
    float radius;
    skirl_vec3 end;
    float range;
    skirl_vec3 intensity; /* Irradiance at 1 m. */
    float is_neon;
    skirl_vec3 cone_axis; /* The cone lets through (direction . cone_axis + cone_offset)^2. */
    float cone_offset;
} skl_stage_light;

/* Lights with shadow maps come first, then the other lamps, then neon. */
typedef struct skl_stage_lights {
    uint32_t shadow_count;
    uint32_t lamp_count;
    uint32_t count;
    uint32_t padding;
    skl_stage_light list[SKL_STAGE_MAX_LIGHTS];
} skl_stage_lights;

#endif
