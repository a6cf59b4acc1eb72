// What a pass needs to tell which land is at a pixel.
#include "stage/land/ground.wgsl"
#include "stage/land/seen_land.wgsl"

@group(0) @binding(1) var depths: texture_2d<f32>;
@group(0) @binding(2) var seens: texture_2d<u32>;
@group(0) @binding(3) var<storage> patches: array<skl_stage_patch>;
@group(0) @binding(4) var<storage> blades: array<skl_stage_blade>;
