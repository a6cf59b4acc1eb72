// What the two composites of the fluids' layer share.
#include "draw/cell_corner.wgsl"

@group(0) @binding(3) var<storage> fluid_layer: array<vec2u>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let also = select(CELL_HAS_SPRITES, CELL_HAS_FLUID, tiles_take_fluids());
    return cell_corner(index, vec2u(CELL_HAS_FLUID, also), view.fluid_pixels);
}

fn fluid_color(pixel: vec2u) -> vec4f {
    return unpack_color(fluid_layer[pixel.y * view.width + pixel.x]);
}
