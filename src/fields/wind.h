/* Wind zones, and the air that they make. wind_lanes.h and wind.wgsl sample it too. */
#ifndef SKL_FIELDS_WIND_H
#define SKL_FIELDS_WIND_H

#include "base/handles.h"
#include "fields/wind_shared.h"
#include "skirl/fields.h"

/* A zone as it is set, in Skirl's own axes. Its position is from the world's first origin. */
typedef struct skl_wind {
    skl_point position;
    skirl_wind_desc desc;
} skl_wind;

/* The air that a table of skl_wind makes at a time, round the present origin. */
void skl_air_from_winds(const skl_handles *winds, double time, skl_point origin, skl_air *air);

/* The zones' sum at a place, before its eddies. */
typedef struct skl_breeze {
    skirl_vec3 velocity;
    float eddy_speed;
} skl_breeze;

skl_breeze skl_breeze_at(const skl_air *air, skirl_vec3 place);
skirl_vec3 skl_wind_at(const skl_air *air, skirl_vec3 place);

#endif
