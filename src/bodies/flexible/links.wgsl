// The twin of links.c. A thread has four of the patch's members.
#include "bodies/flexible/patch.wgsl"

@group(0) @binding(5) var<storage, read> places: array<PlaceRows>;

const THREADS_LOCK = true;

struct Member {
    particle: u32,
    going: vec4f,
    start: vec4f, // Its w is 0 if there is nothing to store.
}

fn load(rank: u32, count: u32) -> Member {
    var member: Member;
    if (rank >= count) {
        return member;
    }
    let first = patches[number].first_particle;
    member.particle = first + members[patches[number].first_member + rank];
    member.going = goings[member.particle];
    let place = place_in(places[member.particle]);
    var node: NodeRows;
    if (turn.given.x != 0u) {
        node = nodes[member.particle];
        let seconds = kick_seconds(patches[number].first_tick, turn.substep);
        member.going += vec4f(node.force.xyz * (place.inverse_mass * seconds), 0.0);
    }
    var point = ahead(place, member.going.xyz, origin, tick.substep_seconds);
    member.start = vec4f(point, place.inverse_mass);
    if (turn.given.x != 0u && patches[number].has_tethers != 0u && place.inverse_mass > 0.0) {
        point = tethered(point, node.tethers, tick.substep_seconds);
    }
    points[rank] = vec4f(point, place.inverse_mass);
    return member;
}

fn store(rank: u32, member: Member) {
    if (member.start.w > 0.0) {
        let change = (points[rank].xyz - member.start.xyz) / tick.substep_seconds;
        goings[member.particle] = member.going + vec4f(change, 0.0);
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    open_patch(run);
    if (shared_gait(thread) != STEPPED) {
        return;
    }
    let count = patches[number].count;
    let member_0 = load(thread, count);
    let member_1 = load(thread + SKL_GROUP, count);
    let member_2 = load(thread + 2u * SKL_GROUP, count);
    let member_3 = load(thread + 3u * SKL_GROUP, count);
    solve_links(thread, patches[run.first].colours);
    store(thread, member_0);
    store(thread + SKL_GROUP, member_1);
    store(thread + 2u * SKL_GROUP, member_2);
    store(thread + 3u * SKL_GROUP, member_3);
}
