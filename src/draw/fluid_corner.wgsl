// The rectangle that the fluids' composites draw, and what both bind.
#include "draw/fluid_layer.wgsl"

@group(0) @binding(1) var<storage> fluid_layer: array<vec2u>;
@group(0) @binding(2) var<storage> split: skl_split;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let strip = select(index % 3u + index / 3u, 0u, tiles_take_fluids());
    let pixel = select(view.fluid_pixels.xy, view.fluid_pixels.zw, vec2(strip % 2u == 1u, strip >= 2u));
    return vec4f((vec2f(pixel) / vec2f(view_size()) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
