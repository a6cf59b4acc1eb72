// One step up the bloom pyramid: mixes a level with the blur of all that are smaller.
#include "stage/stage_shared.h"
#include "stage/film/tent.wgsl"

@group(0) @binding(0) var level: texture_2d<f32>;
@group(0) @binding(1) var smaller: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var spread: texture_storage_2d<rgba16float, write>;

const WIDER_SHARE = 0.52;

fn tap(uv: vec2f) -> vec3f {
    return textureSampleLevel(smaller, linear, uv, 0.0).rgb;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(spread);
    if any(id.xy >= size) {
        return;
    }
    let own = textureLoad(level, id.xy, 0).rgb;
    textureStore(spread, id.xy, vec4f(mix(own, tent(id.xy, size, 2.4, 3u), WIDER_SHARE), 1.0));
}
