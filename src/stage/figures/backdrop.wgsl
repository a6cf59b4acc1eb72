// A copy of the picture for clear bodies to bend. Its alpha is the distance at which a line of
// sight leaves the nearest of them, or meets something solid.
#include "stage/view.wgsl"

@group(0) @binding(1) var lit: texture_2d<f32>;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var backs: texture_2d<f32>;
@group(0) @binding(4) var backdrop: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(backdrop)) {
        return;
    }
    let depth = max(textureLoad(depths, id.xy, 0).x, textureLoad(backs, id.xy, 0).x);
    textureStore(backdrop, id.xy, vec4f(textureLoad(lit, id.xy, 0).rgb, distance_at(depth)));
}
