// The first pass of a sort: counts each block's particles, and lists the wet blocks. It also frees
// the table of pages for this sort.
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> particles: array<vec4u>;

@compute @workgroup_size(SKL_FLUID_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let threads = groups.x * SKL_FLUID_THREADS;
    let count = word(turn.earlier_totals + SKL_TOTAL_PARTICLES);
    for (var slot = id.x; slot < count; slot += threads) {
        let particle = particles[slot];
        let block = block_of(particle);
        if (!is_gone(particle) && atomicAdd(&index[turn.counts + page_number(block)], 1u) == 0u) {
            let wet = atomicAdd(&index[turn.totals + SKL_TOTAL_BLOCKS], 1u);
            let packed = block.x | (block.y << SKL_BLOCK_BITS) | (block.z << (2u * SKL_BLOCK_BITS));
            set_word(turn.wet + wet * SKL_WET_WORDS + SKL_WET_BLOCK, packed);
        }
    }
    let end = min(SKL_FIRST_PAGE + word(turn.stale_totals + SKL_TOTAL_PAGES), tick.page_capacity);
    for (var place = SKL_FIRST_PAGE + id.x; place < end; place += threads) {
        set_word(turn.table + word(turn.owners + place), 0u);
    }
}
