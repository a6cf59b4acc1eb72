// The scan pass. A workgroup serves a pool, and a thread a run of its chunks.
#include "effects/prefix.wgsl"
#include "effects/tables.wgsl"
#include "fields/spawn_shared.h"

@group(0) @binding(4) var<storage> source: array<u32>;
@group(0) @binding(5) var<storage> requests: array<skl_request>;
@group(0) @binding(6) var<storage, read_write> drops: array<u32>;
// Only the head of the spawn queue, so that a small buffer can stand in for it.
@group(0) @binding(7) var<storage> spawn_counts: array<skl_spawn_count>;

// A new emitter's slot still has the drops of the last one there.
fn open_accounts(pool: u32, thread: u32) {
    for (var i = thread; i < pools[pool].request_count; i += SKL_CHUNK_MARKS) {
        let emitter = requests[pools[pool].first_request + i].emitter;
        if (emitter_is(emitter, SKL_EMITTER_FRESH)) {
            drops[emitter] = 0u;
        }
    }
}

fn spawns_of(pool: u32) -> skl_spawn_count {
    let first_intake = pools[pool].first_request + pools[pool].request_count;
    var spawns: skl_spawn_count;
    for (var i = 0u; i < pools[pool].intake_count; i++) {
        let more = spawn_counts[requests[first_intake + i].first_id];
        let volley_size = requests[first_intake + i].volley_size;
        spawns.queued += more.queued * volley_size;
        spawns.dropped += more.dropped * volley_size;
    }
    return spawns;
}

fn total_of(totals: u32, chunk: u32, end: u32) -> vec4u {
    return scratch.marks[totals + min(chunk, end - 1u) * SKL_CHUNK_STRIDE].bits * u32(chunk < end);
}

// One workgroup spends its time waiting for memory, so each thread keeps four loads in flight.
fn four_totals(totals: u32, chunk: u32, end: u32) -> array<vec4u, 4> {
    return array(total_of(totals, chunk, end), total_of(totals, chunk + 1u, end),
                 total_of(totals, chunk + 2u, end), total_of(totals, chunk + 3u, end));
}

fn note_before(totals: u32, chunk: u32, end: u32, before: vec4u) -> vec4u {
    if (chunk < end) {
        scratch.marks[totals + chunk * SKL_CHUNK_STRIDE].before = before;
    }
    return before;
}

@compute @workgroup_size(SKL_CHUNK_MARKS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var pool = id.x; pool < tick.pool_count; pool += groups.x) {
        let count = min(source[pools[pool].slot], pools[pool].most);
        let run = (chunks_of(count) + SKL_CHUNK_MARKS - 1u) / SKL_CHUNK_MARKS;
        let end = min((thread + 1u) * run, chunks_of(count));
        let totals = chunk_marks(pool, 0u) + SKL_CHUNK_MARKS;
        var own = vec4u();
        for (var chunk = thread * run; chunk < end; chunk += 4u) {
            let four = four_totals(totals, chunk, end);
            own += four[0] + four[1] + four[2] + four[3];
        }
        var before = sum_up_to(thread, own) - own;
        for (var chunk = thread * run; chunk < end; chunk += 4u) {
            let four = four_totals(totals, chunk, end);
            before = note_before(totals, chunk, end, before) + four[0];
            before = note_before(totals, chunk + 1u, end, before) + four[1];
            before = note_before(totals, chunk + 2u, end, before) + four[2];
            before = note_before(totals, chunk + 3u, end, before) + four[3];
        }
        if (thread == SKL_CHUNK_MARKS - 1u) {
            scratch.plans[pool].marked = before;
            scratch.plans[pool].count = count;
            scratch.plans[pool].spawns = spawns_of(pool);
        }
        open_accounts(pool, thread);
    }
}
