// Walks the lights that three slabs share, in order. The including shader binds `slabs`.
#include "draw/light.wgsl"

struct SlabWalk {
    masks: vec3u,
    next_quad: u32,
    end_quad: u32,
    bits: vec4u, // What is left of the quad before that.
}

// Where the masks of a cluster's column, row and slice start among the slabs, in quads.
fn slabs_of(cluster: vec3u) -> vec3u {
    return (cluster + vec3u(0u, light_grid.across, light_grid.across + light_grid.down)) * light_grid.slab_quads;
}

// Of a quad of a mask that is not empty. It gives the bit's number.
fn take_lowest_bit(bits: ptr<function, vec4u>) -> u32 {
    let is_set = *bits != vec4u();
    let word = select(select(select(3u, 2u, is_set.z), 1u, is_set.y), 0u, is_set.x);
    let own = select(vec4u(), *bits, vec4u(word) == vec4u(0u, 1u, 2u, 3u));
    let bit = firstTrailingBit(own.x | own.y | own.z | own.w);
    *bits ^= own & vec4u(1u << bit);
    return 32u * word + bit;
}

// A light's index, or at the end one past the last. Threads meet again after skipping empty quads, so
// they test their lights together however differently those are numbered.
fn next_in_slabs(walk: ptr<function, SlabWalk>) -> u32 {
    var bits = (*walk).bits;
    while all(bits == vec4u()) {
        if (*walk).next_quad == (*walk).end_quad {
            return light_grid.count;
        }
        let quads = (*walk).masks + (*walk).next_quad;
        bits = select(slabs[quads.x] & slabs[quads.y] & slabs[quads.z], vec4u(~0u), light_grid.capacity == 0u);
        (*walk).next_quad++;
    }
    let bit = take_lowest_bit(&bits);
    (*walk).bits = bits;
    return ((*walk).next_quad - 1u) * SKL_LIGHTS_PER_QUAD + bit;
}
