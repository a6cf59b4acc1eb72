// The step pass. A thread moves one particle to its place among the survivors.
#include "effects/layer.wgsl"
#include "effects/store.wgsl"

override NUMBERING: u32; // SKL_WORK_PLAIN_STEP or SKL_WORK_FULL_STEP

@group(0) @binding(7) var<storage, read_write> drops: array<atomic<u32>>;

fn advance(pool: u32, particle: ptr<function, Particle>) {
    if (NUMBERING == SKL_WORK_FULL_STEP && pool_is(pool, SKL_POOL_LAYER)) {
        layer_step(pool, particle);
        return;
    }
    (*particle).clock -= pools[pool].units;
    (*particle).tag &= ~SKL_TAG_NEWS;
    carry(particle);
    if (tick.seconds == 0.0) {
        return;
    }
    if (NUMBERING == SKL_WORK_PLAIN_STEP) {
        fall(pool, tick.seconds, pools[pool].damping, particle);
        return;
    }
    let start = (*particle).position;
    fly(pool, feel(pool, *particle), tick.seconds, pools[pool].damping, particle);
    if (pool_is(pool, SKL_POOL_COLLIDES)) {
        collide(pool, start, tick.seconds, particle);
    }
}

fn step_particle(pool: u32, index: u32) {
    var particle = load_particle(pool, index);
    let marks = chunk_marks(pool, index / SKL_CHUNK_SIZE);
    let word = marks + index % SKL_CHUNK_SIZE / 32u;
    let gone = scratch.marks[word].bits.x;
    let own_bit = 1u << (index % 32u);
    let rank = index - scratch.marks[marks + SKL_CHUNK_MARKS].before.x -
               scratch.marks[word].before.x - countOneBits(gone & (own_bit - 1u));
    let evicted = scratch.plans[pool].evicted;
    if ((gone & own_bit) != 0u) {
        return;
    }
    if (rank >= evicted) {
        advance(pool, &particle);
        store_particle(pool, rank - evicted, particle);
    } else if ((particle.tag & SKL_TAG_CHILD) == 0u) {
        atomicAdd(&drops[emitter_of(particle)], 1u);
    }
}

@compute @workgroup_size(SKL_BLOCK_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var group = id.x; group < tick.groups[NUMBERING]; group += groups.x) {
        let pool = pool_of_group(NUMBERING, group);
        let index = (group - pools[pool].first_groups[NUMBERING]) * SKL_BLOCK_SIZE + thread;
        if (index < scratch.plans[pool].count) {
            step_particle(pool, index);
        }
    }
}
