// Gives the haze the smooth sprites in front of the first that is not, and raster all the rest.
// No sprite of the haze then has a finer one in front of it, so the layers blend in exact order.
#include "draw/sprite.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(1) var<storage> order: SortList;
@group(0) @binding(2) var<storage, read_write> split: skl_split;

var<workgroup> haze_end: atomic<u32>;

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let candidates = select(0u, order.count, view_has(SKL_VIEW_REDUCES));
    if (thread == 0u) {
        atomicStore(&haze_end, candidates);
    }
    workgroupBarrier();
    var place = thread;
    while (place < atomicLoad(&haze_end) && (order.items[place].x & KEY_SMOOTH) != 0u) {
        place += SKL_DRAW_THREADS;
    }
    atomicMin(&haze_end, place);
    workgroupBarrier();
    if (thread == 0u) {
        let end = atomicLoad(&haze_end);
        split.haze_end = end;
        split.haze_draw = sprites_draw(end);
        split.raster_draw = sprites_draw(order.count - end);
        split.composite_draw = composite_draw(end != 0u);
    }
}
