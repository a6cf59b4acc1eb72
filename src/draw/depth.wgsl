// Turns the host's depth into metres, so that no other pass depends on its kind.
#include "draw/view.wgsl"

@group(0) @binding(1) var host_depth: texture_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<r32float, write>;

@compute @workgroup_size(TILE_STRIPS.x, TILE_STRIPS.y)
fn main(@builtin(global_invocation_id) strip: vec3u) {
    var values: vec4f;
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        values[row] = textureLoad(host_depth, within_view(strip_pixel(strip.xy, row)), 0).x;
    }
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        let pixel = within_view(strip_pixel(strip.xy, row));
        textureStore(depths, pixel, vec4f(depth_in_metres(pixel, values[row])));
    }
}
