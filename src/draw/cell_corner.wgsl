// Composites with fluids draw one quad for each cell of the screen that has anything in it.
#include "draw/fluid_layer.wgsl"

@group(0) @binding(1) var<storage> cells: array<u32>;
@group(0) @binding(2) var<storage> split: skl_split;

// Only the cells with either of two contents are drawn, and only among `pixels`: the first, and the
// one past the last.
fn cell_corner(vertex: u32, contents: vec2u, pixels: vec4u) -> vec4f {
    const QUAD_VERTICES = 6u;
    let cell = vertex / QUAD_VERTICES;
    let strip = vertex % 3u + vertex % QUAD_VERTICES / 3u;
    let first = vec2u(cell % view.cells_across, cell / view.cells_across) * SKL_CELL_PIXELS;
    let is_marked = cells[cell] == cell_mark(contents.x) || cells[cell] == cell_mark(contents.y);
    let is_drawn = is_marked && all(first >= pixels.xy) && all(first < pixels.zw);
    let pixel = first + vec2u(strip % 2u, strip / 2u) * select(0u, SKL_CELL_PIXELS, is_drawn);
    return vec4f((vec2f(pixel) / vec2f(view_size()) * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
}
