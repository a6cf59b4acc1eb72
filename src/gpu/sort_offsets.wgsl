// Turns each digit's counts into the number of that digit in earlier chunks.
#include "gpu/scan.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(0) var<uniform> params: skl_sort_params;
@group(0) @binding(1) var<storage, read_write> tally: DigitTallyInFours;

const_assert SKL_SORT_MAX_CHUNKS == 4u * SCAN_THREADS;

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var digit = group.x; digit < SKL_SORT_DIGITS; digit += groups.x) {
        let counts = counted(tally.chunks[digit][thread], thread, params.chunks);
        let scan = scan_workgroup(thread, sum_of(counts));
        tally.chunks[digit][thread] = scan.before + running_sums(counts) - counts;
        if (thread == 0u) {
            tally.totals[digit] = scan.total;
        }
    }
}
