// The second pass of a sort: gives each wet block its slots and its colliders, and the crowded
// ones their pages. Each of those waits on memory, so they are jobs for different workgroups.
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

fn give_slots(wet: u32, block: vec3u, count: u32) {
    let first = atomicAdd(&index[turn.totals + SKL_TOTAL_PARTICLES], count);
    let flag = select(SKL_SPARSE_BIT, 0u, count >= SKL_CROWDED_BLOCK);
    set_word(turn.firsts + page_number(block), first | flag);
    set_word(wet + SKL_WET_FIRST, first);
    set_word(wet + SKL_WET_COUNT, count);
    if (count >= tick.saturated_block) {
        atomicAdd(&ledger.tallies[SKL_TALLY_SATURATIONS], 1u);
    }
}

fn allot(wet: u32, job: u32) {
    let block = unpack_block(word(wet + SKL_WET_BLOCK));
    let count = word(turn.counts + page_number(block));
    if (job == SKL_ALLOT_COLLIDERS) {
        let nodes = nodes_near_block(block);
        set_word(wet + SKL_WET_FIRST_NODE, nodes.x);
        set_word(wet + SKL_WET_END_NODE, nodes.y);
    } else if (job == SKL_ALLOT_SLOTS) {
        give_slots(wet, block, count);
    } else if (count >= SKL_CROWDED_BLOCK) {
        claim_page(block, job - SKL_ALLOT_PAGES);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = word(turn.totals + SKL_TOTAL_BLOCKS);
    for (var job = id.y; job < SKL_ALLOT_JOBS; job += groups.y) {
        for (var wet = id.x; wet < count; wet += groups.x * THREADS) {
            allot(turn.wet + wet * SKL_WET_WORDS, job);
        }
    }
    if (id.x < SKL_TOTAL_WORDS && id.y == 0u) {
        set_word(turn.next_totals + id.x, 0u);
        ledger.wet_blocks = count;
    }
}
