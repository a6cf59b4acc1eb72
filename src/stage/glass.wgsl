// Transparent props, lit and blended over the picture.
#include "stage/glazing.wgsl"
#include "stage/material.wgsl"

@group(0) @binding(3) var<uniform> sky: skl_stage_sky;
@group(0) @binding(4) var<uniform> lights: skl_stage_lights;
@group(0) @binding(5) var shadow_atlas: texture_2d<f32>;
@group(0) @binding(6) var<uniform> fluid_pixels: vec4u;
@group(0) @binding(7) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(8) var<storage> veil_tints: array<vec2u>;

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return glazed(surface_of(in), in.color.a, in.pixel);
}
