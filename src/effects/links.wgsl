// The including shader binds `links`.
#include "effects/tables.wgsl"

// How many children a link brings, after `earlier` births in its pool.
fn link_births(link: u32, earlier: u32) -> u32 {
    let parents = scratch.plans[links[link].parent_pool].marked[links[link].mark];
    return min(parents, (SKL_MAX_BIRTHS - earlier) / links[link].count) * links[link].count;
}

// The link among whose births a number falls, and in y the number within that link. The search
// starts at a link whose births follow `earlier` others.
fn find_link(first_link: u32, earlier: u32, number: u32) -> vec2u {
    var link = first_link;
    var first = earlier;
    while (link + 1u < tick.link_count && number - first >= link_births(link, first)) {
        first += link_births(link, first);
        link++;
    }
    return vec2u(link, number - first);
}

// The last of `count` marks, `stride` apart, with no more than `ordinal` before it.
fn search_marks(first: u32, count: u32, stride: u32, kind: u32, ordinal: u32) -> u32 {
    var low = 0u;
    for (var left = count; left > 1u; left -= left / 2u) {
        let middle = low + left / 2u;
        low = select(low, middle, scratch.marks[first + middle * stride].before[kind] <= ordinal);
    }
    return low;
}

// The index of the particle that has so many of a link's marks before it.
fn marked_index(link: u32, ordinal: u32) -> u32 {
    let pool = links[link].parent_pool;
    let kind = links[link].mark;
    let chunk = search_marks(chunk_marks(pool, 0u) + SKL_CHUNK_MARKS,
                             chunks_of(scratch.plans[pool].count), SKL_CHUNK_STRIDE, kind, ordinal);
    let marks = chunk_marks(pool, chunk);
    let in_chunk = ordinal - scratch.marks[marks + SKL_CHUNK_MARKS].before[kind];
    let word = search_marks(marks, SKL_CHUNK_MARKS, 1u, kind, in_chunk);
    var bits = scratch.marks[marks + word].bits[kind];
    for (var before = scratch.marks[marks + word].before[kind]; before < in_chunk; before++) {
        bits &= bits - 1u;
    }
    return chunk * SKL_CHUNK_SIZE + word * 32u + firstTrailingBit(bits);
}
