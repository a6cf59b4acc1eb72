/* The twin of skl_wind_at across lanes. */
#ifndef SKL_FIELDS_WIND_LANES_H
#define SKL_FIELDS_WIND_LANES_H

#include "base/noise_lanes.h"
#include "fields/wind_shared.h"

SKL_WIDE wide3 wide_wind_at(const skl_air *air, wide3 place) {
    wide3 velocity = wide3_of((skirl_vec3){0, 0, 0});
    wide eddy_speed = wide_of(0);
    for (uint32_t i = 0; i < air->zone_count; i++) {
        const skl_wind_zone *zone = &air->zones[i];
        wide3 offset = wide3_sub(place, wide3_of(zone->centre));
        wide depth = wide_sub(wide_of(zone->radius), wide_sqrt(wide3_dot(offset, offset)));
        wide share = wide_clamp(wide_div(depth, wide_of(zone->radius * SKL_WIND_EDGE)), 0, 1);
        velocity = wide3_add_scaled(velocity, wide3_of(zone->velocity), share);
        eddy_speed = wide_add(eddy_speed, wide_mul(wide_of(zone->eddy_speed), share));
    }
    wide3 cell = wide3_add_scaled(wide3_of(air->eddy_phase), place, wide_of(SKL_EDDY_FREQUENCY));
    return wide3_add_scaled(velocity, wide_curl_noise(cell, 1), eddy_speed);
}

#endif
