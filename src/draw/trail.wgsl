// Finds a particle's neighbours along its trail, whose ids are one less and one more than its own.
// Each pool with trails has a hash table with linear probing, of indices plus one.
#include "draw/batch.wgsl"

struct TrailKey {
    emitter: u32, // With SKL_TAG_CHILD, so that a child matches nothing.
    id: u32,
}

fn trail_key(pool: u32, index: u32) -> TrailKey {
    let word = particle_word(pools[pool].first_word, index);
    let tag = particles[word + SKL_PLANE_TAG * SKL_BLOCK_SIZE];
    return TrailKey(tag & (SKL_TAG_EMITTER | SKL_TAG_CHILD),
                    particles[word + SKL_PLANE_ID * SKL_BLOCK_SIZE]);
}

// The word of the table that a search tries after so many misses.
fn link_word(batch: skl_batch, key: TrailKey, misses: u32) -> u32 {
    let size = batch.slots * SKL_LINKS_PER_SLOT;
    return batch.first_link + (hash_pair(key.emitter, key.id) % size + misses) % size;
}
