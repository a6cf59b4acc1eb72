// The twin of flight.c. A thread has four of the body's particles, whose ranks are their indices.
#include "bodies/flexible/patch.wgsl"

@group(0) @binding(5) var<storage, read_write> places: array<PlaceRows>;

// Nothing presses on a flier, and each register counts here.
const THREADS_LOCK = false;

struct Flier {
    base: vec3f, // From the origin.
    inverse_mass: f32,
    offset: vec3f,
    velocity: vec3f,
}

var<private> count: u32;

fn take_off(rank: u32) -> Flier {
    if (rank >= count) {
        return Flier();
    }
    let particle = patches[number].first_particle + rank;
    let place = place_in(places[particle]);
    return Flier(place.base - origin, place.inverse_mass, place.offset, goings[particle].xyz);
}

fn aim_of(flier: Flier) -> vec3f {
    return flier.base + (flier.offset + flier.velocity * tick.substep_seconds);
}

fn load(rank: u32, flier: ptr<function, Flier>, substep: u32) {
    if (rank >= count) {
        return;
    }
    let node = nodes[patches[number].first_particle + rank];
    let inverse_mass = (*flier).inverse_mass;
    (*flier).velocity += node.force.xyz * (inverse_mass * kick_seconds(patches[number].first_tick, substep));
    var point = aim_of(*flier);
    if (patches[number].has_tethers != 0u && inverse_mass > 0.0) {
        point = tethered(point, node.tethers, f32(substep + 1u - turn.substep) * tick.substep_seconds);
    }
    points[rank] = vec4f(point, inverse_mass);
}

fn advance(rank: u32, flier: ptr<function, Flier>) {
    if ((*flier).inverse_mass > 0.0) {
        (*flier).velocity += (points[rank].xyz - aim_of(*flier)) / tick.substep_seconds;
        if (dot((*flier).velocity, (*flier).velocity) > SKL_TOP_SPEED * SKL_TOP_SPEED) {
            (*flier).velocity = normalize((*flier).velocity) * SKL_TOP_SPEED;
            atomicAdd(&states[body].clamps, 1u);
        }
    }
    (*flier).offset += (*flier).velocity * tick.substep_seconds;
}

fn land(rank: u32, flier: Flier) {
    if (rank >= count) {
        return;
    }
    let particle = patches[number].first_particle + rank;
    let part = select(vec3f(), lattice_part(flier.offset), turn.given.x == tick.substeps);
    places[particle] = PlaceRows(vec4f(flier.base + origin + part, flier.inverse_mass),
                                 vec4f(flier.offset - part, places[particle].offset.w));
    goings[particle] = vec4f(flier.velocity, 0.0);
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    open_patch(run);
    if (shared_gait(thread) != FLYING) {
        return;
    }
    count = patches[number].count;
    let ranks = thread + vec4u(0u, 1u, 2u, 3u) * SKL_GROUP;
    var flier_0 = take_off(ranks.x);
    var flier_1 = take_off(ranks.y);
    var flier_2 = take_off(ranks.z);
    var flier_3 = take_off(ranks.w);
    for (var substep = turn.substep; substep < turn.given.x; substep++) {
        load(ranks.x, &flier_0, substep);
        load(ranks.y, &flier_1, substep);
        load(ranks.z, &flier_2, substep);
        load(ranks.w, &flier_3, substep);
        solve_links(thread, patches[run.first].colours);
        advance(ranks.x, &flier_0);
        advance(ranks.y, &flier_1);
        advance(ranks.z, &flier_2);
        advance(ranks.w, &flier_3);
    }
    storageBarrier();
    land(ranks.x, flier_0);
    land(ranks.y, flier_1);
    land(ranks.z, flier_2);
    land(ranks.w, flier_3);
}
