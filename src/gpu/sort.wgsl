// The list that sort.h sorts, and the tally of digits between its passes.
#include "gpu/sort_shared.h"

// Items are vectors, which load and store in one access: x is the key and y the value.
struct SortList {
    count: u32,
    items: array<vec2u>,
}

struct DigitTally {
    totals: array<u32, SKL_SORT_DIGITS>,
    chunks: array<array<u32, SKL_SORT_DIGITS>, SKL_SORT_MAX_CHUNKS>,
}

fn digit_of(key: u32, shift: u32) -> u32 {
    return (key >> shift) % SKL_SORT_DIGITS;
}
