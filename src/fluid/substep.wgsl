// A substep of a fluid that meets no bodies.
#include "fluid/blocks.wgsl"
#include "fluid/spent.wgsl"

@group(0) @binding(6) var<storage, read_write> spent_grid: array<vec4u>;

fn meet_guests(slot: u32, position: vec3u, touch: ptr<function, Touch>) {}
