// The part of piece.h that needs no binding.
#include "bodies/place.wgsl"

fn piece_velocity_at(piece: skl_piece, lever: vec3f) -> vec3f {
    return piece.velocity + cross(piece.spin, lever);
}

fn piece_turn(piece: skl_piece, impulse: vec3f) -> vec3f {
    let own = rotate(quat_inverse(piece.rotation), impulse);
    return rotate(piece.rotation, own * piece.inverse_inertia);
}

fn piece_give(piece: skl_piece, lever: vec3f, along: vec3f) -> f32 {
    let arm = cross(lever, along);
    return piece.inverse_mass + dot(arm, piece_turn(piece, arm));
}
