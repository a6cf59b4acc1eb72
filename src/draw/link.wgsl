// Enters each particle of a trail in its pool's table (see trail.wgsl).
#include "draw/trail.wgsl"

@group(0) @binding(5) var<storage, read_write> links: array<atomic<u32>>;

fn enter(batch: skl_batch, index: u32) {
    let key = trail_key(batch.pool, index);
    if ((key.emitter & SKL_TAG_CHILD) != 0u) {
        return;
    }
    // Whatever is displaced moves on to the next word, where its own search still finds it.
    var carried = index + 1u;
    for (var misses = 0u; carried != 0u; misses++) {
        carried = atomicExchange(&links[link_word(batch, key, misses)], carried);
    }
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var slot = id.x; slot < batches.slots; slot += groups.x * SKL_DRAW_THREADS) {
        let batch = batch_of(slot);
        let index = slot - batch.first_slot;
        if (batch_has(batch, SKL_BATCH_LINKS) && index < pool_count(batch.pool)) {
            enter(batch, index);
        }
    }
}
