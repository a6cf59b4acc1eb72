// Prefix sums across a workgroup, and the even split of a list between workgroups.

const SCAN_THREADS = 256u;
const SCAN_ROW = 16u;

var<workgroup> scan_sums: array<u32, SCAN_THREADS>;

struct Scan {
    before: u32, // The sum over lower threads.
    total: u32,
}

// Every thread of the workgroup calls it.
fn scan_workgroup(thread: u32, value: u32) -> Scan {
    scan_sums[thread] = value;
    workgroupBarrier();
    if (thread < SCAN_THREADS / SCAN_ROW) {
        var sum = 0u;
        for (var i = thread * SCAN_ROW; i < (thread + 1u) * SCAN_ROW; i++) {
            sum += scan_sums[i];
            scan_sums[i] = sum;
        }
    }
    workgroupBarrier();
    var scan = Scan(scan_sums[thread] - value, 0u);
    for (var row = 0u; row < SCAN_THREADS / SCAN_ROW; row++) {
        let sum = scan_sums[(row + 1u) * SCAN_ROW - 1u];
        scan.before += select(0u, sum, row < thread / SCAN_ROW);
        scan.total += sum;
    }
    workgroupBarrier();
    return scan;
}

// Each of `chunks` workgroups takes so many consecutive items, in whole rounds of its threads.
fn chunk_length(count: u32, chunks: u32) -> u32 {
    let round = chunks * SCAN_THREADS;
    return (count + round - 1u) / round * SCAN_THREADS;
}

// The first item of a chunk, and the one after its last.
fn chunk_span(count: u32, chunks: u32, chunk: u32) -> vec2u {
    return min(vec2u(chunk, chunk + 1u) * chunk_length(count, chunks), vec2u(count));
}
