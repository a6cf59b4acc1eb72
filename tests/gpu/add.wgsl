// Adds a multiple of one word of a table to a running total.
override scale = 1u;

@group(0) @binding(0) var<uniform> index: u32;
@group(0) @binding(1) var<storage, read> table: array<u32>;
@group(0) @binding(2) var<storage, read_write> total: u32;

@compute @workgroup_size(1)
fn main() {
    total += scale * table[index];
}
