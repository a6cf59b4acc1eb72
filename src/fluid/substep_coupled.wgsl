// A substep of a fluid that meets bodies. Its berth takes the last binding that there is, so
// clear.wgsl clears the spent grid.
#include "fluid/blocks.wgsl"
#include "fluid/guests.wgsl"

@group(0) @binding(6) var<storage, read_write> berth: Berth;

fn clear_spent_grid(first: u32, threads: u32) {}
