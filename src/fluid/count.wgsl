// The first pass of a sort: counts each block's particles, and lists the wet blocks. It also frees
// the table of pages for this sort.
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> particles: array<vec4u>;

var<workgroup> entry_counts: array<atomic<u32>, ENTRIES>;

fn add_to_block(block: vec3u, count: u32) {
    if (atomicAdd(&index[turn.counts + page_number(block)], count) == 0u) {
        let wet = atomicAdd(&index[turn.totals + SKL_TOTAL_BLOCKS], 1u);
        let packed = block.x | (block.y << SKL_BLOCK_BITS) | (block.z << (2u * SKL_BLOCK_BITS));
        set_word(turn.wet + wet * SKL_WET_WORDS + SKL_WET_BLOCK, packed);
    }
}

fn count_particles(slot: u32, thread: u32) {
    if (thread < ENTRIES) {
        atomicStore(&entry_counts[thread], 0u);
    }
    let own = enter(particles[min(slot, turn.most - 1u)], slot);
    var leads = own.is_there;
    if (own.is_pooled) {
        leads = atomicAdd(&entry_counts[own.entry], 1u) == 0u;
    }
    workgroupBarrier();
    let count = select(1u, atomicLoad(&entry_counts[own.entry]), own.is_pooled);
    workgroupBarrier();
    if (leads) {
        add_to_block(own.block, count);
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
