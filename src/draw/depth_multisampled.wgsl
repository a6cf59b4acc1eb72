// As depth.wgsl, keeping two opposite samples so that sprites follow an anti-aliased edge.
#include "draw/view.wgsl"

@group(0) @binding(1) var host_depth: texture_multisampled_2d<f32>;
@group(0) @binding(2) var depths: texture_storage_2d<rg32float, write>;

@compute @workgroup_size(SKL_TILE_PIXELS, SKL_TILE_PIXELS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if (all(id.xy < view_size())) {
        let first = depth_in_metres(id.xy, textureLoad(host_depth, id.xy, 0).x);
        let last = depth_in_metres(id.xy, textureLoad(host_depth, id.xy, 3).x);
        textureStore(depths, id.xy, vec4f(first, last, 0.0, 0.0));
    }
}
