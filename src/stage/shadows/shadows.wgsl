// Reads the shadow maps. skl_stage_add_shadows binds them.
#include "stage/materials/shading.wgsl"
#include "stage/noise.wgsl"
#include "stage/shadows/shadows_shared.h"

@group(0) @binding(16) var<uniform> shadows: skl_stage_shadows;
@group(0) @binding(17) var shadow_atlas: texture_2d<f32>;
@group(0) @binding(18) var stains: texture_2d<f32>; // See figures/stain.wgsl.
@group(0) @binding(19) var shadow_sampler: sampler;

override HAS_STAINS: bool = false;
override PENUMBRA_TEXELS: f32 = 0.0;

const SHADOW_OFFSET_TEXELS = 2.2;

fn is_lit(texel: vec2f, depth: f32) -> f32 {
    return step(textureLoad(shadow_atlas, vec2i(texel), 0).x, depth);
}

// A texel of the atlas, a depth, and how far the point is out of the light's map, up to 1.
// `wander`, in texels, differs between a pixel's samples, which softens the edge.
fn shadow_place(index: u32, at: Shading, to_light: vec3f, wander: vec2f) -> vec4f {
    let shadow = shadows.maps[index];
    let texel_metres = shadow.texel_span * (shadow.to_clip * vec4f(at.position, 1.0)).w;
    let lit_side = sign(dot(at.normal, to_light)) * at.normal;
    let lifted = at.position + lit_side * texel_metres * (SHADOW_OFFSET_TEXELS + length(wander));
    let clip = shadow.to_clip * vec4f(lifted, 1.0);
    let seen = clip.xyz / max(clip.w, 1.0e-6);
    let centre = (seen.xy * vec2f(0.5, -0.5) + 0.5) * shadow.size + wander - 0.5;
    let point = shadow.corner + clamp(centre, vec2f(), vec2f(shadow.size - 2.0));
    return vec4f(point, max(seen.z, 0.0), saturate(max(abs(seen.x), abs(seen.y)) * 20.0 - 19.0));
}

fn shadow_at(place: vec4f) -> f32 {
    let first = floor(place.xy);
    let blend = place.xy - first;
    let depth = place.z;
    let upper = mix(is_lit(first, depth), is_lit(first + vec2f(1.0, 0.0), depth), blend.x);
    let lower = mix(is_lit(first + vec2f(0.0, 1.0), depth), is_lit(first + 1.0, depth), blend.x);
    return max(mix(upper, lower, blend.y), place.w);
}

fn shadow_wander(pixel: vec2f) -> vec2f {
    let angle = 2.0 * PI * (pixel_noise(pixel) + 3.0 * view.sample_share);
    return vec2f(cos(angle), sin(angle)) * sqrt(view.sample_share) * PENUMBRA_TEXELS;
}

// The share of a light that gets past what its map holds.
fn mapped_shadow(index: u32, at: Shading, to_light: vec3f, pixel: vec2f) -> vec3f {
    let place = shadow_place(index, at, to_light, shadow_wander(pixel));
    var share = vec3f(shadow_at(place));
    if HAS_STAINS {
        let uv = (place.xy + 0.5) / vec2f(textureDimensions(stains));
        let stain = textureSampleLevel(stains, shadow_sampler, uv, 0.0) * (1.0 - place.w);
        share *= 1.0 - stain.a + SKL_STAGE_BRIGHTEST_STAIN * stain.rgb;
    }
    return share;
}
