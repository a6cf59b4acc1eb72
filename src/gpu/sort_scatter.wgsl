// Moves each item to its place by one digit, keeping the order of items with the same digit.
#include "gpu/scan.wgsl"
#include "gpu/sort.wgsl"

@group(0) @binding(0) var<uniform> params: skl_sort_params;
@group(0) @binding(1) var<storage> tally: DigitTallyInFours;
@group(0) @binding(2) var<storage> unsorted: SortList;
@group(0) @binding(3) var<storage, read_write> sorted: SortList;

const WORDS = SCAN_THREADS / 32u;

// For each digit, a bit for each thread that holds it. This ranks threads without subgroups.
var<workgroup> holders: array<array<atomic<u32>, SKL_SORT_DIGITS>, WORDS>;
var<workgroup> next_place: array<u32, SKL_SORT_DIGITS>;

fn count_holders(digit: u32, word: u32) -> vec4u {
    return countOneBits(vec4u(
        atomicLoad(&holders[word][digit]), atomicLoad(&holders[word + 1u][digit]),
        atomicLoad(&holders[word + 2u][digit]), atomicLoad(&holders[word + 3u][digit])));
}

fn rank_among_holders(thread: u32, digit: u32) -> Scan {
    let own_word = thread / 32u;
    let lower = atomicLoad(&holders[own_word][digit]) & ((1u << (thread % 32u)) - 1u);
    let rank = add_four(Scan(countOneBits(lower), 0u), count_holders(digit, 0u), 0u, own_word);
    return add_four(rank, count_holders(digit, 4u), 4u, own_word);
}

fn scatter(thread: u32, item: vec2u) {
    let kept = item.x != SKL_SORT_DROP;
    let digit = digit_of(item.x, params.shift);
    if (kept) {
        atomicOr(&holders[thread / 32u][digit], 1u << (thread % 32u));
    }
    workgroupBarrier();
    var rank: Scan;
    if (kept) {
        rank = rank_among_holders(thread, digit);
        sorted.items[next_place[digit] + rank.before] = item;
    }
    workgroupBarrier();
    if (kept) {
        atomicStore(&holders[thread / 32u][digit], 0u);
        if (rank.before == 0u) {
            next_place[digit] += rank.total;
        }
    }
    workgroupBarrier();
}

fn add_chunks(scan: Scan, digit: u32, four: u32, own_chunk: u32) -> Scan {
    let counts = counted(tally.chunks[digit][four], four, params.chunks);
    return add_four(scan, counts, 4u * four, own_chunk);
}

// How many items have a digit: in the chunks before this one, and in all.
fn digit_counts(digit: u32, own_chunk: u32) -> Scan {
    if (params.chunks > SKL_SORT_FEW_CHUNKS) {
        return Scan(tally.chunks[digit][own_chunk / 4u][own_chunk % 4u], tally.totals[digit]);
    }
    var counts = Scan();
    for (var four = 0u; 4u * four < params.chunks; four += 4u) {
        counts = add_chunks(counts, digit, four, own_chunk);
        counts = add_chunks(counts, digit, four + 1u, own_chunk);
        counts = add_chunks(counts, digit, four + 2u, own_chunk);
        counts = add_chunks(counts, digit, four + 3u, own_chunk);
    }
    return counts;
}

fn item_or_none(index: u32, end: u32) -> vec2u {
    if (index < end) {
        return unsorted.items[index];
    }
    return vec2u(SKL_SORT_DROP);
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let span = chunk_span(unsorted.count, params.chunks, group.x);
    if (span.x == span.y && group.x != 0u) {
        return;
    }
    for (var word = 0u; word < WORDS; word++) {
        atomicStore(&holders[word][thread], 0u);
    }
    let counts = digit_counts(thread, group.x);
    let digits = scan_workgroup(thread, counts.total);
    next_place[thread] = digits.before + counts.before;
    if (group.x == 0u && thread == 0u) {
        sorted.count = digits.total;
    }
    // Each round's items are fetched during the round before, which hides the wait for memory.
    var item = item_or_none(span.x + thread, span.y);
    for (var first = span.x; first < span.y; first += SCAN_THREADS) {
        let next = item_or_none(first + SCAN_THREADS + thread, span.y);
        scatter(thread, item);
        item = next;
    }
}
