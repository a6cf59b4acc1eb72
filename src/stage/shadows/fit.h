/* Where a light's shadow maps look. */
#ifndef SKL_STAGE_SHADOWS_FIT_H
#define SKL_STAGE_SHADOWS_FIT_H

#include "stage/eye.h"
#include "stage/set.h"

/* Each cascade serves the camera's view up to a distance. The first such is a power of `rung`. */
typedef struct skl_ladder {
    uint32_t count;
    float rung;
    float least_first; /* The first distance, as a share of that to what the camera looks at. */
    float ratio;       /* From one distance to the next. */
    float stride;      /* A cascade moves by this share of its width at a time. 0 is a texel. */
} skl_ladder;

typedef struct skl_shadow_fit {
    skl_eye eye;
    skirl_vec3 centre; /* Of the ball that it serves, from the camera. */
    float radius;
} skl_shadow_fit;

skl_shadow_fit skl_fit_cascade(const skl_eye *camera, float focus_metres, skirl_vec3 direction,
                               const skl_ladder *ladder, uint32_t index, uint32_t texels);

/* A lamp that shines every way casts shadows toward the focus. */
skirl_vec3 skl_lamp_map_aim(const skl_lamp *lamp, skirl_vec3 focus);
skl_shadow_fit skl_fit_lamp(const skl_lamp *lamp, skirl_vec3 focus, uint32_t texels);

#endif
