// The twin of layer.c.
#include "base/maths.wgsl"
#include "effects/contact.wgsl"
#include "effects/motion.wgsl"

const DRAW_RADIUS = 0u;
const DRAW_VX = 3u;
const DRAWS = 6u;

// Three of a particle's draws, from `first` on.
fn layer_draws(pool: u32, id: u32, first: u32) -> vec3f {
    let seed = pools[pool].layer_seed;
    let index = id * DRAWS + first;
    let bits = vec3u(mulberry32(seed, index), mulberry32(seed, index + 1u),
                     mulberry32(seed, index + 2u));
    return vec3f(bits) * 0x1p-32f;
}

fn own_velocity(pool: u32, id: u32) -> vec3f {
    let draws = layer_draws(pool, id, DRAW_VX);
    let across = pools[pool].layer_drift * (draws.xz - 0.5);
    let vertical = pools[pool].layer_vertical;
    return vec3f(across.x, mix(vertical.x, vertical.y, draws.y), across.y);
}

fn layer_seed(pool: u32, particle: ptr<function, Particle>) {
    let scale = emitters[emitter_of(*particle)].scale;
    let height = pools[pool].appearance.layer_height;
    let draws = layer_draws(pool, (*particle).id, DRAW_RADIUS);
    let across = pools[pool].appearance.layer_radius * sqrt(draws.x) * unit_circle(draws.y);
    (*particle).position = vec3f(across.x, mix(height.x, height.y, draws.z), across.y) * scale;
    (*particle).velocity = own_velocity(pool, (*particle).id) * scale;
}

fn wall_ramp(gap: f32) -> vec2f {
    let reach = max(gap, 0.0) + SKL_LAYER_RAMP;
    return vec2f(1.0 - SKL_LAYER_RAMP / reach, SKL_LAYER_RAMP / (reach * reach));
}

fn layer_flow(pool: u32, emitter: u32, position: vec3f) -> vec3f {
    let p = position / emitters[emitter].scale;
    let radius = pools[pool].appearance.layer_radius;
    let height = pools[pool].appearance.layer_height;
    let depth = max(height.y - height.x, 1.0e-6);
    let frequency = pools[pool].noise_frequency;
    let rim = wall_ramp(frequency * (radius * radius - dot(p.xz, p.xz)) / (2.0 * radius));
    let lid = wall_ramp(frequency * (p.y - height.x) * (height.y - p.y) / depth);

    var noise = noise_potential(noise_place(pool, emitter, position));
    let by_lid = vec3f(lid.x, 1.0, lid.x);
    let weight = by_lid * rim.x;
    let inward = noise.value * by_lid * (-rim.y / radius);
    let upward = rim.x * lid.y * (height.x + height.y - 2.0 * p.y) / depth;
    noise.along_x = noise.along_x * weight + inward * p.x;
    noise.along_y = noise.along_y * weight + vec3f(noise.value.x, 0.0, noise.value.z) * upward;
    noise.along_z = noise.along_z * weight + inward * p.z;
    return curl_of(noise);
}

fn layer_velocity(pool: u32, was: vec3f, particle: Particle) -> vec3f {
    let emitter = emitter_of(particle);
    var velocity = vec3f();
    if (!pool_is(pool, SKL_POOL_CARRIED)) {
        velocity = own_velocity(pool, particle.id);
    }
    if (pools[pool].noise_octaves > 0u) {
        velocity += layer_flow(pool, emitter, was) * pools[pool].noise_strength;
    }
    let breeze = breeze_at(emitters[emitter].anchor + particle.position);
    return velocity * emitters[emitter].scale + breeze.xyz * min(pools[pool].wind_response, 1.0);
}

fn top_of_layer(pool: u32, particle: Particle) -> vec3f {
    let scale = emitters[emitter_of(particle)].scale;
    let seed = hash_pair(particle.id ^ pools[pool].layer_seed, tick.number);
    let radius = scale * pools[pool].appearance.layer_radius * sqrt(random(seed, 0u));
    let across = radius * unit_circle(random(seed, 1u));
    let fallen = abs(particle.velocity.y) * tick.seconds * random(seed, 2u);
    return vec3f(across.x, scale * pools[pool].appearance.layer_height.y - fallen, across.y);
}

fn wrap_in_layer(pool: u32, scale: f32, was: vec3f, position: vec3f) -> vec3f {
    let radius = scale * pools[pool].appearance.layer_radius;
    let across = select(position.xz, -was.xz, dot(position.xz, position.xz) > radius * radius);
    let height = scale * pools[pool].appearance.layer_height;
    let depth = max(height.y - height.x, 1.0e-6);
    return vec3f(across.x, position.y - depth * floor((position.y - height.x) / depth), across.y);
}

fn layer_step(pool: u32, particle: ptr<function, Particle>) {
    let emitter = emitter_of(*particle);
    let landed = ((*particle).tag & SKL_TAG_HIT) != 0u;
    let rest = pools[pool].layer_rest;
    let stays = (*particle).id < emitters[emitter].layer_count && (*particle).clock >= rest;
    (*particle).tag &= ~SKL_TAG_NEWS;
    (*particle).clock = max((*particle).clock - pools[pool].units, select(0u, rest, stays));
    if (landed) {
        (*particle).position = top_of_layer(pool, *particle);
        return;
    }
    if (tick.seconds == 0.0) {
        return;
    }
    let was = (*particle).position;
    let start = was + emitters[emitter].shift;
    (*particle).position = start;
    let earlier = (*particle).velocity;
    (*particle).velocity = layer_velocity(pool, was, *particle);
    let mean = (*particle).velocity + 0.5 * ((*particle).velocity - earlier);
    (*particle).position = start + mean * tick.seconds;
    if (pool_is(pool, SKL_POOL_COLLIDES)) {
        let contact = find_contact(pool, start, false, *particle);
        if (contact.hit) {
            (*particle).position = contact.position;
            (*particle).tag |= SKL_TAG_HIT | SKL_TAG_TOUCHED;
            return;
        }
    }
    (*particle).position = wrap_in_layer(pool, emitters[emitter].scale, was, (*particle).position);
}
