// What has been found at the sites, for the passes that filter it.
#include "stage/trace/sites.wgsl"

@group(0) @binding(3) var occlusion: texture_2d<f32>;
@group(0) @binding(4) var shares: texture_2d<f32>;

override HAS_OCCLUSION: bool;
override HAS_LAMPS: bool;

struct Sums {
    occlusion: vec4f, // Its w sums the weights.
    shares: vec4f,
}

fn add_site(sums: ptr<function, Sums>, texel: vec2i, weight: f32) {
    let within = clamp(texel, vec2i(), vec2i(textureDimensions(sites)) - 1);
    if HAS_OCCLUSION {
        (*sums).occlusion += vec4f(textureLoad(occlusion, within, 0).xyz, 1.0) * weight;
    }
    if HAS_LAMPS {
        (*sums).shares += textureLoad(shares, within, 0) * weight;
    }
}

// What has no weight at all is open.
fn means_of(sums: Sums) -> Sums {
    const NO_WEIGHT = 1.0e-20;
    return Sums((sums.occlusion + NO_WEIGHT) / (sums.occlusion.w + NO_WEIGHT),
                (sums.shares + NO_WEIGHT) / (sums.shares.w + NO_WEIGHT));
}
