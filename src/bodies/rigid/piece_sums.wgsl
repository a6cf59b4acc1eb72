// The twin of skl_push_piece. The including shader binds `piece_sums`.
#include "bodies/rigid/piece_motion.wgsl"

fn push_piece(index: u32, piece: skl_piece, lever: vec3f, impulse: vec3f) {
    let velocity = to_units(impulse / piece.mass);
    let spin = to_units(piece_turn(piece, cross(lever, impulse)) * piece.radius);
    atomicAdd(&piece_sums[index].velocity[0], velocity.x);
    atomicAdd(&piece_sums[index].velocity[1], velocity.y);
    atomicAdd(&piece_sums[index].velocity[2], velocity.z);
    atomicAdd(&piece_sums[index].spin[0], spin.x);
    atomicAdd(&piece_sums[index].spin[1], spin.y);
    atomicAdd(&piece_sums[index].spin[2], spin.z);
}
