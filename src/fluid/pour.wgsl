// Before a sort, one workgroup appends the newborn. They take the lowest free ids, in order.
#include "fluid/sorting.wgsl"
#include "gpu/scan.wgsl"

@group(0) @binding(3) var<storage, read_write> particles: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> ledger: Ledger;
@group(0) @binding(5) var<storage, read_write> drops: array<skl_drop>;
@group(0) @binding(6) var<storage> births: array<skl_drop>;

// Each thread has a run of the ledger's words. These are the free ids before each run.
var<workgroup> free_before: array<u32, SCAN_THREADS>;

fn id_words() -> u32 {
    return (turn.most + 31u) / 32u;
}

fn free_bits(id_word: u32) -> u32 {
    return select(0u, ~atomicLoad(&ledger.ids_taken[id_word]), id_word < id_words());
}

fn free_id(ordinal: u32, run_words: u32) -> u32 {
    var run = 0u;
    for (var leap = SCAN_THREADS / 2u; leap > 0u; leap /= 2u) {
        run += select(0u, leap, free_before[run + leap] <= ordinal);
    }
    var left = ordinal - free_before[run];
    var id_word = run * run_words;
    var bits = free_bits(id_word);
    while (left >= countOneBits(bits) && id_word < id_words()) {
        left -= countOneBits(bits);
        id_word++;
        bits = free_bits(id_word);
    }
    for (; left > 0u; left--) {
        bits &= bits - 1u;
    }
    return id_word * 32u + firstTrailingBit(bits);
}

fn particle_from_drop(drop: skl_drop) -> vec4u {
    let units = max(drop.position / tick.cell_size * SKL_CELL_UNITS, vec3f());
    let position = clamp(vec3u(units), vec3u(LOW_WALL), tick.high_walls.xyz);
    return vec4u(position.x | SKL_LOOSE_BIT, position.yz, bitcast<u32>(drop.density - 1.0));
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let count = word(turn.earlier_totals + SKL_TOTAL_PARTICLES);
    let accepted = min(turn.substep.birth_count, tick.capacity - count);
    let run_words = (id_words() + SCAN_THREADS - 1u) / SCAN_THREADS;
    var free = 0u;
    for (var i = 0u; i < run_words; i++) {
        free += countOneBits(free_bits(thread * run_words + i));
    }
    free_before[thread] = scan_workgroup(thread, free).before;
    workgroupBarrier();

    for (var birth = thread; birth < accepted; birth += SCAN_THREADS) {
        let id = free_id(birth, run_words);
        drops[id] = births[birth];
        particles[count + birth] = particle_from_drop(births[birth]);
        set_word(turn.earlier_ids + count + birth, id);
    }
    storageBarrier();
    for (var birth = thread; birth < accepted; birth += SCAN_THREADS) {
        let id = word(turn.earlier_ids + count + birth);
        atomicOr(&ledger.ids_taken[id / 32u], 1u << (id % 32u));
    }
    if (thread == 0u) {
        set_word(turn.earlier_totals + SKL_TOTAL_PARTICLES, count + accepted);
        atomicAdd(&ledger.tallies[SKL_TALLY_BORN], accepted);
        atomicAdd(&ledger.tallies[SKL_TALLY_DROPPED], turn.substep.birth_count - accepted);
    }
}
