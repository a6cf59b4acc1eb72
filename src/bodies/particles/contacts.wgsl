// The twin of contacts.c. A thread solves the contacts that one particle lists.
#include "bodies/rigid/piece.wgsl"
#include "bodies/rigid/piece_sums.wgsl"
#include "bodies/particles/sums.wgsl"

@group(0) @binding(2) var<storage, read> near: array<skl_contacts>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(7) var<storage, read> hulls: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> sums: array<skl_sum>;
@group(0) @binding(9) var<storage, read_write> piece_sums: array<skl_piece_sum>;

var<private> place: skl_body_place;
var<private> going: skl_going;
var<private> total: vec4u; // For its own sum.

struct Meeting {
    normal: vec3f,
    gap: f32,
    relative: vec3f,
    friction: f32,
    give: f32,
    whole_give: f32,
}

// The impulse on the particle, which takes it. w is 0 if there is none.
fn resolve(met: Meeting) -> vec4f {
    let parting = dot(met.relative, met.normal);
    let wanted = -met.gap / tick.substep_seconds - parting;
    let allowed = SKL_PARTING_SPEED - parting;
    if (wanted <= 0.0 || allowed <= 0.0 || met.whole_give == 0.0) {
        return vec4f();
    }
    let push = min(wanted / met.give, allowed / met.whole_give);
    let slip = met.relative - met.normal * parting;
    let held = min(1.0 / met.give, met.friction * push / max(length(slip), SKL_LEAST_LENGTH));
    let impulse = met.normal * push - slip * held;
    total += vec4u(to_units(impulse * place.inverse_mass), 1u);
    return vec4f(impulse, 1.0);
}

fn split_give(of_place: skl_body_place, of_going: skl_going) -> f32 {
    return of_place.inverse_mass * max(of_going.touches, SKL_LEAST_TOUCHES);
}

fn recess_of(particle: u32, radius: f32) -> vec3f {
    return unpack4x8snorm(near[particle].recess).xyz * (-SKL_RECESS_SHARE * radius);
}

fn meet_particle(own: u32, other: u32, friction: f32) {
    let its_place = places[other];
    let its_going = goings[other];
    var span = between(place.base, place.offset, its_place.base, its_place.offset);
    var normal = normalize_or(span, UP);
    if (turn.given.y != 0u) {
        let sunk = recess_of(own, place.radius) - recess_of(other, its_place.radius);
        span += sunk;
        normal = normalize_or(span, UP);
        normal = select(normal, normalize_or(sunk, normal), near[own].recess != 0u && near[other].recess != 0u);
    }
    let impulse = resolve(Meeting(normal, length(span) - place.radius - its_place.radius,
                                  going.velocity - its_going.velocity, friction,
                                  split_give(place, going) + split_give(its_place, its_going),
                                  place.inverse_mass + its_place.inverse_mass));
    if (impulse.w > 0.0) {
        add_to_sum(other, impulse.xyz * -its_place.inverse_mass);
        atomicAdd(&sums[other].touches, 1u);
    }
}

fn most_give(piece: skl_piece, lever: vec3f) -> f32 {
    let turning = piece.inverse_inertia;
    return piece.inverse_mass + max(turning.x, max(turning.y, turning.z)) * dot(lever, lever);
}

fn meet_piece(own: u32, index: u32, friction: f32) {
    let piece = pieces[index];
    if (piece.state == SKL_PIECE_ABSENT) {
        return;
    }
    let nearness = near_piece(piece, place.base, place.offset);
    let leaners = select(0u, atomicLoad(&piece_sums[index].leaners), piece.state == SKL_PIECE_AWAKE);
    let give = f32(leaners) * most_give(piece, nearness.lever);
    let impulse = resolve(Meeting(nearness.normal, nearness.gap - bodies[near[own].body].skin,
                                  going.velocity - nearness.velocity, friction,
                                  split_give(place, going) + give, place.inverse_mass + give));
    if (impulse.w > 0.0) {
        push_piece(index, piece, nearness.lever, -impulse.xyz);
    }
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let own = (turn.first + id.x) * SKL_GROUP + thread;
    if (own >= turn.given.x || near[own].count == 0u) {
        return;
    }
    place = places[own];
    going = goings[own];
    for (var i = 0u; i < near[own].count; i++) {
        let item = near[own].items[i] & SKL_ITEM_MASK;
        let friction = f32((near[own].items[i] & ~SKL_ITEM_MASK) >> SKL_FRICTION_SHIFT) / SKL_FRICTION_STEPS;
        if ((item & SKL_PIECE_ITEM) != 0u) {
            meet_piece(own, item & ~SKL_PIECE_ITEM, friction);
        } else {
            meet_particle(own, item, friction);
        }
    }
    if (total.w > 0u) {
        add_units_to_sum(own, total.xyz);
        atomicAdd(&sums[own].touches, total.w);
    }
}
