// What the two passes that write particles bind.
#include "effects/particle.wgsl"

@group(0) @binding(4) var<storage> source: array<u32>;
@group(0) @binding(5) var<storage, read_write> written: array<u32>;
@group(0) @binding(6) var<storage> colliders: array<vec4f>;

fn store_vector(word: u32, value: vec3f) {
    written[word] = bitcast<u32>(value.x);
    written[word + SKL_BLOCK_SIZE] = bitcast<u32>(value.y);
    written[word + 2u * SKL_BLOCK_SIZE] = bitcast<u32>(value.z);
}

fn store_particle(pool: u32, index: u32, particle: Particle) {
    let word = particle_word(pools[pool].first_word, index);
    store_vector(word + SKL_PLANE_POSITION * SKL_BLOCK_SIZE, particle.position);
    store_vector(word + SKL_PLANE_VELOCITY * SKL_BLOCK_SIZE, particle.velocity);
    written[word + SKL_PLANE_ID * SKL_BLOCK_SIZE] = particle.id;
    written[word + SKL_PLANE_CLOCK * SKL_BLOCK_SIZE] = particle.clock;
    written[word + SKL_PLANE_TAG * SKL_BLOCK_SIZE] = particle.tag;
    if (pools[pool].looks_word != SKL_NO_LOOKS) {
        written[pools[pool].looks_word + index] = particle.look;
    }
}
