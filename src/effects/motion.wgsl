// The twin of motion.c.
#include "effects/particle.wgsl"
#include "fields/wind.wgsl"

fn noise_place(pool: u32, emitter: u32, position: vec3f) -> vec3f {
    let place = emitters[emitter].noise_anchor + position / emitters[emitter].scale;
    return appearances[pool].noise_phase + place * appearances[pool].noise_frequency;
}

fn catch_wind(velocity: vec3f, wind: vec3f, share: f32) -> vec3f {
    let kept_up = dot(velocity, wind) / (dot(wind, wind) + SKL_STILL_AIR);
    return velocity + wind * (saturate(1.0 - kept_up) * share);
}

// All of `fly` that a plain pool needs.
fn fall(pool: u32, seconds: f32, damping: f32, particle: ptr<function, Particle>) {
    let pull = appearances[pool].gravity + appearances[pool].acceleration * emitters[emitter_of(*particle)].scale;
    (*particle).velocity = ((*particle).velocity + pull * seconds) * damping;
    (*particle).position += (*particle).velocity * seconds;
}

fn fly(pool: u32, seconds: f32, damping: f32, particle: ptr<function, Particle>) {
    let emitter = emitter_of(*particle);
    let scale = emitters[emitter].scale;
    let position = (*particle).position;
    var swirl = vec3f();
    if (appearances[pool].noise_octaves > 0u) {
        swirl = curl_noise(noise_place(pool, emitter, position), appearances[pool].noise_octaves) *
                appearances[pool].noise_strength;
    }
    var wind = vec3f();
    if (pool_is(pool, SKL_POOL_WINDY)) {
        wind = wind_at(emitters[emitter].anchor + position);
    }

    var velocity = swirl * scale + wind * min(appearances[pool].wind_response, 1.0);
    if (!pool_is(pool, SKL_POOL_CARRIED)) {
        let pull = appearances[pool].gravity + (appearances[pool].acceleration + swirl) * scale;
        velocity = wind + ((*particle).velocity + pull * seconds - wind) * damping;
        velocity = catch_wind(velocity, wind, min(appearances[pool].wind_response * seconds, 1.0));
    }
    (*particle).velocity = velocity;
    (*particle).position = position + velocity * seconds;
}
