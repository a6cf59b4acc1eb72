// Turns the host's depth into metres, so that no other pass depends on its kind.
#include "draw/view.wgsl"

@group(0) @binding(1) var host_depth: texture_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<r32float, write>;

fn load(strip: vec2u, row: u32) -> f32 {
    return textureLoad(host_depth, within_view(strip_pixel(strip, row)), 0).x;
}

@compute @workgroup_size(TILE_STRIPS.x, TILE_STRIPS.y)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let values = vec4f(load(id.xy, 0u), load(id.xy, 1u), load(id.xy, 2u), load(id.xy, 3u));
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        let pixel = within_view(strip_pixel(id.xy, row));
        textureStore(depths, pixel, vec4f(depth_in_metres(pixel, values[row])));
    }
}
