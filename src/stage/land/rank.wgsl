// Counts the blades before each tile, so that their order is the same in every run, and fills the
// two draws.
#include "stage/land/land_shared.h"
#include "stage/stage_shared.h"

@group(0) @binding(0) var<uniform> sowing: skl_stage_sowing;
@group(0) @binding(1) var<storage, read_write> tiles: array<skl_stage_tile>;
@group(0) @binding(2) var<storage, read_write> draws: array<vec4u, 2>;
@group(0) @binding(3) var<storage, read_write> counters: array<u32, SKL_COUNTERS>;

const THREADS = 256u;

var<workgroup> sums: array<vec2u, THREADS>;

fn blades_in(tile: u32) -> vec2u {
    let counts = countOneBits(tiles[tile].cells);
    return counts.xz + counts.yw;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let run = (sowing.tile_count + THREADS - 1u) / THREADS;
    let end = min((thread + 1u) * run, sowing.tile_count);
    var own = vec2u();
    for (var tile = thread * run; tile < end; tile++) {
        own += blades_in(tile);
    }
    sums[thread] = own;
    workgroupBarrier();
    var before = vec2u();
    for (var other = 0u; other < thread; other++) {
        before += sums[other];
    }
    for (var tile = thread * run; tile < end; tile++) {
        tiles[tile].first_curved = before.x;
        tiles[tile].first_straight = before.y;
        before += blades_in(tile);
    }
    if thread == THREADS - 1u {
        let drawn = min(before, vec2u(sowing.most_curved, sowing.most_straight));
        draws[0] = vec4u(drawn.x * SKL_CURVED_VERTICES, 1u, 0u, 0u);
        draws[1] = vec4u(drawn.y * SKL_STRAIGHT_VERTICES, 1u, sowing.most_curved * SKL_CURVED_VERTICES, 0u);
        counters[SKL_COUNTER_BLADES] = drawn.x + drawn.y;
        counters[SKL_COUNTER_DROPPED_BLADES] = before.x + before.y - drawn.x - drawn.y;
    }
}
