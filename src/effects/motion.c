/* The forces on a particle. This is the reference that step_lanes.h must match bit for bit. */
#include "base/noise.h"
#include "effects/tick.h"
#include "fields/wind.h"

void skl_carry(const skl_emitter_frame *emitter, skl_particle *particle) {
    if (emitter->flags & SKL_EMITTER_TURNS) {
        particle->position = skl_rotate(emitter->turn, particle->position);
        particle->velocity = skl_rotate(emitter->turn, particle->velocity);
    }
    if (emitter->flags & SKL_EMITTER_SHIFTS) {
        particle->position = skl_add(particle->position, emitter->shift);
    }
}

skirl_vec3 skl_noise_place(const skl_pool *pool, const skl_emitter_frame *emitter,
                           skirl_vec3 position) {
    skirl_vec3 place = skl_add_scaled(emitter->noise_anchor, position, 1 / emitter->scale);
    return skl_add_scaled(pool->noise_phase, place, pool->noise_frequency);
}

/* Wind pushes along itself until the particle keeps up, and leaves its other motion alone. */
static skirl_vec3 catch_wind(skirl_vec3 velocity, skirl_vec3 wind, float share) {
    float kept_up = skl_dot(velocity, wind) / (skl_dot(wind, wind) + SKL_STILL_AIR);
    return skl_add_scaled(velocity, wind, skl_clamp(1 - kept_up, 0, 1) * share);
}

void skl_fly(const skl_tick *tick, const skl_pool *pool, float seconds, float damping,
             skl_particle *particle) {
    const skl_emitter_frame *emitter = skl_emitter_of(tick, particle->tag);
    skirl_vec3 swirl = {0, 0, 0};
    if (pool->noise_octaves > 0) {
        skirl_vec3 place = skl_noise_place(pool, emitter, particle->position);
        swirl = skl_scale(skl_curl_noise(place, pool->noise_octaves), pool->noise_strength);
    }
    skirl_vec3 wind = {0, 0, 0};
    if (pool->flags & SKL_POOL_WINDY) {
        wind = skl_wind_at(&tick->header.air, skl_add(emitter->anchor, particle->position));
    }

    skirl_vec3 velocity;
    if (pool->flags & SKL_POOL_CARRIED) {
        velocity =
            skl_add_scaled(skl_scale(swirl, emitter->scale), wind, skl_min(pool->wind_response, 1));
    } else {
        skirl_vec3 pull =
            skl_add_scaled(pool->gravity, skl_add(pool->acceleration, swirl), emitter->scale);
        velocity = skl_add_scaled(particle->velocity, pull, seconds);
        velocity = skl_mix3(wind, velocity, damping);
        if (pool->flags & SKL_POOL_WINDY) {
            velocity = catch_wind(velocity, wind, skl_min(pool->wind_response * seconds, 1));
        }
    }
    skirl_vec3 guard = {SKL_DENORMAL_GUARD, SKL_DENORMAL_GUARD, SKL_DENORMAL_GUARD};
    particle->velocity = skl_sub(skl_add(velocity, guard), guard);
    particle->position = skl_add_scaled(particle->position, particle->velocity, seconds);
}
