// Turns the host's depth into metres, so that no other pass depends on its kind.
#include "draw/view.wgsl"

@group(0) @binding(1) var host_depth: texture_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<r32float, write>;

@compute @workgroup_size(SKL_TILE_PIXELS, SKL_TILE_PIXELS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if (all(id.xy < view_size())) {
        let depth = depth_in_metres(id.xy, textureLoad(host_depth, id.xy, 0).x);
        textureStore(depths, id.xy, vec4f(depth));
    }
}
