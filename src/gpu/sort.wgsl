// The list that sort.h sorts, and the tally of digits between its passes.
#include "gpu/sort_shared.h"

// Items are vectors, which load and store in one access: x is the key and y the value.
struct SortList {
    count: u32,
    items: array<vec2u>,
}

struct DigitTally {
    totals: array<u32, SKL_SORT_DIGITS>,
    chunks: array<array<u32, SKL_SORT_MAX_CHUNKS>, SKL_SORT_DIGITS>,
}

// The same, for passes that take four chunks at once.
struct DigitTallyInFours {
    totals: array<u32, SKL_SORT_DIGITS>,
    chunks: array<array<vec4u, SKL_SORT_MAX_CHUNKS / 4u>, SKL_SORT_DIGITS>,
}

// The counts of chunks 4 * `four` and on. The tally holds old counts past the last chunk.
fn counted(counts: vec4u, four: u32, chunks: u32) -> vec4u {
    return select(vec4u(), counts, 4u * four + vec4u(0u, 1u, 2u, 3u) < vec4u(chunks));
}

fn digit_of(key: u32, shift: u32) -> u32 {
    return (key >> shift) % SKL_SORT_DIGITS;
}
