// A newborn's place in its pool's shape, its velocity and its clock. Their twins are in birth.c.
#include "base/maths.wgsl"
#include "base/random.wgsl"
#include "effects/particle.wgsl"

fn pick(range: vec2f, id: u32, channel: u32) -> f32 {
    return range.x + (range.y - range.x) * random(id, channel);
}

fn direction_in_cap(depth: f32, along: f32, turns: f32) -> vec3f {
    let drop = depth * along;
    let across = sqrt(max(drop * (2.0 - drop), 0.0)) * unit_circle(turns);
    return vec3f(across.x, 1.0 - drop, across.y);
}

fn place_in_box(pool: u32, draws: vec3f, face_draw: f32) -> vec3f {
    let size = pools[pool].shape_size;
    var place = draws - 0.5;
    if (pool_is(pool, SKL_POOL_ON_SURFACE)) {
        let areas = size.yzx * size.zxy;
        let chosen = face_draw * (areas.x + areas.y + areas.z);
        let axis = u32(chosen >= areas.x) + u32(chosen >= areas.x + areas.y);
        let faces = select(vec3f(0.5), vec3f(-0.5), place < vec3f());
        place = select(place, faces, vec3u(0u, 1u, 2u) == vec3u(axis));
    }
    return place * size;
}

fn place_in_shape(pool: u32, id: u32) -> vec3f {
    let shape = pools[pool].shape;
    if (shape == SKL_SHAPE_POINT) {
        return vec3f();
    }
    let draws = vec3f(random(id, SKL_RANDOM_PLACE), random(id, SKL_RANDOM_PLACE + 1u),
                      random(id, SKL_RANDOM_PLACE + 2u));
    if (shape == SKL_SHAPE_BOX) {
        return place_in_box(pool, draws, random(id, SKL_RANDOM_PLACE + 3u));
    }
    let outward = select(draws.z, 1.0, pool_is(pool, SKL_POOL_ON_SURFACE));
    let across = unit_circle(draws.x) * sqrt(outward);
    var place = vec3f(across.x, 0.0, across.y);
    if (shape == SKL_SHAPE_SPHERE || shape == SKL_SHAPE_HEMISPHERE) {
        let depth = select(1.0, 2.0, shape == SKL_SHAPE_SPHERE);
        place = direction_in_cap(depth, draws.y, draws.x) * pow(max(outward, 1.0e-30), 1.0 / 3.0);
    }
    return rotate(pools[pool].aim, place * pools[pool].shape_radius);
}

fn launch_velocity(pool: u32, id: u32, place: vec3f) -> vec3f {
    let is_cone = pools[pool].shape == SKL_SHAPE_CONE;
    let along = random(id, SKL_RANDOM_DIRECTION);
    let turns = random(id, select(SKL_RANDOM_DIRECTION + 1u, SKL_RANDOM_PLACE, is_cone));
    if (pool_is(pool, SKL_POOL_RADIAL)) {
        return normalize_or(place, direction_in_cap(2.0, along, turns));
    }
    let rise = pools[pool].rise;
    if (any(rise != vec2f())) {
        let across = unit_circle(turns);
        return rotate(pools[pool].aim, vec3f(across.x, mix(rise.x, rise.y, along), across.y));
    }
    return rotate(pools[pool].aim, direction_in_cap(pools[pool].spread_depth, along, turns));
}

fn launch(pool: u32, speed: vec2f, rotation: vec4f, own_scale: f32,
          particle: ptr<function, Particle>) {
    let id = (*particle).id;
    let scale = emitters[emitter_of(*particle)].scale * own_scale;
    let place = place_in_shape(pool, id);
    let velocity = launch_velocity(pool, id, place) * pick(speed, id, SKL_RANDOM_SPEED);
    (*particle).position += rotate(rotation, place + pools[pool].shape_offset) * scale;
    (*particle).velocity += rotate(rotation, velocity) * scale;
}

fn clock_units(pool: u32, seconds: f32) -> u32 {
    return u32(min(seconds / pools[pool].appearance.unit_seconds + 0.5, 65535.0));
}

fn pack_size(size: f32) -> u32 {
    return max(pack2x16float(vec2f(clamp(size, 0.0, 65504.0), 0.0)), 1u) << 16u;
}
