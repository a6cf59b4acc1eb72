// What every pass of a tick binds. See tick_shared.h.
#include "effects/tick_shared.h"

struct Scratch {
    plans: array<skl_plan, SKL_MAX_POOLS>,
    marks: array<skl_marks>,
}

@group(0) @binding(0) var<uniform> tick: skl_tick_header;
@group(0) @binding(1) var<storage> pools: array<skl_pool>;
@group(0) @binding(2) var<storage> emitters: array<skl_emitter_frame>;
@group(0) @binding(3) var<storage, read_write> scratch: Scratch;

fn pool_of_group(numbering: u32, group: u32) -> u32 {
    var low = 0u;
    for (var count = tick.pool_count; count > 1u; count -= count / 2u) {
        let middle = low + count / 2u;
        low = select(low, middle, pools[middle].first_groups[numbering] <= group);
    }
    return low;
}

fn pool_is(pool: u32, flag: u32) -> bool {
    return (pools[pool].flags & flag) != 0u;
}

fn emitter_is(emitter: u32, flag: u32) -> bool {
    return (emitters[emitter].flags & flag) != 0u;
}

// Where a chunk's marks begin. Its totals are SKL_CHUNK_MARKS further on.
fn chunk_marks(pool: u32, chunk: u32) -> u32 {
    return (pools[pool].first_groups.x + chunk) * SKL_CHUNK_STRIDE;
}

fn chunks_of(particles: u32) -> u32 {
    return (particles + SKL_CHUNK_SIZE - 1u) / SKL_CHUNK_SIZE;
}

fn survivors_of(pool: u32) -> u32 {
    return scratch.plans[pool].count - scratch.plans[pool].marked.x;
}
