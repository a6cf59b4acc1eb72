// The twin of contact_search.c's search_particles. A thread has one entry of the grid.
#include "bodies/particles/contact_list.wgsl"

@group(0) @binding(8) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(9) var<storage, read> shown: array<skl_shown>;

fn share_a_load(a: vec2u, b: vec2u) -> bool {
    return any((a != vec2u()) & ((a == b) | (a == b.yx)));
}

fn may_meet(other: skl_rest, radii: f32) -> bool {
    let flags = bodies[body].flags;
    if (states[body].is_asleep != 0u && states[other.body].is_asleep != 0u) {
        return false;
    }
    if (body != other.body) {
        return (flags & bodies[other.body].flags & SKL_MEETS_BODIES) != 0u &&
               !share_a_load(bodies[body].carried.xy, bodies[other.body].carried.xy);
    }
    return (flags & SKL_MEETS_ITSELF) != 0u &&
           distance(rests[own.item].position, other.position) > SKL_KIN_REACH * radii;
}

fn depth_of(slot: u32, entry: skl_entry) -> f32 {
    return select(0.0, SKL_RECESS_SHARE * entry.radius, bodies[slot].kind == SKL_SOFT);
}

fn search_layer(layer: skl_grid_layer, is_own: bool) {
    let square = dot(own.velocity, own.velocity);
    let widest = own.radius + layer.radius;
    let enough = (1.0 + SKL_NEAR_SHARE) * widest + 2.0 * sqrt(square) * tick.round_seconds;
    let reach = SKL_PARTICLE_SIGHT * widest;
    var walk = walk_grid(layer, own.position, vec3f(select(reach, min(reach, enough), is_own)));
    for (var entry = next_entry(&walk); entry != NO_ENTRY; entry = next_entry(&walk)) {
        let other = entries[entry];
        let is_faster = is_further(square, other.item, dot(other.velocity, other.velocity), own.item);
        let radii = own.radius + other.radius;
        let gap = distance(own.position, other.position) - radii;
        let margin = SKL_NEAR_SHARE * radii + distance(own.velocity, other.velocity) * tick.round_seconds;
        if ((is_own && !is_faster) || other.item == own.item || gap >= margin) {
            continue;
        }
        let rest = rests[other.item];
        if (may_meet(rest, radii)) {
            offer(other.item, gap + depth_of(body, own) + depth_of(rest.body, other), rest.body);
            if (rest.body != body) {
                engage(rest.body);
            }
            if (rest.body != body && is_restless(rest.body)) {
                stir(body);
            }
            if (rest.body != body && is_restless(body)) {
                stir(rest.body);
            }
        }
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let number = (turn.first + id.x) * SKL_GROUP + thread;
    if (number < tick.piece_end) {
        atomicStore(&piece_sums[number].leaners, 0u);
    }
    if (number >= particle_entries()) {
        return;
    }
    own = entries[number];
    body = rests[own.item].body;
    part = vec2u(0u, SKL_PARTICLE_CONTACTS);
    near[own.item].body = body | (near[own.item].body & SKL_PINNED_BIT);
    near[own.item].recess = 0u;
    if (bodies[body].kind == SKL_SOFT) {
        near[own.item].recess = pack4x8snorm(vec4f(shown[own.item].normal, 0.0));
    }
    let end = particle_layers();
    var first = 0u;
    while (first + 1u < end && own.radius > tick.grid.layers[first].radius) {
        first++;
    }
    for (var layer = first; layer < end; layer++) {
        search_layer(tick.grid.layers[layer], layer == first);
    }
    close_list();
}
