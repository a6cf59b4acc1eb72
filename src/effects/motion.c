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

/* What acts on a particle where it is. */
typedef struct surroundings {
    skirl_vec3 swirl, wind;
    skirl_vec3 pull; /* With the swirl. */
    float scale;
} surroundings;

static inline surroundings feel(const skl_tick *tick, const skl_pool *pool,
                                const skl_particle *particle) {
    const skl_emitter_frame *emitter = skl_emitter_of(tick, particle->tag);
    surroundings felt = {.scale = emitter->scale};
    if (pool->noise_octaves > 0) {
        skirl_vec3 place = skl_noise_place(pool, emitter, particle->position);
        felt.swirl = skl_scale(skl_curl_noise(place, pool->noise_octaves), pool->noise_strength);
    }
    if (pool->flags & SKL_POOL_WINDY) {
        felt.wind = skl_wind_at(&tick->header.air, skl_add(emitter->anchor, particle->position));
    }
    felt.pull = skl_add_scaled(pool->gravity, skl_add(pool->acceleration, felt.swirl), felt.scale);
    return felt;
}

void skl_fly(const skl_tick *tick, const skl_pool *pool, float seconds, float damping,
             skl_particle *particle) {
    surroundings felt = feel(tick, pool, particle);
    skirl_vec3 velocity;
    if (pool->flags & SKL_POOL_CARRIED) {
        velocity = skl_add_scaled(skl_scale(felt.swirl, felt.scale), felt.wind,
                                  skl_min(pool->wind_response, 1));
    } else {
        velocity = skl_add_scaled(particle->velocity, felt.pull, seconds);
        velocity = skl_mix3(felt.wind, velocity, damping);
        if (pool->flags & SKL_POOL_WINDY) {
            velocity = catch_wind(velocity, felt.wind, skl_min(pool->wind_response * seconds, 1));
        }
    }
    skirl_vec3 guard = {SKL_DENORMAL_GUARD, SKL_DENORMAL_GUARD, SKL_DENORMAL_GUARD};
    particle->velocity = skl_sub(skl_add(velocity, guard), guard);
    particle->position = skl_add_scaled(particle->position, particle->velocity, seconds);
}

/* The sum of the ticks' geometric series, for forces that stay as they are at the start. */
void skl_leap(const skl_tick *tick, const skl_pool *pool, float seconds, float damping,
              skl_particle *particle) {
    surroundings felt = feel(tick, pool, particle);
    float decay = pool->drag * seconds;
    float coast = seconds * (1 - decay / 2 + decay * decay / 6);
    float fall = seconds * seconds * (0.5F - decay / 6);
    if (decay > SKL_SLIGHT_DRAG) {
        coast = (1 - damping) / pool->drag;
        fall = (seconds - coast) / pool->drag;
    }
    fall = pool->tick_gain * (fall + coast * pool->tick_lead);
    coast *= pool->tick_gain;

    skirl_vec3 through_air = skl_sub(particle->velocity, felt.wind);
    skirl_vec3 way = skl_add_scaled(skl_scale(felt.wind, seconds), through_air, coast);
    skirl_vec3 velocity = skl_add_scaled(felt.wind, through_air, damping);
    velocity = skl_add_scaled(velocity, felt.pull, coast);
    particle->velocity = catch_wind(velocity, felt.wind, skl_min(pool->wind_response * seconds, 1));
    way = skl_add_scaled(way, skl_sub(particle->velocity, velocity), seconds / 2);
    particle->position = skl_add(particle->position, skl_add_scaled(way, felt.pull, fall));
}
