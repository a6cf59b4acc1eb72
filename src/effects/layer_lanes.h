/* The twin of skl_layer_flow across lanes, operation for operation. */
#ifndef SKL_EFFECTS_LAYER_LANES_H
#define SKL_EFFECTS_LAYER_LANES_H

#include "base/noise_lanes.h"
#include "effects/tick.h"

typedef struct wide_ramp {
    wide weight, slope;
} wide_ramp;

SKL_WIDE wide_ramp wide_ramp_at(wide distance) {
    wide length = wide_of(SKL_LAYER_RAMP);
    wide reach = wide_add(wide_max(distance, wide_of(0)), length);
    return (wide_ramp){wide_sub(wide_of(1), wide_div(length, reach)),
                       wide_div(length, wide_mul(reach, reach))};
}

/* `p` is in the effect's own lengths. */
SKL_WIDE wide3 wide_flow_within_walls(const skl_pool *pool, wide3 p, wide_potential noise) {
    float radius = pool->appearance.layer_radius;
    skl_vec2 height = pool->appearance.layer_height;
    float depth = skl_max(height.y - height.x, 1.0e-6F);
    wide within =
        wide_sub(wide_of(radius * radius), wide_add(wide_mul(p.x, p.x), wide_mul(p.z, p.z)));
    wide between = wide_mul(wide_sub(p.y, wide_of(height.x)), wide_sub(wide_of(height.y), p.y));
    wide_ramp rim = wide_ramp_at(wide_mul(within, wide_of(pool->noise_frequency / (2 * radius))));
    wide_ramp lid = wide_ramp_at(wide_mul(between, wide_of(pool->noise_frequency / depth)));

    wide3 by_lid = {lid.weight, wide_of(1), lid.weight};
    wide3 weight = wide3_scale(by_lid, rim.weight);
    wide3 inward =
        wide3_scale(wide3_mul(noise.value, by_lid), wide_mul(rim.slope, wide_of(-1 / radius)));
    wide3 level = {noise.value.x, wide_of(0), noise.value.z};
    wide below_middle =
        wide_mul(wide_sub(wide_of((height.x + height.y) / 2), p.y), wide_of(2 / depth));
    wide upward = wide_mul(wide_mul(rim.weight, lid.slope), below_middle);
    noise.along_x = wide3_add_scaled(wide3_mul(noise.along_x, weight), inward, p.x);
    noise.along_y = wide3_add_scaled(wide3_mul(noise.along_y, weight), level, upward);
    noise.along_z = wide3_add_scaled(wide3_mul(noise.along_z, weight), inward, p.z);
    return wide_curl_of(noise);
}

#endif
