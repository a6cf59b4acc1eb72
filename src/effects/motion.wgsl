// The twin of motion.c.
#include "effects/particle.wgsl"
#include "fields/wind.wgsl"

fn noise_place(pool: u32, emitter: u32, position: vec3f) -> vec3f {
    let place = emitters[emitter].noise_anchor + position / emitters[emitter].scale;
    return pools[pool].noise_phase + place * pools[pool].noise_frequency;
}

fn catch_wind(velocity: vec3f, wind: vec3f, share: f32) -> vec3f {
    let kept_up = dot(velocity, wind) / (dot(wind, wind) + SKL_STILL_AIR);
    return velocity + wind * (saturate(1.0 - kept_up) * share);
}

// All of `fly` that a plain pool needs.
fn fall(pool: u32, seconds: f32, damping: f32, particle: ptr<function, Particle>) {
    let scale = emitters[emitter_of(*particle)].scale;
    let pull = pools[pool].gravity + pools[pool].acceleration * scale;
    (*particle).velocity = ((*particle).velocity + pull * seconds) * damping;
    (*particle).position += (*particle).velocity * seconds;
}

struct Surroundings {
    swirl: vec3f, // At the instance's scale.
    wind: vec3f,
    pull: vec3f,
}

fn feel(pool: u32, particle: Particle) -> Surroundings {
    let emitter = emitter_of(particle);
    let scale = emitters[emitter].scale;
    var felt: Surroundings;
    if (pools[pool].noise_octaves > 0u) {
        let place = noise_place(pool, emitter, particle.position);
        let strength = pools[pool].noise_strength * scale;
        felt.swirl = curl_noise(place, pools[pool].noise_octaves) * strength;
    }
    if (pool_is(pool, SKL_POOL_WINDY)) {
        felt.wind = wind_at(emitters[emitter].anchor + particle.position);
    }
    felt.pull = pools[pool].gravity + pools[pool].acceleration * scale + felt.swirl;
    return felt;
}

fn leap(pool: u32, felt: Surroundings, seconds: f32, damping: f32,
        particle: ptr<function, Particle>) {
    let drag = pools[pool].drag;
    let decay = drag * seconds;
    var coast = seconds * (1.0 - decay / 2.0 + decay * decay / 6.0);
    var fallen = seconds * seconds * (0.5 - decay / 6.0);
    if (decay > SKL_SLIGHT_DRAG) {
        coast = (1.0 - damping) / drag;
        fallen = (seconds - coast) / drag;
    }
    fallen = pools[pool].tick_gain * (fallen + coast * pools[pool].tick_lead);
    coast *= pools[pool].tick_gain;

    let through_air = (*particle).velocity - felt.wind;
    let velocity = felt.wind + through_air * damping + felt.pull * coast;
    let blown = catch_wind(velocity, felt.wind, min(pools[pool].wind_response * seconds, 1.0));
    (*particle).velocity = blown;
    (*particle).position += felt.wind * seconds + through_air * coast + felt.pull * fallen +
                            (blown - velocity) * (seconds / 2.0);
}

fn fly(pool: u32, felt: Surroundings, seconds: f32, damping: f32,
       particle: ptr<function, Particle>) {
    var velocity = felt.swirl + felt.wind * min(pools[pool].wind_response, 1.0);
    if (!pool_is(pool, SKL_POOL_CARRIED)) {
        velocity = felt.wind + ((*particle).velocity + felt.pull * seconds - felt.wind) * damping;
        velocity = catch_wind(velocity, felt.wind, min(pools[pool].wind_response * seconds, 1.0));
    }
    (*particle).velocity = velocity;
    (*particle).position += velocity * seconds;
}
