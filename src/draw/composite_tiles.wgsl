// Blends what tiles.wgsl drew over the host's colour.
#include "draw/mask.wgsl"
#include "draw/view.wgsl"

@group(0) @binding(1) var layer: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return for_target(textureLoad(layer, vec2u(position.xy), 0));
}
