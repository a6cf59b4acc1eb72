// The twin of reactions.c. A workgroup fills one outlet's run.
#include "base/random.wgsl"
#include "base/vector.wgsl"
#include "bodies/body_shared.h"
#include "bodies/reports/journal.wgsl"
#include "bodies/reports/reaction_shared.h"
#include "fields/spawns.wgsl"
#include "gpu/scan.wgsl"

const UP = vec3f(0.0, 1.0, 0.0);

@group(0) @binding(0) var<storage> outlets: array<skl_outlet>;
@group(0) @binding(1) var<storage> rules: array<skl_rule>;
@group(0) @binding(2) var<storage, read_write> journal: Journal;
@group(0) @binding(3) var<storage> gathered: array<skl_notice>;
@group(0) @binding(4) var<storage> bodies: array<skl_body>;
@group(0) @binding(5) var<storage> pieces: array<skl_piece>;
@group(0) @binding(6) var<storage> poses: array<skl_piece_pose>;
@group(0) @binding(7) var<storage, read_write> queue: SpawnQueue;

var<private> outlet: skl_outlet;

fn first_rule_from(key: u32) -> u32 {
    var span = vec2u(0u, outlet.rule_count);
    while (span.x < span.y) {
        let middle = (span.x + span.y) / 2u;
        span = select(vec2u(span.x, middle), vec2u(middle + 1u, span.y), rules[middle].key < key);
    }
    return span.x;
}

fn has_rule(slot: u32, notice: skl_notice) -> bool {
    let key = (outlet.number << SKL_OUTLET_SHIFT) | slot;
    for (var i = first_rule_from(key); i < outlet.rule_count && rules[i].key == key; i++) {
        if (rules[i].happening == notice.happening && notice.impulse >= rules[i].least_impulse) {
            return true;
        }
    }
    return false;
}

fn bursts_of(notice: skl_notice) -> u32 {
    if (outlet.number != SKL_DUST_OUTLET) {
        return u32(has_rule(SKL_EVERY_BODY, notice) || has_rule(notice.body, notice) ||
                   (notice.met < SKL_MET_COLLIDER && has_rule(notice.met, notice)));
    }
    if (notice.happening != SKL_NOTICE_BREAK) {
        return 0u;
    }
    let fragments = f32(bodies[notice.body].count[SKL_PER_PIECE] - 1u);
    return u32(ceil(bodies[notice.body].dust *
                    clamp(fragments, SKL_LEAST_DUST_BURSTS, SKL_MOST_DUST_BURSTS)));
}

fn dust_burst(body: u32, id: u32, index: u32, count: u32) -> skl_burst {
    let fragments = bodies[body].count[SKL_PER_PIECE] - 1u;
    let piece = bodies[body].first[SKL_PER_PIECE] + 1u + index * fragments / count;
    let cover = sqrt(max(f32(fragments) / SKL_MOST_DUST_BURSTS, 1.0));
    return skl_burst(poses[piece].centre, pieces[piece].radius * cover, poses[piece].velocity, id,
                     UP, 0u);
}

fn burst_of(notice: skl_notice, index: u32, count: u32) -> skl_burst {
    let event = hash_pair(hash_pair(bodies[notice.body].seed, notice.piece), notice.happening);
    let id = hash_pair(outlet.seed + index, event);
    if (outlet.number == SKL_DUST_OUTLET) {
        return dust_burst(notice.body, id, index, count);
    }
    return skl_burst(notice.position, 1.0, notice.velocity, id, normalize_or(notice.normal, UP),
                     0u);
}

@compute @workgroup_size(SCAN_THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    outlet = outlets[id.x];
    let span = own_span(journal.head.gathered, SCAN_THREADS, thread);
    var own = 0u;
    for (var i = span.x; i < span.y; i++) {
        own += bursts_of(gathered[i]);
    }
    let scan = scan_workgroup(thread, own);
    let stride = spawn_stride(scan.total, outlet.room);
    if (thread == 0u) {
        queue.counts[outlet.run] = spawn_count(scan.total, stride);
    }
    var rank = scan.before;
    for (var i = span.x; rank < scan.before + own; i++) {
        let count = bursts_of(gathered[i]);
        for (var index = 0u; index < count; index++) {
            if (rank % stride == 0u) {
                queue.bursts[outlet.first + rank / stride] = burst_of(gathered[i], index, count);
            }
            rank++;
        }
    }
}
