// What the passes that light sheer and clear bodies bind, before a texture of their own.
#include "stage/figure_surface.wgsl"
#include "stage/glazing.wgsl"

@group(0) @binding(8) var<uniform> sky: skl_stage_sky;
@group(0) @binding(9) var<uniform> lights: skl_stage_lights;
@group(0) @binding(10) var shadow_atlas: texture_2d<f32>;
@group(0) @binding(11) var<uniform> fluid_pixels: vec4u;
@group(0) @binding(12) var<storage> veil_spans: array<vec2f>;
@group(0) @binding(13) var<storage> veil_tints: array<vec2u>;
