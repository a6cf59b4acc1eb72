// Smooths and enlarges the occlusion.
#include "stage/view.wgsl"

@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var occlusion: texture_2d<f32>;
@group(0) @binding(3) var openness: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(openness)) {
        return;
    }
    let metres = distance_at(textureLoad(depths, id.xy, 0).x);
    let last = vec2i(textureDimensions(occlusion)) - 1;
    var sum = vec2f(1.0e-3);
    for (var index = 0; index < 16; index++) {
        let texel = clamp(vec2i(id.xy / 2u) + vec2i(index % 4, index / 4) - 2, vec2i(), last);
        let other = textureLoad(occlusion, texel, 0).xy;
        sum += vec2f(other.x, 1.0) * saturate(1.0 - 12.0 * abs(other.y - metres) / metres);
    }
    textureStore(openness, id.xy, vec4f(sum.x / sum.y));
}
