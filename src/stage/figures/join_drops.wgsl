// Makes one surface of a liquid's drops, by averaging the normals of those that touch. It runs
// coarsely and then finely. The result's alpha is the share of the neighbourhood that is liquid,
// which is small for a lone drop.
#include "stage/view.wgsl"

@group(0) @binding(1) var drops: texture_2d<f32>; // See figure_drops.wgsl.
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var normals: texture_2d<f32>;
@group(0) @binding(4) var joined: texture_storage_2d<rgba16float, write>;

override IS_COARSE: bool;

// In a drop's radii.
const COARSE_STRIDE = 2.0;
const FINE_STRIDE = 0.7;
const DEPTH_RANGE = 10.0;

const TAPS = 24u;

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(joined)) {
        return;
    }
    let radius = textureLoad(drops, id.xy, 0).w;
    let metres = distance_at(textureLoad(depths, id.xy, 0).x);
    let range = DEPTH_RANGE * radius * metres * pixel_angle();
    let reach = 2.5 * select(FINE_STRIDE, COARSE_STRIDE, IS_COARSE) * radius;
    let own = textureLoad(normals, id.xy, 0);
    var sum = vec4f();
    var found = 0.0;
    var sought = 0.0;
    for (var tap = 0u; tap < select(0u, TAPS, radius > 0.0); tap++) {
        let share = (f32(tap) + 0.5) / f32(TAPS);
        let angle = GOLDEN_ANGLE * f32(tap);
        let offset = vec2f(cos(angle), sin(angle)) * sqrt(share) * reach;
        let texel = vec2u(clamp(round(vec2f(id.xy) + offset), vec2f(), view.size - 1.0));
        let apart = (distance_at(textureLoad(depths, texel, 0).x) - metres) / range;
        let weight = (1.0 - 0.8 * share) * saturate(1.0 - apart * apart);
        sum += textureLoad(normals, texel, 0) * weight;
        found += weight;
        sought += 1.0 - 0.8 * share;
    }
    let mean = sum / max(found, 1.0e-6);
    let bulk = select(mean.w, found / max(sought, 1.0e-6), IS_COARSE);

    // A lone drop keeps its own roundness.
    let normal = mix(own.xyz, mean.xyz, smoothstep(0.15, 0.45, bulk));
    textureStore(joined, id.xy, vec4f(normal, bulk));
}
