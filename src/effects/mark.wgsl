// The mark pass. A workgroup serves a chunk, and a thread its 32 neighbouring particles.
#include "effects/prefix.wgsl"
#include "effects/tables.wgsl"

@group(0) @binding(4) var<storage> source: array<vec4u>;

// Four particles' flags as four bits.
fn nibble(flags: vec4<bool>) -> u32 {
    return dot(vec4u(flags), vec4u(1u, 2u, 4u, 8u));
}

// `count` is from 1 to 32.
fn mark_word(pool: u32, first: u32, count: u32) -> vec4u {
    let word = appearances[pool].first_word + (first / SKL_BLOCK_SIZE) * SKL_BLOCK_WORDS +
               first % SKL_BLOCK_SIZE;
    let units = vec4u(appearances[pool].units);
    var bits = vec4u();
    for (var quad = 0u; quad < 8u; quad++) {
        let clocks = source[(word + SKL_PLANE_CLOCK * SKL_BLOCK_SIZE) / 4u + quad];
        let gone = nibble((clocks & vec4u(0xFFFFu)) <= units);
        bits.x |= gone << (4u * quad);
        bits.z |= (gone & nibble(clocks != vec4u())) << (4u * quad);
    }
    let first_tags = (word + SKL_PLANE_TAG * SKL_BLOCK_SIZE) / 4u;
    if (pool_is(pool, SKL_POOL_WATCHED)) {
        for (var quad = 0u; quad < 8u; quad++) {
            let tags = source[first_tags + quad];
            bits.y |= nibble((tags & vec4u(SKL_TAG_NEWBORN)) != vec4u()) << (4u * quad);
            bits.w |= nibble((tags & vec4u(SKL_TAG_HIT)) != vec4u()) << (4u * quad);
        }
    }
    var removed = 0u;
    if ((tick.flags & SKL_TICK_REMOVES) != 0u) {
        for (var i = 0u; i < count; i++) {
            let emitter = source[first_tags + i / 4u][i % 4u] & SKL_TAG_EMITTER;
            removed |= u32(emitter_is(emitter, SKL_EMITTER_REMOVED)) << i;
        }
    }
    return vec4u(bits.x | removed, bits.yzw & vec3u(~removed)) & vec4u(0xFFFFFFFFu >> (32u - count));
}

@compute @workgroup_size(SKL_CHUNK_MARKS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var group = id.x; group < tick.groups.x; group += groups.x) {
        let pool = pool_of_group(SKL_WORK_MARK, group);
        let slot = appearances[pool].slot;
        let count = min(source[slot / 4u][slot % 4u], appearances[pool].most);
        let first = (group - appearances[pool].first_groups.x) * SKL_CHUNK_SIZE + thread * 32u;
        var bits = vec4u();
        if (first < count) {
            bits = mark_word(pool, first, min(count - first, 32u));
        }
        let sum = sum_up_to(thread, countOneBits(bits));
        scratch.marks[group * SKL_CHUNK_STRIDE + thread] = skl_marks(bits, sum - countOneBits(bits));
        if (thread == SKL_CHUNK_MARKS - 1u) {
            scratch.marks[group * SKL_CHUNK_STRIDE + SKL_CHUNK_MARKS].bits = sum;
        }
    }
}
