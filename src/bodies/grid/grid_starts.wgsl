// Finds each cell's first entry: the sum of the counts before it.
#include "bodies/grid/grid_chunk.wgsl"

// One thread's share of the items in earlier chunks.
fn share_before(chunk: u32, thread: u32) -> u32 {
    var sum = 0u;
    if (turn.given.x != 0u) {
        for (var earlier = thread; earlier < chunk; earlier += SCAN_THREADS) {
            sum += cells[turn.given.x + earlier];
        }
    } else {
        for (var earlier = 0u; earlier < chunk; earlier++) {
            sum += sum_of(sums_from(earlier * CHUNK_FOURS + 4u * thread));
        }
    }
    return sum;
}

fn write_four(four: u32, start: u32) {
    let starts = start + running_sums(filings[four]) - filings[four];
    cells[4u * four] = starts.x;
    cells[4u * four + 1u] = starts.y;
    cells[4u * four + 2u] = starts.z;
    cells[4u * four + 3u] = starts.w;
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = turn.first + id.x;
    let four = chunk * CHUNK_FOURS + 4u * thread;
    let sums = sums_from(four);
    let earlier = scan_workgroup(thread, share_before(chunk, thread)).total;
    let starts = earlier + scan_workgroup(thread, sum_of(sums)).before + running_sums(sums) - sums;
    write_four(four, starts.x);
    write_four(four + 1u, starts.y);
    write_four(four + 2u, starts.z);
    write_four(four + 3u, starts.w);
}
