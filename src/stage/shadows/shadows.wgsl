// Reads the shadow maps. skl_stage_add_shadows binds them.
#include "stage/materials/shading.wgsl"
#include "stage/noise.wgsl"
#include "stage/shadows/shadows_shared.h"

@group(0) @binding(16) var<uniform> shadows: skl_shadow_table;
@group(0) @binding(17) var still_atlas: texture_depth_2d;
@group(0) @binding(18) var moving_atlas: texture_depth_2d;
@group(0) @binding(19) var is_nearer: sampler_comparison;
@group(0) @binding(31) var stains: texture_2d<f32>; // See figures/stain.wgsl.

override HAS_STAINS: bool = false;

const SHADOW_OFFSET_TEXELS = 2.2;

// How much a map counts at a point, from 0 to 1.
fn map_hold(map: u32, position: vec3f) -> f32 {
    let depth = 1.0 - distance(position, shadows.maps[map].centre) / shadows.maps[map].radius;
    return saturate(depth / SKL_CASCADE_BLEND_SHARE);
}

// A texel of the atlas, a depth, and how far the point is within the map's square, up to 1.
fn map_place(map: u32, position: vec3f, lit_side: vec3f, wander: vec2f) -> vec4f {
    let shadow = shadows.maps[map];
    let texel_metres = shadow.texel_span * (shadow.to_clip * vec4f(position, 1.0)).w;
    let lifted = position + lit_side * texel_metres * (SHADOW_OFFSET_TEXELS + length(wander));
    let clip = shadow.to_clip * vec4f(lifted, 1.0);
    let seen = clip.xyz / max(clip.w, 1.0e-6);
    let centre = (seen.xy * vec2f(0.5, -0.5) + 0.5) * shadow.size + wander;
    let point = shadow.corner + clamp(centre, vec2f(2.0), vec2f(shadow.size - 2.0));
    let depth = shadow.least_depth + shadow.depth_span * saturate(seen.z);
    return vec4f(point, depth, saturate(200.0 - max(abs(seen.x), abs(seen.y)) * 200.0));
}

// A tent over 4 x 4 texels, from four bilinear comparisons (Castaño, 2013).
fn filtered_light(atlas: texture_depth_2d, place: vec3f) -> f32 {
    let nearest = round(place.xy);
    let blend = place.xy - nearest + 0.5;
    let low_weight = 3.0 - 2.0 * blend;
    let high_weight = 1.0 + 2.0 * blend;
    let size = vec2f(textureDimensions(atlas));
    let low = (nearest + (2.0 - blend) / low_weight - 1.5) / size;
    let high = (nearest + blend / high_weight + 0.5) / size;
    var sum = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let is_high = vec2u(corner % 2u, corner / 2u) == vec2u(1u);
        let weights = select(low_weight, high_weight, is_high);
        sum += weights.x * weights.y *
               textureSampleCompareLevel(atlas, is_nearer, select(low, high, is_high), place.z);
    }
    return sum / 16.0;
}

fn stain_at(place: vec2f) -> vec3f {
    let first = vec2u(place - 0.5);
    let blend = fract(place - 0.5);
    let upper = mix(textureLoad(stains, first, 0), textureLoad(stains, first + vec2u(1u, 0u), 0), blend.x);
    let lower = mix(textureLoad(stains, first + vec2u(0u, 1u), 0), textureLoad(stains, first + 1u, 0), blend.x);
    let stain = mix(upper, lower, blend.y);
    return 1.0 - stain.a + SKL_STAGE_BRIGHTEST_STAIN * stain.rgb;
}

// Each map takes its share of what the finer ones left. What the last leaves is lit.
fn chain_light(atlas: texture_depth_2d, chain: vec2u, is_stained: bool, position: vec3f,
               lit_side: vec3f, wander: vec2f) -> vec3f {
    var sum = vec3f();
    var left = 1.0;
    for (var map = chain.x; map < chain.y && left > 0.0; map++) {
        while map + 1u < chain.y && map_hold(map, position) == 0.0 {
            map++;
        }
        let place = map_place(map, position, lit_side, wander);
        var light = vec3f(filtered_light(atlas, place.xyz));
        if HAS_STAINS {
            light *= select(vec3f(1.0), stain_at(place.xy), is_stained);
        }
        let share = left * map_hold(map, position) * place.w;
        sum += light * share;
        left -= share;
    }
    return sum + left;
}

// The share of a light that gets past what its maps hold.
fn mapped_shadow(index: u32, at: Shading, to_light: vec3f, pixel: vec2f) -> vec3f {
    let angle = 2.0 * PI * (pixel_noise(pixel) + 3.0 * view.sample_share);
    let wander = vec2f(cos(angle), sin(angle)) * sqrt(view.sample_share) * shadows.wander;
    let lit_side = sign(dot(at.normal, to_light)) * at.normal;
    let chains = shadows.chains[index];
    return chain_light(still_atlas, chains.xy, false, at.position, lit_side, wander) *
           chain_light(moving_atlas, chains.zw, true, at.position, lit_side, wander);
}
