// The depth pass for four. It keeps the nearest and the farthest, so that sprites and fluids follow
// a smoothed edge.
#include "draw/depth_strip.wgsl"

@group(0) @binding(1) var host_depth: texture_multisampled_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<rg32float, write>;

fn load(pixel: vec2u) -> vec4f {
    return vec4f(textureLoad(host_depth, pixel, 0).x, textureLoad(host_depth, pixel, 1).x,
                 textureLoad(host_depth, pixel, 2).x, textureLoad(host_depth, pixel, 3).x);
}
