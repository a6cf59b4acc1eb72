#include "bodies/reports/journal_shared.h"

struct Journal {
    head: skl_journal_head,
    entries: array<skl_journal_entry>,
}

// The items that one of so many threads takes, so that the threads' order is the items' too.
fn own_span(items: u32, threads: u32, thread: u32) -> vec2u {
    return min(vec2u(thread, thread + 1u) * ((items + threads - 1u) / threads), vec2u(items));
}
