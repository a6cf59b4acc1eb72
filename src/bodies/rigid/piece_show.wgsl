// A piece as a tick ends. The twin of piece_move.c's show_piece.
#include "bodies/rigid/piece_pass.wgsl"

@group(0) @binding(2) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> poses: array<skl_piece_pose>;
@group(0) @binding(4) var<storage> bodies: array<skl_body>;
@group(0) @binding(5) var<storage> rests: array<skl_rest>;
@group(0) @binding(6) var<storage, read_write> shown: array<skl_shown>;

fn show_samples(piece: skl_piece, pose: skl_piece_pose, is_new: bool) {
    let first = bodies[piece.body].first[SKL_PER_PARTICLE] + piece.first_sample;
    for (var i = first; i < first + piece.sample_count; i++) {
        var seen = shown[i];
        let lever = rotate(piece.rotation, rests[i].position * pose.scale);
        let before = seen.position;
        seen.position = pose.centre + lever;
        seen.radius = piece.rounding * pose.scale;
        seen.velocity = pose.velocity + cross(pose.spin, lever);
        seen.normal = normalize_or(lever, UP);
        seen.before = select(before, seen.position - seen.velocity * tick.seconds, is_new);
        shown[i] = seen;
    }
}

@compute @workgroup_size(SKL_PIECE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = piece_index(group, lane);
    if (index >= tick.piece_end || (!is_there(index) && poses[index].scale == 0.0)) {
        return;
    }
    var piece = pieces[index];
    var pose = poses[index];
    if (piece.state == SKL_PIECE_AWAKE && piece.calm_seconds > SKL_SLEEP_SECONDS) {
        piece.state = SKL_PIECE_ASLEEP;
        piece.velocity = vec3f();
        piece.spin = vec3f();
        piece.moved = vec3f();
        piece.turned = vec3f();
        pieces[index] = piece;
    }
    let ahead = select(0.0, select(0.5, 1.0, piece.touches > 0.0), piece.state == SKL_PIECE_AWAKE);
    let is_new = pose.scale == 0.0;
    let centre = piece.base + piece.offset;
    let rotation = mesh_rotation(piece);
    pose.velocity = piece.velocity - tick.gravity * (ahead * tick.substep_seconds);
    pose.spin = piece.spin;
    pose.centre_before = select(pose.centre, centre - pose.velocity * tick.seconds, is_new);
    pose.rotation_before = select(pose.rotation, rotation, is_new);
    pose.centre = centre;
    pose.rotation = rotation;
    pose.scale = select(piece.scale, 0.0, piece.state == SKL_PIECE_ABSENT);
    pose.is_asleep = u32(piece.state == SKL_PIECE_ASLEEP);
    poses[index] = pose;
    show_samples(piece, pose, is_new);
}
