// Counts the items in each chunk of the grid's cells.
#include "bodies/grid/grid_chunk.wgsl"

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = turn.first + id.x;
    let scan = scan_workgroup(thread, sum_of(sums_from(chunk * CHUNK_FOURS + 4u * thread)));
    if (thread == 0u) {
        cells[turn.given.x + chunk] = scan.total;
    }
}
