// The last pass of a sort: files each particle in its block's slots. The last to reach a block that
// is not crowded claims its pages.
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> particles: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> sorted: array<vec4u>;

var<workgroup> entry_ranks: array<u32, ENTRIES>;

// Counting down leaves the block's count at zero for the next sort.
fn take_ranks(block: vec3u, count: u32) -> u32 {
    return atomicSub(&index[turn.counts + page_number(block)], count) - count;
}

fn file(slot: u32, thread: u32) {
    let own = enter(particles[min(slot, turn.most - 1u)], slot, thread);
    var first = 0u;
    var id = 0u;
    var rank = own.rank;
    if (own.is_there) {
        first = word(turn.firsts + page_number(own.block));
        id = word(turn.earlier_ids + slot);
    }
    if (own.is_there && !own.is_pooled) {
        rank = take_ranks(own.block, 1u);
    } else if (own.is_there && rank == 0u) {
        entry_ranks[own.entry] = take_ranks(own.block, own.count);
    }
    workgroupBarrier();
    if (own.is_there) {
        rank += select(0u, entry_ranks[own.entry], own.is_pooled);
        let place = (first & ~SKL_SPARSE_BIT) + rank;
        sorted[place] = own.particle;
        set_word(turn.ids + place, id);
        if (rank == 0u && (first & SKL_SPARSE_BIT) != 0u) {
            for (var which = 0u; which < SKL_TILE_PAGES; which++) {
                claim_page(own.block, which);
            }
        }
    }
}

@compute @workgroup_size(SKL_FLUID_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    let threads = groups.x * SKL_FLUID_THREADS;
    for (var start = id.x * SKL_FLUID_THREADS; start < turn.most; start += threads) {
        file(start + thread, thread);
    }
}
