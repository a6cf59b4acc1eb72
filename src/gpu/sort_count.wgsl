// Counts each digit in each chunk of the list.
#include "gpu/scan.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(0) var<uniform> params: skl_sort_params;
@group(0) @binding(1) var<storage, read_write> tally: DigitTally;
@group(0) @binding(2) var<storage> unsorted: SortList;

var<workgroup> counts: array<atomic<u32>, SKL_SORT_DIGITS>;

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    atomicStore(&counts[thread], 0u);
    workgroupBarrier();
    let span = chunk_span(unsorted.count, params.chunks, group.x);
    for (var i = span.x + thread; i < span.y; i += SCAN_THREADS) {
        let key = unsorted.items[i].x;
        if (key != SKL_SORT_DROP) {
            atomicAdd(&counts[digit_of(key, params.shift)], 1u);
        }
    }
    workgroupBarrier();
    tally.chunks[thread][group.x] = atomicLoad(&counts[thread]);
}
