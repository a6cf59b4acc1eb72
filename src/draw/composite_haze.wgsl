// Blends the haze over the host's colour, on the raster path.
#include "draw/haze_pixel.wgsl"
#include "draw/mask.wgsl"

@group(0) @binding(1) var haze_depths: texture_2d<f32>;
@group(0) @binding(2) var near_haze: texture_2d<f32>;
@group(0) @binding(3) var far_haze: texture_2d<f32>;
@group(0) @binding(4) var depths: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return screen_corner(index);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = within_view(vec2u(position.xy));
    return for_target(haze_in_cell(cell_of(pixel), position.xy, scene_depths(depths, pixel)));
}
