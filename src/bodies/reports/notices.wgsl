// The twin of notices.c, in two passes: the first counts the notices of each chunk of slots, and
// the second moves them to the tick's list and to the journal.
#include "bodies/body_shared.h"
#include "bodies/reports/journal.wgsl"
#include "gpu/scan.wgsl"

override WRITES: bool;

@group(0) @binding(0) var<uniform> harvest: skl_harvest;
@group(0) @binding(1) var<storage> bodies: array<skl_body>;
@group(0) @binding(2) var<storage, read_write> notices: array<skl_notice>;
@group(0) @binding(3) var<storage, read_write> gathered: array<skl_notice>;
@group(0) @binding(4) var<storage, read_write> journal: Journal;

fn handle_of(slot: u32) -> vec2u {
    return vec2u(bodies[slot].handle_low, bodies[slot].handle_high);
}

fn entry_of(notice: skl_notice) -> skl_journal_entry {
    var entry = skl_journal_entry(notice, vec4u(handle_of(notice.body), 0u, 0u),
                                  u32(bodies[notice.body].material.w), harvest.tick,
                                  harvest.upheavals, 0u);
    entry.notice.position += harvest.anchor;
    if (notice.met < SKL_MET_COLLIDER) {
        entry.handles = vec4u(entry.handles.xy, handle_of(notice.met));
        entry.notice.met_material = u32(bodies[notice.met].material.w);
    }
    return entry;
}

fn move_notices(chunk: u32, thread: u32, span: vec2u, before: u32) {
    let sum = select(0u, journal.head.sums[thread], thread <= chunk);
    let so_far = scan_workgroup(thread, sum).total;
    let earlier = journal.head.earlier;
    if (chunk == harvest.chunks - 1u && thread == 0u) {
        journal.head.gathered = so_far;
        journal.head.count = earlier + so_far;
    }
    var rank = so_far - journal.head.sums[chunk] + before;
    for (var slot = span.x; slot < span.y; slot++) {
        if (notices[slot].happening != SKL_NOTICE_NONE) {
            gathered[rank] = notices[slot];
            if (earlier + rank < SKL_JOURNAL_ENTRIES) {
                journal.entries[earlier + rank] = entry_of(notices[slot]);
            }
            atomicAdd(&journal.head.tallies[notices[slot].happening - SKL_NOTICE_IMPACT], 1u);
            notices[slot].happening = SKL_NOTICE_NONE;
            rank++;
        }
    }
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let chunk = id.x;
    let span =
        own_span(harvest.notice_end, harvest.chunks * SCAN_THREADS, chunk * SCAN_THREADS + thread);
    var own = 0u;
    for (var slot = span.x; slot < span.y; slot++) {
        own += u32(notices[slot].happening != SKL_NOTICE_NONE);
    }
    let scan = scan_workgroup(thread, own);
    if (WRITES) {
        move_notices(chunk, thread, span, scan.before);
    } else if (thread == 0u) {
        journal.head.sums[chunk] = scan.total;
        if (chunk == 0u) {
            journal.head.earlier = select(journal.head.count, 0u, harvest.starts_afresh != 0u);
        }
    }
}
