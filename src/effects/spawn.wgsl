// The spawn pass, the twin of skl_queued_particle. A workgroup serves a pool.
#include "effects/launch.wgsl"
#include "effects/store.wgsl"
#include "fields/spawns.wgsl"

@group(0) @binding(7) var<storage> requests: array<skl_request>;
@group(0) @binding(8) var<storage> queue: SpawnQueue;

fn newborn_clock(pool: u32, lifetime: f32) -> u32 {
    let whole = max(clock_units(pool, lifetime), 1u);
    return (whole << 16u) | whole;
}

fn turn_to(facing: vec3f) -> vec4f {
    return normalize(select(vec4f(1.0, 0.0, 0.0, 0.0),
                            vec4f(facing.z, 0.0, -facing.x, 1.0 + facing.y),
                            facing.y > SKL_FACING_DOWN));
}

fn burst_particle(pool: u32, intake: skl_request, ordinal: u32) -> Particle {
    let burst = queue.bursts[intake.first + ordinal / intake.volley_size];
    let id = hash_pair(burst.id, intake.count + ordinal % intake.volley_size);
    let clock = newborn_clock(pool, pick(pools[pool].lifetime, id, SKL_RANDOM_LIFE));
    var particle = Particle(intake.first_place + burst.position, id,
                            burst.velocity * intake.inherit, clock,
                            intake.emitter | SKL_TAG_NEWBORN, 0u);
    if (burst.scale != 1.0) {
        particle.look =
            pack_size(burst.scale * pick(pools[pool].appearance.start_size, id, SKL_RANDOM_SIZE));
    }
    launch(pool, emitters[intake.emitter].speed, turn_to(burst.facing), burst.scale, &particle);
    return particle;
}

fn queued_particle(pool: u32, intake: skl_request, ordinal: u32) -> Particle {
    if (intake.kind == SKL_INTAKE_BURSTS) {
        return burst_particle(pool, intake, ordinal);
    }
    let spawn = queue.spawns[intake.first + ordinal];
    let lifetime = min(spawn.lifetime, pick(pools[pool].lifetime, spawn.id, SKL_RANDOM_LIFE));
    var particle = Particle(spawn.position, spawn.id, spawn.velocity, newborn_clock(pool, lifetime),
                            intake.emitter | SKL_TAG_CHILD | SKL_TAG_NEWBORN, 0u);
    launch(pool, pools[pool].speed, vec4f(0.0, 0.0, 0.0, 1.0), 1.0, &particle);
    return particle;
}

fn take_spawns(pool: u32, thread: u32) {
    let plan = scratch.plans[pool];
    let first_intake = pools[pool].first_request + pools[pool].request_count;
    var first = plan.first_queued;
    for (var i = 0u; i < pools[pool].intake_count; i++) {
        let intake = requests[first_intake + i];
        let count = queue.counts[intake.first_id].queued * intake.volley_size;
        let end = min(first + count, plan.skipped + plan.accepted);
        let start = max(first, plan.skipped);
        for (var number = start + thread; number < end; number += SKL_BLOCK_SIZE) {
            let index = survivors_of(pool) - plan.evicted + number - plan.skipped;
            store_particle(pool, index, queued_particle(pool, intake, number - first));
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
