// Clears the spent grid, for a substep that cannot.
#include "fluid/spent.wgsl"

@group(0) @binding(0) var<uniform> tick: skl_fluid_tick;
@group(0) @binding(1) var<uniform> turn: skl_turn;
@group(0) @binding(2) var<storage> index: array<u32>;
@group(0) @binding(3) var<storage, read_write> spent_grid: array<vec4u>;

@compute @workgroup_size(SKL_FLUID_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    clear_spent_grid(id.x, groups.x * SKL_FLUID_THREADS);
}
