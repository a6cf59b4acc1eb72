// What the passes of a sort share. Atomics hand out slots and pages in any order, which no result
// depends on: a particle's step reads only itself and integer sums.
#include "fluid/ledger.wgsl"
#include "fluid/place.wgsl"

@group(0) @binding(0) var<uniform> tick: skl_fluid_tick;
@group(0) @binding(1) var<uniform> turn: skl_turn;
@group(0) @binding(2) var<storage, read_write> index: array<atomic<u32>>;

fn word(at: u32) -> u32 {
    return atomicLoad(&index[at]);
}

fn set_word(at: u32, value: u32) {
    atomicStore(&index[at], value);
}

// A workgroup's particles are bound for few blocks, so it pools its atomics for each. A block has
// the entry that its low bits name, unless another block has taken that.
const ENTRIES = 64u;

var<workgroup> entry_blocks: array<atomic<u32>, ENTRIES>;
var<workgroup> entry_counts: array<atomic<u32>, ENTRIES>;

struct Entrant {
    particle: vec4u,
    block: vec3u,
    entry: u32,
    rank: u32,  // Among those pooled with it...
    count: u32, // ...which are so many.
    is_there: bool,
    is_pooled: bool,
}

// Every thread of the workgroup calls it, with a barrier between calls.
fn enter(particle: vec4u, slot: u32, thread: u32) -> Entrant {
    if (thread < ENTRIES) {
        atomicStore(&entry_counts[thread], 0u);
    }
    let is_there = slot < word(turn.earlier_totals + SKL_TOTAL_PARTICLES) && !is_gone(particle);
    let block = block_of(particle);
    let entry = dot(block % 4u, vec3u(1u, 4u, 16u));
    if (is_there) {
        atomicStore(&entry_blocks[entry], page_number(block));
    }
    workgroupBarrier();
    let is_pooled = is_there && atomicLoad(&entry_blocks[entry]) == page_number(block);
    var rank = 0u;
    if (is_pooled) {
        rank = atomicAdd(&entry_counts[entry], 1u);
    }
    workgroupBarrier();
    let count = select(1u, atomicLoad(&entry_counts[entry]), is_pooled);
    return Entrant(particle, block, entry, rank, count, is_there, is_pooled);
}

// One of the pages of a block's tile.
fn claim_page(block: vec3u, which: u32) {
    let page = page_number(block + page_of_tile(which));
    if (atomicMax(&index[turn.table + page], 1u) == 0u) {
        let place = SKL_FIRST_PAGE + atomicAdd(&index[turn.totals + SKL_TOTAL_PAGES], 1u);
        let has_room = place < tick.page_capacity;
        set_word(turn.table + page, select(0u, place, has_room));
        if (has_room) {
            set_word(turn.owners + place, page);
        }
    }
}
