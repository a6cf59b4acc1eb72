/* The twin of gas.c. */
#ifndef SKL_FLUID_GAS_LANES_H
#define SKL_FLUID_GAS_LANES_H

#include "fields/wind_lanes.h"
#include "fluid/tick_lanes.h"

SKL_WIDE void wide_mix_with_air(const skl_fluid_tick *tick, wide3 place, wide cover,
                                wide_field *field) {
    wide3 velocity = field->velocity;
    wide3 air = wide3_zero();
    if (tick->air.zone_count > 0) {
        wide3 wind = wide_wind_at(
            &tick->air, wide3_add_scaled(wide3_of(tick->corner), place, wide_of(tick->cell_size)));
        air = wide3_scale(wind, wide_of(1 / tick->top_speed));
    }
    wide speed = wide3_length(wide3_sub(air, velocity));
    wide thinness = wide_clamp(wide_rest(cover), 0, 1);
    wide mixing = wide_min(wide_times(tick->travel, wide_times(SKL_GAS_DRAG, speed)),
                           wide_of(SKL_GAS_MOST_MIXING));
    velocity = wide3_mix(velocity, air, wide_mul(mixing, thinness));
    if (tick->turbulence > 0) {
        wide3 eddy = wide_curl_noise(
            wide3_add_scaled(wide3_of(tick->eddy_phase), place, wide_of(1 / SKL_GAS_EDDY_CELLS)),
            1);
        velocity =
            wide3_add_scaled(velocity, eddy, wide_times(tick->turbulence, wide_mul(mixing, speed)));
    }
    field->velocity = velocity;

    wide3 *slopes = field->slopes;
    wide3 curl = {wide_sub(slopes[1].z, slopes[2].y), wide_sub(slopes[2].x, slopes[0].z),
                  wide_sub(slopes[0].y, slopes[1].x)};
    wide3 gain = wide3_scale(curl, wide_times(tick->swirl, wide_rest(wide_times(2, thinness))));
    slopes[0] = (wide3){slopes[0].x, wide_add(slopes[0].y, gain.z), wide_sub(slopes[0].z, gain.y)};
    slopes[1] = (wide3){wide_sub(slopes[1].x, gain.z), slopes[1].y, wide_add(slopes[1].z, gain.x)};
    slopes[2] = (wide3){wide_add(slopes[2].x, gain.y), wide_sub(slopes[2].y, gain.x), slopes[2].z};
}

#endif
