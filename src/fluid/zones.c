/* Drains, pushes and jets, as a particle meets them. */
#include "fluid/tick.h"

skirl_vec3 skl_push_at(const skl_fluid_tick *tick, skirl_vec3 place) {
    skirl_vec3 change = {0, 0, 0};
    for (uint32_t i = tick->drain_count; i < tick->push_end; i++) {
        const skl_fluid_zone *push = &tick->zones[i];
        skirl_vec3 offset = skl_sub(place, push->centre);
        float share = skl_clamp(2 - 2 * skl_length(offset) / push->radius, 0, 1);
        skirl_vec3 whole =
            skl_add_scaled(skl_add(push->shove, skl_cross(push->spin, offset)),
                           skl_normalize(offset, (skirl_vec3){0, 0, 0}), push->outward);
        change = skl_add_scaled(change, whole, share);
    }
    return change;
}

/* A particle is drained once it could touch the shape, so a flat one in a floor or a wall works. */
bool skl_is_drained(const skl_fluid_tick *tick, skirl_vec3 place) {
    float reach = skl_max(SKL_DRAIN_REACH * tick->spacing, tick->travel);
    for (uint32_t i = 0; i < tick->drain_count; i++) {
        const skl_fluid_zone *drain = &tick->zones[i];
        skirl_vec3 offset = skl_sub(place, drain->centre);
        if (skl_length(offset) < drain->radius + reach) {
            skl_form form = {drain->form, drain->half_size, drain->straight};
            skirl_vec3 local = skl_rotate(skl_quat_inverse(drain->rotation), offset);
            if (skl_surface_near(&form, local, 0, (skirl_vec3){0, 0, 0}).gap < reach) {
                return true;
            }
        }
    }
    return false;
}

bool skl_is_in_jet(const skl_fluid_tick *tick, skirl_vec3 place, skirl_vec3 velocity) {
    for (uint32_t i = tick->push_end; i < tick->zone_count; i++) {
        const skl_fluid_zone *jet = &tick->zones[i];
        skirl_vec3 offset = skl_sub(place, jet->centre);
        float along = skl_dot(offset, jet->shove);
        if (fabsf(along) < jet->straight && skl_dot(velocity, jet->shove) > jet->outward &&
            skl_length(skl_add_scaled(offset, jet->shove, -along)) < jet->radius) {
            return true;
        }
    }
    return false;
}
