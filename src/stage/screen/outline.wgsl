// A texel of the sketch: the G-buffer in brief, usually at half size. It stands for the first of
// its pixels.
#include "stage/screen/screen_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(5) var<uniform> plan: skl_screen_plan;

struct Outline {
    depth: f32,
    normal: vec3f, // Of the geometry, without bumps.
    blur: f32,     // Roughness, or in the reflections' own sketch the width of their blur.
}

fn packed_outline(outline: Outline) -> vec4u {
    let bytes = pack4x8snorm(vec4f(outline.normal, 2.0 * outline.blur - 1.0));
    return vec4u(bitcast<u32>(outline.depth), bytes, 0u, 0u);
}

fn texel_ray(texel: vec2u) -> vec3f {
    return ray_through(vec2f(texel * plan.shrink));
}

fn texel_angle() -> f32 {
    return pixel_angle() * f32(plan.shrink);
}
