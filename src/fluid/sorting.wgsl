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

fn claim_pages(block: vec3u) {
    for (var which = 0u; which < SKL_TILE_PAGES; which++) {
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
}
