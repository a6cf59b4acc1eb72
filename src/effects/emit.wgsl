// The emit pass. A thread makes one particle, for a request or for a marked parent.
#include "effects/birth.wgsl"
#include "effects/links.wgsl"
#include "effects/store.wgsl"

@group(0) @binding(7) var<storage> requests: array<skl_request>;
@group(0) @binding(8) var<storage> links: array<skl_link>;

fn find_birth(pool: u32, number: u32) -> Birth {
    if (number < pools[pool].requested) {
        var request = pools[pool].first_request;
        for (var count = pools[pool].request_count; count > 1u; count -= count / 2u) {
            request += select(0u, count / 2u, requests[request + count / 2u].first <= number);
        }
        return requested_birth(request, number - requests[request].first);
    }
    let found = find_link(pools[pool].first_link, pools[pool].requested, number);
    let link = links[found.x];
    let parent = load_particle(link.parent_pool, marked_index(found.x, found.y / link.count));
    return child_birth(pool, link, parent, found.y % link.count);
}

@compute @workgroup_size(SKL_BLOCK_SIZE)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    for (var group = id.x; group < tick.groups.w; group += groups.x) {
        let pool = pool_of_group(SKL_WORK_EMIT, group);
        let plan = scratch.plans[pool];
        let index = (group - pools[pool].first_groups.w) * SKL_BLOCK_SIZE + thread;
        if (index < plan.accepted && plan.skipped + index < plan.first_queued) {
            let particle = be_born(pool, find_birth(pool, plan.skipped + index));
            store_particle(pool, survivors_of(pool) - plan.evicted + index, particle);
        }
    }
}
