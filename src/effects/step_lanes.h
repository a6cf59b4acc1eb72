/* The twin of skl_fly across lanes, operation for operation. See base/lanes.h. */
#ifndef SKL_EFFECTS_STEP_LANES_H
#define SKL_EFFECTS_STEP_LANES_H

#include "effects/layer_lanes.h"
#include "effects/step.h"
#include "fields/wind_lanes.h"

/* Three planes, from the first one's word. */
SKL_WIDE wide3 load3(const void *first) {
    const float *x = first;
    return (wide3){wide_load(x), wide_load(x + SKL_BLOCK_SIZE),
                   wide_load(x + (size_t)2 * SKL_BLOCK_SIZE)};
}

SKL_WIDE void store3(void *first, wide3 value) {
    float *x = first;
    wide_store(x, value.x);
    wide_store(x + SKL_BLOCK_SIZE, value.y);
    wide_store(x + (size_t)2 * SKL_BLOCK_SIZE, value.z);
}

SKL_WIDE wide3 wide_noise_place(const skl_pool *pool, const skl_batch *batch, uint32_t i,
                                wide3 position) {
    wide shrink = wide_div(wide_of(1), wide_load(&batch->scale[i]));
    wide3 place = wide3_add_scaled(load3(&batch->noise_anchor[i]), position, shrink);
    return wide3_add_scaled(wide3_of(pool->noise_phase), place, wide_of(pool->noise_frequency));
}

SKL_WIDE wide3 wide_catch_wind(wide3 velocity, wide3 wind, float share) {
    wide strength = wide_add(wide3_dot(wind, wind), wide_of(SKL_STILL_AIR));
    wide behind = wide_sub(wide_of(1), wide_div(wide3_dot(velocity, wind), strength));
    return wide3_add_scaled(velocity, wind, wide_mul(wide_clamp(behind, 0, 1), wide_of(share)));
}

SKL_WIDE void wide_fly(const skl_tick *tick, const skl_pool *pool, skl_batch *batch, uint32_t i) {
    float seconds = tick->header.seconds;
    wide3 position = load3(skl_batch_plane(batch, SKL_PLANE_POSITION) + i);
    wide3 velocity = load3(skl_batch_plane(batch, SKL_PLANE_VELOCITY) + i);
    wide scale = wide_load(&batch->scale[i]);
    wide3 swirl = wide3_of((skirl_vec3){0, 0, 0});
    if (pool->noise_octaves > 0) {
        swirl = wide_curl_noise(wide_noise_place(pool, batch, i, position), pool->noise_octaves);
        swirl = wide3_scale(swirl, wide_of(pool->noise_strength));
    }
    wide3 wind = wide3_of((skirl_vec3){0, 0, 0});
    if (pool->flags & SKL_POOL_WINDY) {
        wind = wide_wind_at(&tick->header.air, wide3_add(load3(&batch->anchor[i]), position));
    }

    if (pool->flags & SKL_POOL_CARRIED) {
        velocity = wide3_add_scaled(wide3_scale(swirl, scale), wind,
                                    wide_of(skl_min(pool->wind_response, 1)));
    } else {
        wide3 own_pull = wide3_add(wide3_of(pool->acceleration), swirl);
        wide3 pull = wide3_add_scaled(wide3_of(pool->gravity), own_pull, scale);
        velocity = wide3_add_scaled(velocity, pull, wide_of(seconds));
        velocity = wide3_mix(wind, velocity, wide_of(pool->damping));
        if (pool->flags & SKL_POOL_WINDY) {
            velocity = wide_catch_wind(velocity, wind, skl_min(pool->wind_response * seconds, 1));
        }
    }
    wide guard = wide_of(SKL_DENORMAL_GUARD);
    wide3 guards = {guard, guard, guard};
    velocity = wide3_sub(wide3_add(velocity, guards), guards);
    store3(skl_batch_plane(batch, SKL_PLANE_VELOCITY) + i, velocity);
    store3(skl_batch_plane(batch, SKL_PLANE_POSITION) + i,
           wide3_add_scaled(position, velocity, wide_of(seconds)));
}

SKL_WIDE void wide_find_flow(const skl_pool *pool, skl_batch *batch, uint32_t i) {
    wide3 position = load3(skl_batch_plane(batch, SKL_PLANE_POSITION) + i);
    wide3 place = wide3_scale(position, wide_div(wide_of(1), wide_load(&batch->scale[i])));
    wide_potential noise = wide_noise_potential(wide_noise_place(pool, batch, i, position));
    store3(&batch->flow[i], wide_flow_within_walls(pool, place, noise));
}

SKL_WIDE void wide_fly_batch(const skl_tick *tick, const skl_pool *pool, skl_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i += SKL_LANES) {
        if (pool->flags & SKL_POOL_LAYER) {
            wide_find_flow(pool, batch, i);
        } else {
            wide_fly(tick, pool, batch, i);
        }
    }
}

#endif
