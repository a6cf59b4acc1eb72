// As depth.wgsl, keeping two opposite samples so that sprites follow an anti-aliased edge.
#include "draw/view.wgsl"

@group(0) @binding(1) var host_depth: texture_multisampled_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<rg32float, write>;

@compute @workgroup_size(TILE_STRIPS.x, TILE_STRIPS.y)
fn main(@builtin(global_invocation_id) strip: vec3u) {
    for (var row = 0u; row < SKL_STRIP_PIXELS; row++) {
        let pixel = within_view(strip_pixel(strip.xy, row));
        let first = depth_in_metres(pixel, textureLoad(host_depth, pixel, 0).x);
        let last = depth_in_metres(pixel, textureLoad(host_depth, pixel, 3).x);
        textureStore(depths, pixel, vec4f(first, last, 0.0, 0.0));
    }
}
