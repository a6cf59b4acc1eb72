// The spawn pass, the twin of skl_queued_particle. A workgroup serves a pool.
#include "effects/launch.wgsl"
#include "effects/store.wgsl"
#include "fields/spawns.wgsl"

@group(0) @binding(7) var<storage> requests: array<skl_request>;
@group(0) @binding(8) var<storage> queue: SpawnQueue;

fn queued_particle(pool: u32, emitter: u32, spawn: skl_spawn) -> Particle {
    let lifetime = min(spawn.lifetime, pick(pools[pool].lifetime, spawn.id, SKL_RANDOM_LIFE));
    let whole = max(clock_units(pool, lifetime), 1u);
    var particle = Particle(spawn.position, spawn.id, spawn.velocity, (whole << 16u) | whole,
                            emitter | SKL_TAG_CHILD | SKL_TAG_NEWBORN, 0u);
    launch(pool, pools[pool].speed, vec4f(0.0, 0.0, 0.0, 1.0), &particle);
    return particle;
}

fn take_spawns(pool: u32, thread: u32) {
    let plan = scratch.plans[pool];
    let first_intake = pools[pool].first_request + pools[pool].request_count;
    var first = plan.first_queued;
    for (var i = 0u; i < pools[pool].intake_count; i++) {
        let intake = &requests[first_intake + i];
        let count = queue.counts[(*intake).first_id].queued;
        let end = min(first + count, plan.skipped + plan.accepted);
        let start = max(first, plan.skipped);
        for (var number = start + thread; number < end; number += SKL_BLOCK_SIZE) {
            let spawn = queue.spawns[(*intake).first + number - first];
            let index = survivors_of(pool) - plan.evicted + number - plan.skipped;
            store_particle(pool, index, queued_particle(pool, (*intake).emitter, spawn));
        }
        first += count;
    }
}

@compute @workgroup_size(SKL_BLOCK_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var pool = id.x; pool < tick.pool_count; pool += groups.x) {
        take_spawns(pool, thread);
    }
}
