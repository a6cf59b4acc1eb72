// What the solver shows of the bodies, and the vertices of skins and shapes.
#include "base/vector.wgsl"
#include "bodies/flexible/mesh_shared.h"
#include "bodies/particle_shared.h"
#include "bodies/rigid/piece_shared.h"
#include "draw/figure_shared.h"

@group(0) @binding(3) var<storage> words: array<u32>;
@group(0) @binding(4) var<storage> shown: array<skl_shown>;
@group(0) @binding(5) var<storage> faces: array<skl_face>;
@group(0) @binding(6) var<storage> poses: array<skl_piece_pose>;

struct Corner {
    position: vec3f,
    owner: u32, // A shape has its cap's bits here.
    normal: vec3f,
    face: u32, // A skin has 1 on an inner face, and its mesh's part in the top half.
    uv: vec2f,
}

fn part_and_face(corner: Corner) -> vec2u {
    return vec2u(corner.face >> 16u, corner.face & 0xFFFFu);
}

fn vector_at(word: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(words[word], words[word + 1u], words[word + 2u]));
}

fn corner_at(word: u32) -> Corner {
    return Corner(vector_at(word), words[word + 3u], vector_at(word + 4u), words[word + 7u],
                  bitcast<vec2f>(vec2u(words[word + 8u], words[word + 9u])));
}

// A fraction of the way through the last tick, in the solver's frame.
fn particle_at(particle: u32, fraction: f32) -> vec3f {
    return mix(shown[particle].before, shown[particle].position, fraction);
}

// All that poses an agent.
struct Gait {
    place: vec3f,
    radius: f32,
    heading: vec3f,
    speed: f32, // Over the ground.
    phase: f32, // Of its stride, in turns.
}

fn gait_of(particle: u32, fraction: f32) -> Gait {
    let state = &shown[particle];
    return Gait(particle_at(particle, fraction), (*state).radius, (*state).normal,
                length((*state).velocity.xz), (*state).pressure);
}

fn piece_rotation(piece: u32, fraction: f32) -> vec4f {
    return quat_mix(poses[piece].rotation_before, poses[piece].rotation, fraction);
}

// Where a point of the whole body is. One of a piece that is not there is at its centre.
fn piece_point(piece: u32, point: vec3f, fraction: f32) -> vec3f {
    let pose = &poses[piece];
    let turned = rotate(piece_rotation(piece, fraction), (point - (*pose).pivot) * (*pose).scale);
    return mix((*pose).centre_before, (*pose).centre, fraction) +
           select(vec3f(), turned, (*pose).scale > 0.0);
}
