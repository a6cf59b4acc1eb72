// The twin of birth.c. The including shader binds `requests` and `links`.
#include "effects/appearance.wgsl"
#include "effects/launch.wgsl"
#include "effects/layer.wgsl"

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
        look |= pack_size(size);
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
        launch(pool, birth.speed, birth.rotation, 1.0, &particle);
    }
    let own_lifetime = pick(pools[pool].lifetime, particle.id, SKL_RANDOM_LIFE);
    live(pool, select(own_lifetime, birth.lifetime, birth.lifetime > 0.0), birth.age, &particle);
    return particle;
}
