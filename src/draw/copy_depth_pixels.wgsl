// The copy of depth for one sample a pixel.
#include "draw/copy_depth.wgsl"

@group(0) @binding(1) var host_depth: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> Copy {
    return Copy(vec4f(), textureLoad(host_depth, vec2u(pixel.xy), 0).x);
}
