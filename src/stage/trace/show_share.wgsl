// The debug views of occlusion and of lamp shadows.
#include "stage/view.wgsl"

@group(0) @binding(1) var shares: texture_2d<f32>;
@group(0) @binding(2) var shown: texture_storage_2d<rgba16float, write>;

override CHANNEL: u32; // 3 shows the colour.

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(shown)) {
        return;
    }
    let share = textureLoad(shares, min(id.xy, textureDimensions(shares) - 1u), 0);
    textureStore(shown, id.xy, vec4f(select(vec3f(share[CHANNEL]), share.rgb, CHANNEL == 3u), 1.0));
}
