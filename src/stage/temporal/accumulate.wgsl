// Adds one sample to a weighted mean, whose alpha is the weight so far.
#include "stage/temporal/sample_weight.wgsl"
#include "stage/stage_shared.h"

@group(0) @binding(0) var latest: texture_2d<f32>;
@group(0) @binding(1) var earlier: texture_2d<f32>;
@group(0) @binding(2) var mean: texture_storage_2d<rgba16float, write>;

override IS_FIRST: bool;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(mean)) {
        return;
    }
    let color = textureLoad(latest, id.xy, 0).rgb;
    let weight = sample_weight(color);
    var before = vec4f();
    if !IS_FIRST {
        before = textureLoad(earlier, id.xy, 0);
    }
    let total = before.a + weight;
    textureStore(mean, id.xy, vec4f(mix(before.rgb, color, weight / total), total));
}
