// The twin of density_search.c.
#include "bodies/grid/grid.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read> cells: array<u32>;
@group(0) @binding(7) var<storage, read> entries: array<skl_entry>;
@group(0) @binding(8) var<storage, read_write> neighbours: array<skl_neighbours>;
@group(0) @binding(9) var<storage, read_write> counts: array<atomic<u32>>;

fn list_within(slot: u32, particle: u32, reach: f32) -> u32 {
    let place = places[particle];
    let position = place.base + place.offset;
    let velocity = goings[particle].velocity;
    let first = bodies[slot].first[SKL_PER_PARTICLE];
    let particles = bodies[slot].count[SKL_PER_PARTICLE];
    let listed = SKL_LIQUID_LISTED * reach;
    var walk = walk_grid(tick.grid.layers[layer_for(SKL_CLASS_PARTICLES, place.radius)], position,
                         vec3f(SKL_LIQUID_SEARCH * reach));
    var count = 0u;
    for (var i = next_entry(&walk); i != NO_ENTRY; i = next_entry(&walk)) {
        let other = entries[i];
        let nearest = nearest_approach(other.position - position, other.velocity - velocity);
        if (nearest < listed && other.item != particle &&
            other.item - first < particles) {
            neighbours[particle].items[min(count, SKL_LIQUID_NEIGHBOURS - 1u)] = other.item;
            count++;
        }
    }
    return count;
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    if (thread >= run.count || (bodies[run.body].flags & SKL_IS_LIQUID) == 0u) {
        return;
    }
    var reach = bodies[run.body].grains.reach;
    var found = 0u;
    var kept = 0u;
    for (var tries = 0u; tries < SKL_LIQUID_SEARCHES; tries++) {
        let count = list_within(run.body, run.first + thread, reach);
        found = max(found, count);
        if (count <= SKL_LIQUID_NEIGHBOURS) {
            kept = count;
            break;
        }
        reach *= SKL_LIQUID_NARROWING;
    }
    neighbours[run.first + thread].count = kept;
    if (found > kept) {
        atomicAdd(&counts[SKL_COUNT_CONTACTS], found - kept);
    }
}
