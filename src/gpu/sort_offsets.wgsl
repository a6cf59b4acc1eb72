// Turns each digit's counts into the number of that digit in earlier chunks.
#include "gpu/scan.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(0) var<uniform> params: skl_sort_params;
@group(0) @binding(1) var<storage, read_write> tally: DigitTally;

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let share = (params.chunks + SCAN_THREADS - 1u) / SCAN_THREADS;
    let first = thread * share;
    let end = min(first + share, params.chunks);
    for (var digit = group.x; digit < SKL_SORT_DIGITS; digit += groups.x) {
        var sum = 0u;
        for (var chunk = first; chunk < end; chunk++) {
            sum += tally.chunks[chunk][digit];
        }
        let scan = scan_workgroup(thread, sum);
        var before = scan.before;
        for (var chunk = first; chunk < end; chunk++) {
            let count = tally.chunks[chunk][digit];
            tally.chunks[chunk][digit] = before;
            before += count;
        }
        if (thread == 0u) {
            tally.totals[digit] = scan.total;
        }
    }
}
