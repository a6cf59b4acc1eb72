/* The air round a gas has no particles. It drags on the gas where that is thin, so the core of a
 * puff outruns its skin and rolls it up. Within the gas, spin is topped up by what the transfers
 * take from it. */
#include "fluid/tick.h"

#include "base/noise.h"
#include "fields/wind.h"

static skl_vec4 with_velocity(skl_vec4 channels, skirl_vec3 velocity) {
    return (skl_vec4){velocity.x, velocity.y, velocity.z, channels.w};
}

void skl_mix_with_air(const skl_fluid_tick *tick, skirl_vec3 place, float cover,
                      skl_local_field *field) {
    skirl_vec3 velocity = skl_row_vector(field->value);
    skirl_vec3 air = {0, 0, 0};
    if (tick->air.zone_count > 0) {
        skirl_vec3 wind =
            skl_wind_at(&tick->air, skl_add_scaled(tick->corner, place, tick->cell_size));
        air = skl_scale(wind, 1 / tick->top_speed);
    }
    float speed = skl_length(skl_sub(air, velocity));
    float thinness = skl_clamp(1 - cover, 0, 1);
    float mixing = skl_min(SKL_GAS_DRAG * speed * tick->travel, SKL_GAS_MOST_MIXING);
    velocity = skl_mix3(velocity, air, mixing * thinness);
    if (tick->turbulence > 0) {
        skirl_vec3 eddy =
            skl_curl_noise(skl_add_scaled(tick->eddy_phase, place, 1 / SKL_GAS_EDDY_CELLS), 1);
        velocity = skl_add_scaled(velocity, eddy, mixing * speed * tick->turbulence);
    }
    field->value = with_velocity(field->value, velocity);

    const skl_vec4 *slopes = field->slopes;
    skirl_vec3 curl = {slopes[1].z - slopes[2].y, slopes[2].x - slopes[0].z,
                       slopes[0].y - slopes[1].x};
    skirl_vec3 gain = skl_scale(curl, tick->swirl * (1 - 2 * thinness));
    const skirl_vec3 turned[] = {{0, gain.z, -gain.y}, {-gain.z, 0, gain.x}, {gain.y, -gain.x, 0}};
    for (int axis = 0; axis < 3; axis++) {
        field->slopes[axis] =
            with_velocity(slopes[axis], skl_add(skl_row_vector(slopes[axis]), turned[axis]));
    }
}
