// The depth pass for four. It keeps two opposite samples, so that sprites follow a smoothed edge.
#include "draw/depth_strip.wgsl"

@group(0) @binding(1) var host_depth: texture_multisampled_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<rg32float, write>;

fn load(pixel: vec2u) -> vec2f {
    return vec2f(textureLoad(host_depth, pixel, 0).x, textureLoad(host_depth, pixel, 3).x);
}
