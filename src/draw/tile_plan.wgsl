// Numbers the chunks' entries. Sprites whose entries do not fit the list are the farthest, and stay
// with hardware raster, which draws them first: none is lost, and the order holds.
#include "draw/tile_entries.wgsl"

@group(0) @binding(1) var<storage> order: SortList;
@group(0) @binding(2) var<storage, read_write> split: skl_split;
@group(0) @binding(3) var<storage> entry_ends: array<u32>;

const_assert SKL_SORT_MAX_CHUNKS == 4u * SCAN_THREADS;

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let first = 4u * thread;
    let stored = vec4u(split.chunk_ends[first], split.chunk_ends[first + 1u],
                       split.chunk_ends[first + 2u], split.chunk_ends[first + 3u]);
    let ends = running_sums(counted(stored, thread, view.chunks));
    let scan = scan_workgroup(thread, add_entries(0u, ends.w));
    for (var i = 0u; i < 4u; i++) {
        split.chunk_ends[first + i] = add_entries(ends[i], scan.before);
    }
    var total = scan.total;
    storageBarrier();
    if (thread != 0u) {
        return;
    }
    var left_over = 0u;
    if (total > view.tile_list_capacity) {
        split.overflows++;
        let first_left = owner_of(view.tile_list_capacity);
        total = view.tile_list_capacity - first_left.ordinal;
        left_over = order.count - split.haze_end - first_left.place;
    }
    split.tile_entries = total;
    split.raster_draw = sprites_draw(left_over);
    split.composite_draw = composite_draw(order.count != 0u);
}
