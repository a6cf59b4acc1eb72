// What has been found at the sites, for the passes that filter it.
#include "stage/trace/sites.wgsl"

@group(0) @binding(3) var occlusion: texture_2d<f32>;
@group(0) @binding(4) var shares: texture_2d<f32>;

override HAS_OCCLUSION: bool;
override HAS_LAMPS: bool;

struct Sums {
    occlusion: vec3f,
    weight: f32,
    shares: vec4f, // Times how sure they are, which is w.
}

fn add_site(sums: ptr<function, Sums>, texel: vec2i, weight: f32) {
    let within = clamp(texel, vec2i(), vec2i(textureDimensions(sites)) - 1);
    (*sums).weight += weight;
    if HAS_OCCLUSION {
        (*sums).occlusion += textureLoad(occlusion, within, 0).xyz * weight;
    }
    if HAS_LAMPS {
        (*sums).shares += textureLoad(shares, within, 0) * weight;
    }
}

// What has no weight at all is open.
fn means_of(sums: Sums) -> Sums {
    const NO_WEIGHT = 1.0e-20;
    let each = 1.0 / (sums.weight + NO_WEIGHT);
    return Sums((sums.occlusion + NO_WEIGHT) * each, 1.0, sums.shares * each);
}
