// The second pass of a sort: gives each wet block its slots and its colliders, and the crowded
// ones their pages.
#include "fields/solids.wgsl"
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> colliders: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> ledger: Ledger;

const THREADS = 64u;

fn nodes_near_block(block: vec3u) -> vec2u {
    let low = tick.corner + vec3f(block * SKL_PAGE_SIDE) * tick.cell_size;
    return nodes_within(low + (1.0 - SKL_WALL_REACH) * tick.cell_size,
                        low + (f32(SKL_TILE_SIDE) - 1.0 + SKL_WALL_REACH) * tick.cell_size);
}

fn allot(wet: u32) {
    let block = unpack_block(word(wet + SKL_WET_BLOCK));
    let count = word(turn.counts + page_number(block));
    let first = atomicAdd(&index[turn.totals + SKL_TOTAL_PARTICLES], count);
    let is_crowded = count >= SKL_CROWDED_BLOCK;
    let nodes = nodes_near_block(block);
    set_word(turn.firsts + page_number(block), first | select(SKL_SPARSE_BIT, 0u, is_crowded));
    set_word(wet + SKL_WET_FIRST, first);
    set_word(wet + SKL_WET_COUNT, count);
    set_word(wet + SKL_WET_FIRST_NODE, nodes.x);
    set_word(wet + SKL_WET_END_NODE, nodes.y);
    if (is_crowded) {
        claim_pages(block);
    }
    if (count >= tick.saturated_block) {
        atomicAdd(&ledger.tallies[SKL_TALLY_SATURATIONS], 1u);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = word(turn.totals + SKL_TOTAL_BLOCKS);
    for (var wet = id.x; wet < count; wet += groups.x * THREADS) {
        allot(turn.wet + wet * SKL_WET_WORDS);
    }
    if (id.x < SKL_TOTAL_WORDS) {
        set_word(turn.next_totals + id.x, 0u);
        ledger.wet_blocks = count;
    }
}
