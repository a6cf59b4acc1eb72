// Counts the tile entries of the sprites in each chunk.
#include "draw/tile_entries.wgsl"

@group(0) @binding(1) var<storage> order: SortList;
@group(0) @binding(2) var<storage, read_write> split: skl_split;
@group(0) @binding(3) var<storage, read_write> entry_ends: array<u32>;
@group(0) @binding(4) var<storage> boxes: array<vec2u>;

var<workgroup> shared_haze_end: u32;

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) {
        shared_haze_end = split.haze_end;
    }
    let haze_end = workgroupUniformLoad(&shared_haze_end);
    let span = chunk_span(order.count - haze_end, view.chunks, group.x);
    var total = 0u;
    for (var first = span.x; first < span.y; first += SCAN_THREADS) {
        let place = first + thread;
        var count = 0u;
        if (place < span.y) {
            let tiles = tiles_of(boxes[order.items[haze_end + place].y]);
            count = tiles.z * tiles.w;
        }
        let scan = scan_workgroup(thread, count);
        if (place < span.y) {
            entry_ends[place] = add_entries(total, scan.before + count);
        }
        total = add_entries(total, scan.total);
    }
    if (thread == 0u) {
        split.chunk_ends[group.x] = total;
    }
}
