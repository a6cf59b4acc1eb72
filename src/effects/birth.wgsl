// The twin of birth.c. The including shader binds `requests` and `links`.
#include "effects/appearance.wgsl"
#include "effects/layer.wgsl"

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

fn launch(pool: u32, speed: vec2f, rotation: vec4f, particle: ptr<function, Particle>) {
    let id = (*particle).id;
    let scale = emitters[emitter_of(*particle)].scale;
    let place = place_in_shape(pool, id);
    let velocity = launch_velocity(pool, id, place) * pick(speed, id, SKL_RANDOM_SPEED);
    (*particle).position += rotate(rotation, place + pools[pool].shape_offset) * scale;
    (*particle).velocity += rotate(rotation, velocity) * scale;
}

fn clock_units(pool: u32, seconds: f32) -> u32 {
    return u32(min(seconds / pools[pool].appearance.unit_seconds + 0.5, 65535.0));
}

fn live(pool: u32, lifetime: f32, age: f32, particle: ptr<function, Particle>) {
    let prewarmed = age > tick.seconds * 1.001;
    let whole = max(clock_units(pool, lifetime), 1u);
    (*particle).clock = (whole << 16u) | (whole - min(clock_units(pool, age), whole));
    (*particle).tag |= select(SKL_TAG_NEWBORN, 0u, prewarmed);

    let steps = select(1.0, ceil(min(age * SKL_CATCH_UP_RATE, SKL_MAX_CATCH_UP_STEPS)), prewarmed);
    let seconds = age / steps;
    let damping =
        select(exp(-pools[pool].drag * seconds), pools[pool].damping, seconds == tick.seconds);
    for (var left = steps; min(left, age) > 0.0 && life_left((*particle).clock) > 0u; left -= 1.0) {
        let start = (*particle).position;
        let felt = feel(pool, *particle);
        if (prewarmed && !pool_is(pool, SKL_POOL_CARRIED)) {
            leap(pool, felt, seconds, damping, particle);
        } else {
            fly(pool, felt, seconds, damping, particle);
        }
        if (pool_is(pool, SKL_POOL_COLLIDES)) {
            collide(pool, start, seconds, particle);
        }
    }
    if (prewarmed) {
        (*particle).tag &= ~SKL_TAG_HIT;
        (*particle).clock = select(0u, (*particle).clock, life_left((*particle).clock) > 0u);
    }
}

// What a particle starts from. Both kinds of birth end in one call of `be_born`, which keeps a
// second copy of the flight and the sweep out of the compiled shader.
struct Birth {
    particle: Particle,
    rotation: vec4f,
    speed: vec2f,
    kind: u32,
    lifetime: f32,
    age: f32,
}

fn requested_birth(index: u32, ordinal: u32) -> Birth {
    let request = requests[index];
    let volley_size = request.volley_size;
    let share = f32(ordinal / volley_size) / f32(max((request.count - 1u) / volley_size, 1u));
    let place = request.first_place + (request.last_place - request.first_place) * share;
    let age = request.first_age + (request.last_age - request.first_age) * share;
    let particle = Particle(place, request.first_id + ordinal, request.velocity, 0u,
                            request.emitter, request.look);
    return Birth(particle, request.rotation, emitters[request.emitter].speed, request.kind,
                 request.lifetime, age);
}

fn inherited_look(link: skl_link, parent: Particle) -> u32 {
    let pool = link.parent_pool;
    let whole = parent.clock >> 16u;
    let lived = f32(whole - life_left(parent.clock));
    let life = lived / f32(max(whole, 1u));
    var look = 0u;
    if (link.inherit_color != 0u) {
        let start = select(emitters[emitter_of(parent)].color, pools[pool].appearance.start_color,
                           (parent.tag & SKL_TAG_CHILD) != 0u);
        look |= pack_tint(particle_color(pool, start, parent.look, life).rgb);
    }
    if (link.inherit_size > 0.0) {
        let age = lived * pools[pool].appearance.unit_seconds;
        let size = link.inherit_size * particle_size(pool, parent.id, parent.look, age, life);
        look |= max(pack2x16float(vec2f(clamp(size, 0.0, 65504.0), 0.0)), 1u) << 16u;
    }
    return look;
}

fn child_birth(pool: u32, link: skl_link, marked: Particle, ordinal: u32) -> Birth {
    var parent = marked;
    carry(&parent);
    let id = hash_pair(hash_pair(parent.id, tick.number), link.salt + ordinal);
    let child = Particle(parent.position, id, parent.velocity * link.inherit_velocity, 0u,
                         emitter_of(parent) | SKL_TAG_CHILD, inherited_look(link, parent));
    return Birth(child, vec4f(0.0, 0.0, 0.0, 1.0), pools[pool].speed, SKL_REQUEST_LAUNCH, 0.0,
                 tick.seconds);
}

fn be_born(pool: u32, birth: Birth) -> Particle {
    var particle = birth.particle;
    if (birth.kind >= SKL_REQUEST_LAYER) {
        let rest = pools[pool].layer_rest;
        layer_seed(pool, &particle);
        particle.clock = rest + select(0u, life_left(rest), birth.kind != SKL_REQUEST_LAYER);
        return particle;
    }
    if (birth.kind == SKL_REQUEST_LAUNCH) {
        launch(pool, birth.speed, birth.rotation, &particle);
    }
    let own_lifetime = pick(pools[pool].lifetime, particle.id, SKL_RANDOM_LIFE);
    live(pool, select(own_lifetime, birth.lifetime, birth.lifetime > 0.0), birth.age, &particle);
    return particle;
}
