// The scan pass. A workgroup serves a pool, and a thread a run of its chunks.
#include "effects/prefix.wgsl"
#include "effects/tables.wgsl"

@group(0) @binding(4) var<storage> source: array<u32>;
@group(0) @binding(5) var<storage> requests: array<skl_request>;
@group(0) @binding(6) var<storage, read_write> drops: array<u32>;

// A new emitter's slot still has the drops of the last one there.
fn open_accounts(pool: u32, thread: u32) {
    for (var i = thread; i < appearances[pool].request_count; i += SKL_CHUNK_MARKS) {
        let emitter = requests[appearances[pool].first_request + i].emitter;
        if (emitter_is(emitter, SKL_EMITTER_FRESH)) {
            drops[emitter] = 0u;
        }
    }
}

@compute @workgroup_size(SKL_CHUNK_MARKS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var pool = id.x; pool < tick.pool_count; pool += groups.x) {
        let count = min(source[appearances[pool].slot], appearances[pool].most);
        let run = (chunks_of(count) + SKL_CHUNK_MARKS - 1u) / SKL_CHUNK_MARKS;
        let end = min((thread + 1u) * run, chunks_of(count));
        let totals = chunk_marks(pool, 0u) + SKL_CHUNK_MARKS;
        var own = vec4u();
        for (var chunk = thread * run; chunk < end; chunk++) {
            own += scratch.marks[totals + chunk * SKL_CHUNK_STRIDE].bits;
        }
        var before = sum_up_to(thread, own) - own;
        for (var chunk = thread * run; chunk < end; chunk++) {
            scratch.marks[totals + chunk * SKL_CHUNK_STRIDE].before = before;
            before += scratch.marks[totals + chunk * SKL_CHUNK_STRIDE].bits;
        }
        if (thread == SKL_CHUNK_MARKS - 1u) {
            scratch.plans[pool].marked = before;
            scratch.plans[pool].count = count;
        }
        open_accounts(pool, thread);
    }
}
