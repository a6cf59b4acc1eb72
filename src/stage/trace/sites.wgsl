// Reading the sites, which survey.wgsl writes.
#include "stage/trace/sites_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(1) var<uniform> siting: skl_siting;
@group(0) @binding(2) var sites: texture_2d<u32>;

const SITE_RANKS = SKL_SITE_BLOCK * SKL_SITE_BLOCK;
const GOLDEN_SHARE = 0.61803399;

struct Site {
    position: vec3f,
    normal: vec3f,  // Of its shape, without bumps.
    metres: f32,    // Along the camera's axis. 0 for the sky.
    roughness: f32, // Negative for a fabric.
}

fn site_at(texel: vec2i) -> Site {
    let within = clamp(texel, vec2i(), vec2i(textureDimensions(sites)) - 1);
    let words = textureLoad(sites, within, 0).xy;
    let metres = bitcast<f32>(words.x);
    let packed = unpack4x8snorm(words.y);
    return Site(view.eye + ray_through(vec2f(within) * siting.spacing) * metres, packed.xyz, metres, packed.w);
}

// A workgroup takes the sites that have one place in their blocks, whose rays run side by side.
fn interleaved(group: vec2u, own: vec2u) -> vec2u {
    return ((group / SKL_SITE_BLOCK) * SKL_STAGE_GROUP + own) * SKL_SITE_BLOCK + group % SKL_SITE_BLOCK;
}

// Its place in Bayer's order, so that any part of a block has ranks that are far apart.
fn rank_of(texel: vec2u) -> f32 {
    let mixed = texel.x ^ texel.y;
    return f32((mixed & 1u) * 8u + (texel.y & 1u) * 4u + (mixed & 2u) + ((texel.y >> 1u) & 1u));
}

// Three numbers from 0 to 1, which the `count` indices spread evenly over their cube.
fn lattice(index: f32, count: f32) -> vec3f {
    const SILVER_SHARE = 0.41421356;
    let shift = view.sample_share;
    return fract(vec3f((index + shift) / count, index * GOLDEN_SHARE + 3.0 * shift, index * SILVER_SHARE + 5.0 * shift));
}
