// The twin of jumps.c's jump_group.
#include "bodies/place.wgsl"

@group(0) @binding(2) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(3) var<storage, read_write> places: array<skl_body_place>;
@group(0) @binding(4) var<storage, read_write> goings: array<skl_going>;
@group(0) @binding(5) var<storage, read_write> shown: array<skl_shown>;
@group(0) @binding(6) var<storage, read_write> states: array<skl_body_state>;
@group(0) @binding(7) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(8) var<storage, read_write> poses: array<skl_piece_pose>;

var<private> jump: skl_jump;

// From the base that it lands by.
fn landing(base: vec3f, offset: vec3f) -> vec3f {
    return jump.to_offset + rotate(jump.rotation, between(base, offset, jump.from_base, jump.from_offset));
}

fn moved_point(point: vec3f) -> vec3f {
    return jump.to_base + landing(point, vec3f());
}

fn turned_velocity(velocity: vec3f) -> vec3f {
    return rotate(jump.rotation, velocity) + jump.boost;
}

fn turned(b: vec4f) -> vec4f {
    let a = jump.rotation;
    return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

fn move_piece(index: u32) {
    let moved = landing(pieces[index].base, pieces[index].offset);
    pieces[index].base = jump.to_base + lattice_part(moved);
    pieces[index].offset = moved - lattice_part(moved);
    pieces[index].velocity = turned_velocity(pieces[index].velocity);
    pieces[index].rotation = turned(pieces[index].rotation);
    pieces[index].spin = rotate(jump.rotation, pieces[index].spin);
    poses[index].centre = moved_point(poses[index].centre);
    poses[index].centre_before = moved_point(poses[index].centre_before);
    poses[index].rotation = turned(poses[index].rotation);
    poses[index].rotation_before = turned(poses[index].rotation_before);
}

@compute @workgroup_size(SKL_GROUP)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let slot = turn.given.x;
    let leader = turn.given.y;
    let number = (turn.first + id.x) * SKL_GROUP + thread;
    let piece = bodies[slot].first[SKL_PER_PIECE];
    let is_rigid = bodies[slot].kind == SKL_RIGID;
    if (number >= bodies[slot].count[SKL_PER_PARTICLE] || (slot != leader && states[leader].is_torn != 0u) ||
        (is_rigid && pieces[piece].state == SKL_PIECE_ABSENT)) {
        return;
    }
    jump = bodies[leader].jump;
    let i = bodies[slot].first[SKL_PER_PARTICLE] + number;
    shown[i].position = moved_point(shown[i].position);
    shown[i].before = moved_point(shown[i].before);
    shown[i].velocity = turned_velocity(shown[i].velocity);
    shown[i].normal = rotate(jump.rotation, shown[i].normal);
    if (!is_rigid) {
        let moved = landing(places[i].base, places[i].offset);
        places[i].base = jump.to_base + lattice_part(moved);
        places[i].offset = moved - lattice_part(moved);
        goings[i].velocity = turned_velocity(goings[i].velocity);
    }
    if (number == 0u && is_rigid) {
        move_piece(piece);
    } else if (number == 0u) {
        states[slot].rotation = turned(states[slot].rotation);
        states[slot].mean_velocity = turned_velocity(states[slot].mean_velocity);
    }
}
