// The last pass of a sort: files each particle in its block's slots. The last to reach a block that
// is not crowded claims its pages.
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> particles: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> sorted: array<vec4u>;

fn file(slot: u32, particle: vec4u) {
    let block = block_of(particle);
    let rank = atomicSub(&index[turn.counts + page_number(block)], 1u) - 1u;
    let first = word(turn.firsts + page_number(block));
    let place = (first & ~SKL_SPARSE_BIT) + rank;
    sorted[place] = particle;
    set_word(turn.ids + place, word(turn.earlier_ids + slot));
    if (rank == 0u && (first & SKL_SPARSE_BIT) != 0u) {
        claim_pages(block);
    }
}

@compute @workgroup_size(SKL_FLUID_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = word(turn.earlier_totals + SKL_TOTAL_PARTICLES);
    for (var slot = id.x; slot < count; slot += groups.x * SKL_FLUID_THREADS) {
        let particle = particles[slot];
        if (!is_gone(particle)) {
            file(slot, particle);
        }
    }
}
