// What the passes that sum the grid's counts share. Each is given where in `cells` the chunks'
// totals are, or 0 if there are none.
#include "bodies/pass.wgsl"
#include "gpu/scan.wgsl"

@group(0) @binding(2) var<storage, read> filings: array<vec4u>;
@group(0) @binding(3) var<storage, read_write> cells: array<u32>;

const CHUNK_FOURS = SKL_CHUNK_CELLS / 4u;
const_assert CHUNK_FOURS == 4u * SCAN_THREADS;

// The sums of four fours of counts.
fn sums_from(four: u32) -> vec4u {
    return vec4u(sum_of(filings[four]), sum_of(filings[four + 1u]), sum_of(filings[four + 2u]),
                 sum_of(filings[four + 3u]));
}
