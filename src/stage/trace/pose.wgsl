// Puts the occluders of rigid pieces where the pieces are drawn.
#include "base/vector.wgsl"
#include "bodies/rigid/piece_shared.h"
#include "stage/trace/bricks.wgsl"

@group(0) @binding(1) var<storage, read_write> occluders: array<skl_occluder>;
@group(0) @binding(2) var<storage> templates: array<skl_occluder>;
@group(0) @binding(3) var<storage> poses: array<skl_piece_pose>;

@compute @workgroup_size(SKL_REFILL_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if refill.first_piece + id.x >= refill.count {
        return;
    }
    let pose = poses[id.x];
    var piece = templates[id.x];
    if pose.scale * piece.bounds.coarsest <= 0.0 {
        occluders[refill.first_piece + id.x] = skl_occluder();
        return;
    }
    // A blend of equal poses would still change with the fraction, by its rounding.
    let is_still = all(pose.rotation == pose.rotation_before) && all(pose.centre == pose.centre_before);
    let fraction = select(refill.fraction, 1.0, is_still);
    let turn = quat_mix(pose.rotation_before, pose.rotation, fraction);
    let axes = piece.rotation;
    piece.rotation = vec4f(turn.w * axes.xyz + axes.w * turn.xyz + cross(turn.xyz, axes.xyz),
                           turn.w * axes.w - dot(turn.xyz, axes.xyz));
    piece.half_size *= pose.scale;
    piece.straight *= pose.scale;
    piece.bounds.coarsest *= pose.scale;
    piece.bounds.centre = refill.anchor + mix(pose.centre_before, pose.centre, fraction) +
                          rotate(turn, piece.bounds.centre * pose.scale);
    piece.bounds.reach = abs(rotate(piece.rotation, vec3f(piece.half_size.x, 0.0, 0.0))) +
                         abs(rotate(piece.rotation, vec3f(0.0, piece.half_size.y, 0.0))) +
                         abs(rotate(piece.rotation, vec3f(0.0, 0.0, piece.half_size.z)));
    occluders[refill.first_piece + id.x] = piece;
}
