// Blends what tiles.wgsl drew over the host's colour, in a view with fluids.
#include "draw/cell_corner.wgsl"
#include "draw/mask.wgsl"

@group(0) @binding(3) var layer: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let pixels = vec4u(vec2u(), view_size() * split.composite_draw.y);
    return cell_corner(index, vec2u(CELL_HAS_SPRITES), pixels);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return for_target(textureLoad(layer, vec2u(position.xy), 0));
}
