// Finds where each tile's entries start, once they are sorted by tile.
#include "draw/view.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(1) var<storage> entries: SortList;
@group(0) @binding(2) var<storage, read_write> tile_starts: array<u32>;

fn first_entry_from(tile: u32) -> u32 {
    var low = 0u;
    var high = entries.count;
    while (low < high) {
        let middle = (low + high) / 2u;
        if (entries.items[middle].x < tile) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    return low;
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let tiles = view.tiles_across * view.tiles_down;
    for (var tile = id.x; tile <= tiles; tile += groups.x * SKL_DRAW_THREADS) {
        tile_starts[tile] = first_entry_from(tile);
    }
}
