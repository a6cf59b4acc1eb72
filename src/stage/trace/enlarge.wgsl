// Gives each pixel what was found at those of its nearest sites that are on its own surface.
#include "stage/trace/signals.wgsl"

@group(0) @binding(5) var openness: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var lamp_share: texture_storage_2d<rgba16float, write>;
@group(0) @binding(7) var depths: texture_2d<f32>;
@group(0) @binding(8) var normals: texture_2d<f32>;

// A rough lobe is as open as the hemisphere. For a smooth one, Lagarde and de Rousiers' fit (2014)
// gives the creases that are too fine for its ray.
fn specular_openness(ambient: f32, traced: f32, facing: f32, roughness: f32) -> f32 {
    let fitted = saturate(pow(facing + ambient + 1.0e-6, exp2(-16.0 * roughness * roughness - 1.0)) - 1.0 + ambient);
    return mix(min(traced, fitted), ambient, smoothstep(0.5, 0.9, roughness));
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    const LEAST_TENT = 0.05; // The only site on a pixel's surface may be the furthest.
    if is_outside(id.xy, vec2u(view.size)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0).x;
    let stored = textureLoad(normals, id.xy, 0);
    let position = position_at(vec2f(id.xy), depth);
    let place = vec2f(id.xy) / siting.spacing - 0.5;
    var sums: Sums;
    for (var index = 0; index < select(0, 4, depth > 0.0); index++) {
        let texel = vec2i(floor(place)) + vec2i(index & 1, index >> 1u);
        let tent = 1.0 + LEAST_TENT - abs(place - vec2f(texel));
        add_site(&sums, texel, tent.x * tent.y, Site(position, stored.xyz, distance_at(depth), stored.w));
    }
    let mean = mean_of(sums, LEAST_TENT);
    if HAS_OCCLUSION {
        let ambient = saturate((mean[0].x + 1.0e-4) / (mean[0].y + 1.0e-4));
        let facing = saturate(dot(stored.xyz, normalize(view.eye - position)));
        let specular = specular_openness(ambient, mean[0].z, facing, abs(stored.w));
        textureStore(openness, id.xy, vec4f(ambient, specular, 1.0, 1.0));
    }
    if HAS_LAMPS {
        textureStore(lamp_share, id.xy, select(vec4f(1.0), mean[1] / max(mean[1].w, 1.0e-20), mean[1].w > 0.0));
    }
}
