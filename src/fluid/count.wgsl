// The first pass of a sort: counts each block's particles, and lists the wet blocks. It also frees
// the table of pages for this sort.
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> particles: array<vec4u>;

fn add_to_block(block: vec3u, count: u32) {
    if (atomicAdd(&index[turn.counts + page_number(block)], count) == 0u) {
        let wet = atomicAdd(&index[turn.totals + SKL_TOTAL_BLOCKS], 1u);
        let packed = block.x | (block.y << SKL_BLOCK_BITS) | (block.z << (2u * SKL_BLOCK_BITS));
        set_word(turn.wet + wet * SKL_WET_WORDS + SKL_WET_BLOCK, packed);
    }
}

fn count_particles(slot: u32, thread: u32) {
    let own = enter(particles[min(slot, turn.most - 1u)], slot, thread);
    workgroupBarrier();
    if (own.is_there && own.rank == 0u) {
        add_to_block(own.block, own.count);
    }
}

@compute @workgroup_size(SKL_FLUID_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let threads = groups.x * SKL_FLUID_THREADS;
    let first = id.x * SKL_FLUID_THREADS;
    for (var start = first; start < turn.most; start += threads) {
        count_particles(start + thread, thread);
    }
    let end = min(SKL_FIRST_PAGE + word(turn.stale_totals + SKL_TOTAL_PAGES), tick.page_capacity);
    for (var place = SKL_FIRST_PAGE + first + thread; place < end; place += threads) {
        set_word(turn.table + word(turn.owners + place), 0u);
    }
}
