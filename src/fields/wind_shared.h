/* The air during one tick. */
#ifndef SKL_FIELDS_WIND_SHARED_H
#define SKL_FIELDS_WIND_SHARED_H

#include "base/vector.h"

#define SKL_WIND_ZONES 32U
#define SKL_WIND_EDGE 0.3F       /* A zone fades out over this share of its radius. */
#define SKL_EDDY_FREQUENCY 0.25F /* 1/m */

typedef struct skl_wind_zone {
    skirl_vec3 centre;
    float radius;
    skirl_vec3 velocity; /* With its gust. */
    float eddy_speed;
} skl_wind_zone;

typedef struct skl_air {
    skl_wind_zone zones[SKL_WIND_ZONES];
    skirl_vec3 eddy_phase;
    uint32_t zone_count;
} skl_air;

#endif
