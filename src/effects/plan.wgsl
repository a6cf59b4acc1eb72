// The plan pass, the twin of skl_plan_pool. A workgroup serves a pool: each thread works out the
// same plan, so that they can share the pool's requests with no barrier.
#include "effects/ledger.wgsl"
#include "effects/links.wgsl"

const THREADS = 128u;

@group(0) @binding(4) var<storage, read_write> written: array<u32>;
@group(0) @binding(5) var<storage> requests: array<skl_request>;
@group(0) @binding(6) var<storage, read_write> drops: array<atomic<u32>>;
@group(0) @binding(7) var<storage> links: array<skl_link>;
@group(0) @binding(8) var<storage, read_write> ledger: Ledger;

fn births_of_links(first_link: u32, end_link: u32, earlier: u32) -> u32 {
    var births = earlier;
    for (var link = first_link; link < end_link; link++) {
        births += link_births(link, births);
    }
    return births;
}

fn births_asked(pool: u32) -> u32 {
    let first = pools[pool].first_link;
    return births_of_links(first, first + pools[pool].link_count, pools[pool].requested) +
           scratch.plans[pool].spawns.queued;
}

fn burst_room(pool: u32) -> u32 {
    var taken = 0u;
    for (var other = 0u; other < tick.burst_pools; other++) {
        let births = select(0u, births_asked(other), other < pool);
        taken += min(survivors_of(other) + births, pools[other].capacity);
    }
    return tick.burst_budget - min(taken, tick.burst_budget);
}

fn add_to(tally: skl_split_tally, change: vec4u) -> skl_split_tally {
    let low = tally.low + change;
    return skl_split_tally(low, tally.high + vec4u(low < change));
}

fn keep_account(pool: u32, change: vec4u, live: u32) {
    var account = ledger.accounts[pools[pool].slot];
    if (account.serial != pools[pool].serial) {
        account.own = skl_split_tally();
        account.serial = pools[pool].serial;
    }
    account.own = add_to(account.own, change);
    account.all = add_to(account.all, change);
    account.live = live;
    ledger.accounts[pools[pool].slot] = account;
}

fn charge_refusals(pool: u32, thread: u32, skipped: u32, accepted: u32) {
    for (var i = thread; i < pools[pool].request_count; i += THREADS) {
        let request = &requests[pools[pool].first_request + i];
        let first = max((*request).first, skipped);
        let end = min((*request).first + (*request).count, skipped + accepted);
        atomicAdd(&drops[(*request).emitter], (*request).count - (max(end, first) - first));
    }
}

fn plan_pool(pool: u32, thread: u32) {
    let capacity = pools[pool].capacity;
    let survivors = survivors_of(pool);
    let asked = births_asked(pool);
    var allowed = asked;
    if (pool < tick.burst_pools) {
        allowed = min(asked, burst_room(pool));
    }
    let refuses = pool_is(pool, SKL_POOL_DROPS);
    let accepted = min(allowed, select(capacity, capacity - survivors, refuses));
    let skipped = select(allowed - accepted, 0u, refuses);
    let evicted = max(survivors + accepted, capacity) - capacity;
    if (accepted < asked) {
        charge_refusals(pool, thread, skipped, accepted);
    }
    if (thread == 0u) {
        let marked = scratch.plans[pool].marked;
        let spawns = scratch.plans[pool].spawns;
        let wanted = asked + spawns.dropped;
        let live = survivors - evicted + accepted;
        scratch.plans[pool].evicted = evicted;
        scratch.plans[pool].skipped = skipped;
        scratch.plans[pool].accepted = accepted;
        scratch.plans[pool].first_queued = asked - spawns.queued;
        written[pools[pool].slot] = live;
        keep_account(pool, vec4u(wanted, marked.x, wanted - accepted + evicted, marked.w), live);
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var pool = id.x; pool < tick.pool_count; pool += groups.x) {
        plan_pool(pool, thread);
    }
    if (id.x == 0u && thread == 0u && tick.first_report < tick.link_count) {
        let earlier = ledger.head.event_count;
        ledger.head.first_event = earlier;
        ledger.head.event_count = births_of_links(tick.first_report, tick.link_count, earlier);
    }
}
