// The last pass of a sort: files each particle in its block's slots. The last to reach a block that
// is not crowded claims its pages.
#include "fluid/sorting.wgsl"

@group(0) @binding(3) var<storage> particles: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> sorted: array<vec4u>;

// A substep's time goes on threads that meet in one bank of workgroup memory. So a block's
// particles are dealt out in rounds, each with one from every bank that has any left.
const BANKS = 32u;
override DEALS = true;

var<workgroup> bank_counts: array<atomic<u32>, ENTRIES * BANKS>;
var<workgroup> entry_ranks: array<u32, ENTRIES>;

// As transfer.wgsl lays out a tile.
fn bank_of(particle: vec4u) -> u32 {
    let cell = ((position_of(particle) - LOW_WALL) >> vec3u(SKL_CELL_BITS)) % SKL_PAGE_SIDE;
    return select(0u, cell.x + SKL_PAGE_SIDE * (cell.z & 1u) + SKL_TILE_SIDE * cell.y, DEALS);
}

// How many of an entry's particles are dealt before one, and in y how many it has.
fn deal(entry: u32, bank: u32, round: u32) -> vec2u {
    var before = vec4u();
    var total = vec4u();
    for (var first = 0u; first < select(4u, BANKS, DEALS); first += 4u) {
        let at = entry * BANKS + first;
        let counts = vec4u(atomicLoad(&bank_counts[at]), atomicLoad(&bank_counts[at + 1u]),
                           atomicLoad(&bank_counts[at + 2u]), atomicLoad(&bank_counts[at + 3u]));
        before += min(counts, round + vec4u(first + vec4u(0u, 1u, 2u, 3u) < vec4u(bank)));
        total += counts;
    }
    return vec2u(dot(before, vec4u(1u)), dot(total, vec4u(1u)));
}

// Counting down leaves the block's count at zero for the next sort.
fn take_ranks(block: vec3u, count: u32) -> u32 {
    return atomicSub(&index[turn.counts + page_number(block)], count) - count;
}

fn file(slot: u32, thread: u32) {
    for (var at = thread; at < ENTRIES * BANKS; at += SKL_FLUID_THREADS) {
        atomicStore(&bank_counts[at], 0u);
    }
    let own = enter(particles[min(slot, turn.most - 1u)], slot);
    let bank = bank_of(own.particle);
    var round = 0u;
    var first = 0u;
    var id = 0u;
    if (own.is_there) {
        first = word(turn.firsts + page_number(own.block));
        id = word(turn.earlier_ids + slot);
    }
    if (own.is_pooled) {
        round = atomicAdd(&bank_counts[own.entry * BANKS + bank], 1u);
    }
    workgroupBarrier();
    var rank = 0u;
    if (own.is_pooled) {
        let dealt = deal(own.entry, bank, round);
        rank = dealt.x;
        if (rank == 0u) {
            entry_ranks[own.entry] = take_ranks(own.block, dealt.y);
        }
    } else if (own.is_there) {
        rank = take_ranks(own.block, 1u);
    }
    workgroupBarrier();
    if (own.is_there) {
        rank += select(0u, entry_ranks[own.entry], own.is_pooled);
        let place = (first & ~SKL_SPARSE_BIT) + rank;
        sorted[place] = own.particle;
        set_word(turn.ids + place, id);
        if (rank == 0u && (first & SKL_SPARSE_BIT) != 0u) {
            claim_pages(own.block);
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
