/* The twin of zones.c. */
#ifndef SKL_FLUID_ZONES_LANES_H
#define SKL_FLUID_ZONES_LANES_H

#include "fields/solids_lanes.h"
#include "fluid/tick_lanes.h"

SKL_WIDE wide3 wide_push_at(const skl_fluid_tick *tick, wide3 place) {
    wide3 change = wide3_zero();
    for (uint32_t i = tick->drain_count; i < tick->push_end; i++) {
        const skl_fluid_zone *push = &tick->zones[i];
        wide3 offset = wide3_sub(place, wide3_of(push->centre));
        wide fading = wide_div(wide_times(2, wide3_length(offset)), wide_of(push->radius));
        wide share = wide_clamp(wide_sub(wide_of(2), fading), 0, 1);
        wide3 whole = wide3_add_scaled(
            wide3_add(wide3_of(push->shove), wide3_cross(wide3_of(push->spin), offset)),
            wide3_normalize(offset, (skirl_vec3){0, 0, 0}), wide_of(push->outward));
        change = wide3_add_scaled(change, whole, share);
    }
    return change;
}

SKL_WIDE wide_bits wide_is_drained(const skl_fluid_tick *tick, wide3 place) {
    float reach = skl_max(SKL_DRAIN_REACH * tick->spacing, tick->travel);
    wide_bits is_drained = bits_of(0);
    for (uint32_t i = 0; i < tick->drain_count; i++) {
        const skl_fluid_zone *drain = &tick->zones[i];
        wide3 offset = wide3_sub(place, wide3_of(drain->centre));
        wide_bits is_near = wide_greater(wide_of(drain->radius + reach), wide3_length(offset));
        if (bits_lanes(is_near)) {
            skl_form form = {drain->form, drain->half_size, drain->straight};
            wide3 local = wide3_rotate(skl_quat_inverse(drain->rotation), offset);
            wide gap = wide_surface_near(&form, local, bits_lanes(is_near)).gap;
            is_drained = bits_or(is_drained, bits_and(is_near, wide_greater(wide_of(reach), gap)));
        }
    }
    return is_drained;
}

#endif
