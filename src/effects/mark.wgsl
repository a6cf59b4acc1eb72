// The mark pass. A workgroup serves a chunk, and a thread its 32 neighbouring particles.
#include "effects/planes.wgsl"
#include "effects/prefix.wgsl"
#include "effects/tables.wgsl"

@group(0) @binding(4) var<storage> source: array<vec4u>;

fn four_at_most(quad: u32, mask: u32, most: u32) -> u32 {
    return dot(vec4u((source[quad] & vec4u(mask)) <= vec4u(most)), vec4u(1u, 2u, 4u, 8u));
}

// A bit for each of 32 words whose masked value is at most `most`. It is written out because wgpu
// keeps loops from being unrolled, and then their loads do not overlap.
fn at_most(word: u32, mask: u32, most: u32) -> u32 {
    let quad = word / 4u;
    return four_at_most(quad, mask, most) | (four_at_most(quad + 1u, mask, most) << 4u) |
           (four_at_most(quad + 2u, mask, most) << 8u) |
           (four_at_most(quad + 3u, mask, most) << 12u) |
           (four_at_most(quad + 4u, mask, most) << 16u) |
           (four_at_most(quad + 5u, mask, most) << 20u) |
           (four_at_most(quad + 6u, mask, most) << 24u) |
           (four_at_most(quad + 7u, mask, most) << 28u);
}

// `count` is from 1 to 32.
fn mark_word(pool: u32, first: u32, count: u32) -> vec4u {
    let word = particle_word(pools[pool].first_word, first);
    let clocks = word + SKL_PLANE_CLOCK * SKL_BLOCK_SIZE;
    let tags = word + SKL_PLANE_TAG * SKL_BLOCK_SIZE;
    var bits = vec4u(at_most(clocks, 0xFFFFu, pools[pool].units), 0u, 0u, 0u);
    bits.z = bits.x & ~at_most(clocks, 0xFFFFFFFFu, 0u);
    if (pool_is(pool, SKL_POOL_WATCHED)) {
        bits.y = ~at_most(tags, SKL_TAG_NEWBORN, 0u);
        bits.w = ~at_most(tags, SKL_TAG_HIT, 0u);
    }
    var removed = 0u;
    if ((tick.flags & SKL_TICK_REMOVES) != 0u) {
        for (var i = 0u; i < count; i++) {
            let emitter = source[(tags + i) / 4u][i % 4u] & SKL_TAG_EMITTER;
            removed |= u32(emitter_is(emitter, SKL_EMITTER_REMOVED)) << i;
        }
    }
    let present = vec4u(0xFFFFFFFFu >> (32u - count));
    return vec4u(bits.x | removed, bits.yzw & vec3u(~removed)) & present;
}

@compute @workgroup_size(SKL_CHUNK_MARKS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var group = id.x; group < tick.groups.x; group += groups.x) {
        let pool = pool_of_group(SKL_WORK_MARK, group);
        let slot = pools[pool].slot;
        let count = min(source[slot / 4u][slot % 4u], pools[pool].most);
        let first = (group - pools[pool].first_groups.x) * SKL_CHUNK_SIZE + thread * 32u;
        var bits = vec4u();
        if (first < count) {
            bits = mark_word(pool, first, min(count - first, 32u));
        }
        let own = countOneBits(bits);
        let sum = sum_up_to(thread, own);
        scratch.marks[group * SKL_CHUNK_STRIDE + thread] = skl_marks(bits, sum - own);
        if (thread == SKL_CHUNK_MARKS - 1u) {
            scratch.marks[group * SKL_CHUNK_STRIDE + SKL_CHUNK_MARKS].bits = sum;
        }
    }
}
