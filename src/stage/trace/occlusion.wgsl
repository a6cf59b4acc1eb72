// Ambient occlusion at half size, after McGuire's Alchemy (2011). Each pixel of a 4 x 4 block turns
// its taps differently, and openness.wgsl averages the block.
#include "stage/view.wgsl"

@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var occlusion: texture_storage_2d<rg32float, write>; // Openness, distance.

override TAPS: u32;

const REACH = 0.075; // Radians, so that it suits a scene of any size.
const STRENGTH = 2.2;
const LEAST_RISE = 0.12; // As a sine; below it, a curved surface would shade itself.

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(occlusion)) {
        return;
    }
    let pixel = id.xy * 2u;
    let depth = textureLoad(depths, pixel, 0).x;
    let normal = textureLoad(normals, pixel, 0).xyz;
    let position = position_at(vec2f(pixel), depth);
    let reach_metres = REACH * distance_at(depth);
    let rank = f32((id.x % 4u) * 4u + id.y % 4u);

    var hidden = 0.0;
    for (var tap = 0u; tap < TAPS; tap++) {
        let angle = GOLDEN_ANGLE * (f32(tap) + rank * f32(TAPS));
        let share = (f32(tap) + (rank + 0.5) / 16.0) / f32(max(TAPS, 1u));
        let offset = vec2f(cos(angle), sin(angle)) * (1.5 + share * REACH / pixel_angle());
        let other = clamp(round(vec2f(pixel) + offset), vec2f(), view.size - 1.0);
        let toward = position_at(other, textureLoad(depths, vec2u(other), 0).x) - position;
        let gap = max(length(toward), 1.0e-6);
        let rise = saturate(dot(toward, normal) / gap - LEAST_RISE);
        hidden += rise * saturate(2.0 - gap / reach_metres);
    }
    let openness = saturate(1.0 - STRENGTH * hidden / f32(max(TAPS, 1u)));
    textureStore(occlusion, id.xy, vec4f(openness, distance_at(depth), 0.0, 0.0));
}
