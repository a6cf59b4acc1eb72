// Shrinks a picture to a third, or its bright light to a half.
#include "stage/stage_shared.h"
#include "stage/film/tent.wgsl"

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var smaller: texture_storage_2d<rgba16float, write>;

override KEEPS_ONLY_BRIGHT: bool;

const HALF_BRIGHT = 1.0; // Half of a colour this bright is kept.
const BRIGHTEST_KEPT = 24.0; // So that one glint cannot flood the picture.

fn tap(uv: vec2f) -> vec3f {
    let color = textureSampleLevel(larger, linear, uv, 0.0).rgb;
    if !KEEPS_ONLY_BRIGHT {
        return color;
    }
    let peak = max(color.r, max(color.g, color.b));
    return color * peak * min(peak, BRIGHTEST_KEPT) / (peak * peak + HALF_BRIGHT * HALF_BRIGHT);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(smaller);
    if any(id.xy >= size) {
        return;
    }
    textureStore(smaller, id.xy, vec4f(tent(id.xy, size, select(0.62, 0.375, KEEPS_ONLY_BRIGHT), select(3u, 2u, KEEPS_ONLY_BRIGHT)), 1.0));
}
