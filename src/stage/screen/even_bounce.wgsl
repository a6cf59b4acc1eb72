// Averages the bounce over 4 x 4 texels of one surface. It runs with ever narrower gaps.
#include "stage/screen/sketch.wgsl"

@group(0) @binding(1) var uneven: texture_2d<f32>;
@group(0) @binding(2) var<uniform> block: vec4f; // Its corner and its gaps, in texels.
@group(0) @binding(7) var bounce: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(bounce)) {
        return;
    }
    let own = outline_at(id.xy);
    let offset = offset_of(id.xy, own);
    let slack = texel_angle() * distance_at(own.depth);
    var sum = vec4f();
    var total = 1.0e-6;
    for (var index = 0u; index < select(0u, 16u, own.depth > 0.0); index++) {
        let texel = nearest_texel(vec2f(id.xy) + vec2f(vec2u(index % 4u, index / 4u)) * block.zw + block.xy);
        let other = outline_at(texel);
        let weight = kinship(own.normal, offset_of(texel, other) - offset, slack) *
                     saturate(2.5 * dot(own.normal, other.normal) - 1.2);
        sum += weight * textureLoad(uneven, texel, 0);
        total += weight;
    }
    textureStore(bounce, id.xy, sum / total);
}
