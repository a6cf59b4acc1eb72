// Prefix sums across a workgroup, and the even split of a list between workgroups.
//
// wgpu guards every loop with a counter, which keeps drivers from unrolling it. So where speed
// matters, here and in the shaders that draw, short loops are written out in fours.

const SCAN_THREADS = 256u;

var<workgroup> scan_sums: array<u32, SCAN_THREADS>;

struct Scan {
    before: u32, // The sum over lower threads.
    total: u32,
}

const LANES = vec4u(0u, 1u, 2u, 3u);

fn sum_of(values: vec4u) -> u32 {
    return values.x + values.y + values.z + values.w;
}

fn running_sums(values: vec4u) -> vec4u {
    let pair = values.x + values.y;
    return vec4u(values.x, pair, pair + values.z, pair + values.z + values.w);
}

// Adds four counts to a scan. Those whose places are below `own` lie before it.
fn add_four(scan: Scan, counts: vec4u, first_place: u32, own: u32) -> Scan {
    let lower = select(vec4u(), counts, first_place + LANES < vec4u(own));
    return Scan(scan.before + sum_of(lower), scan.total + sum_of(counts));
}

// Every thread of the workgroup calls it. Each round joins four runs of threads into one.
fn scan_workgroup(thread: u32, value: u32) -> Scan {
    var scan = Scan(0u, value);
    for (var shift = 0u; (1u << shift) < SCAN_THREADS; shift += 2u) {
        scan_sums[thread] = scan.total;
        workgroupBarrier();
        let own = (thread >> shift) % 4u;
        let at = thread - (own << shift) + (LANES << vec4u(shift));
        let sums = vec4u(scan_sums[at.x], scan_sums[at.y], scan_sums[at.z], scan_sums[at.w]);
        scan = add_four(Scan(scan.before, 0u), sums, 0u, own);
        workgroupBarrier();
    }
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
