// The depth pass for one sample a pixel.
#include "draw/depth_strip.wgsl"

@group(0) @binding(1) var host_depth: texture_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<r32float, write>;

fn load(pixel: vec2u) -> vec4f {
    return textureLoad(host_depth, pixel, 0).xxxx;
}
