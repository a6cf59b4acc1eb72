// A particle in registers. The including shader binds `source`.
#include "base/vector.wgsl"
#include "effects/planes.wgsl"
#include "effects/tables.wgsl"

struct Particle {
    position: vec3f,
    id: u32,
    velocity: vec3f,
    clock: u32,
    tag: u32,
    look: u32,
}

fn life_left(clock: u32) -> u32 {
    return clock & 0xFFFFu;
}

fn emitter_of(particle: Particle) -> u32 {
    return particle.tag & SKL_TAG_EMITTER;
}

fn load_vector(word: u32) -> vec3f {
    return bitcast<vec3f>(
        vec3u(source[word], source[word + SKL_BLOCK_SIZE], source[word + 2u * SKL_BLOCK_SIZE]));
}

fn load_particle(pool: u32, index: u32) -> Particle {
    let word = particle_word(pools[pool].first_word, index);
    var particle = Particle(load_vector(word + SKL_PLANE_POSITION * SKL_BLOCK_SIZE),
                            source[word + SKL_PLANE_ID * SKL_BLOCK_SIZE],
                            load_vector(word + SKL_PLANE_VELOCITY * SKL_BLOCK_SIZE),
                            source[word + SKL_PLANE_CLOCK * SKL_BLOCK_SIZE],
                            source[word + SKL_PLANE_TAG * SKL_BLOCK_SIZE], 0u);
    if (pools[pool].looks_word != SKL_NO_LOOKS) {
        particle.look = source[pools[pool].looks_word + index];
    }
    return particle;
}

fn carry(particle: ptr<function, Particle>) {
    let emitter = emitter_of(*particle);
    if (emitter_is(emitter, SKL_EMITTER_TURNS)) {
        (*particle).position = rotate(emitters[emitter].turn, (*particle).position);
        (*particle).velocity = rotate(emitters[emitter].turn, (*particle).velocity);
    }
    (*particle).position += emitters[emitter].shift;
}
