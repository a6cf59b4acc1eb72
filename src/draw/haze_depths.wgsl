// Finds the two depths of each node, for haze_raster.wgsl.
#include "draw/haze_range.wgsl"

@group(0) @binding(1) var block_ranges: texture_2d<f32>;
@group(0) @binding(2) var haze_depths: texture_storage_2d<rg32float, write>;

@compute @workgroup_size(SKL_HAZE_PATCH_NODES, SKL_HAZE_PATCH_NODES)
fn main(@builtin(global_invocation_id) node: vec3u) {
    if (is_node(node.xy)) {
        textureStore(haze_depths, node.xy, range_round(node.xy).xyxy);
    }
}
