// The copy of depth for four.
#include "draw/copy_depth.wgsl"

@group(0) @binding(1) var host_depth: texture_multisampled_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f, @builtin(sample_index) index: u32) -> Copy {
    return Copy(vec4f(), textureLoad(host_depth, vec2u(pixel.xy), i32(index)).x);
}
