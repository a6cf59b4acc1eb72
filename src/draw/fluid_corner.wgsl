// What the two composites of the fluids' layer share.
#include "draw/cell_corner.wgsl"

@group(0) @binding(3) var<storage> fluid_layer: array<vec2u>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return cell_corner(index, select(view.fluid_pixels, vec4u(), tiles_take_fluids()));
}

fn fluid_color(pixel: vec2u) -> vec4f {
    return unpack_color(fluid_layer[pixel.y * view.width + pixel.x]);
}
