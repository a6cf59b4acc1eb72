// What the passes of rigid pieces share. The including shader binds `pieces`.
#include "bodies/rigid/piece_motion.wgsl"
#include "bodies/rigid/piece_rules_shared.h"

fn piece_index(group: vec3u, lane: u32) -> u32 {
    return (turn.first + group.x) * SKL_PIECE_GROUP + lane;
}

fn is_there(index: u32) -> bool {
    return index < tick.piece_end && pieces[index].state != SKL_PIECE_ABSENT;
}

fn compose_turns(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

fn wake(piece: ptr<function, skl_piece>) {
    if ((*piece).state == SKL_PIECE_ASLEEP && (*piece).inverse_mass > 0.0) {
        (*piece).state = SKL_PIECE_AWAKE;
        (*piece).velocity = tick.gravity * tick.substep_seconds;
    }
    (*piece).calm_seconds = 0.0;
}

fn piece_centre(index: u32) -> vec3f {
    return pieces[index].base + pieces[index].offset;
}

fn mesh_rotation(piece: skl_piece) -> vec4f {
    return compose_turns(piece.rotation, quat_inverse(piece.axes));
}

fn pair_margin(radius: f32) -> f32 {
    return min(SKL_MARGIN_SPEED * tick.round_seconds, SKL_MARGIN_SHARE * radius);
}

fn piece_sweep(index: u32) -> f32 {
    let angle = min(length(pieces[index].spin) * tick.round_seconds, 1.0);
    return angle * (pieces[index].radius - pieces[index].rounding);
}

// The normal, and then the gap.
fn wall_surface(wall: u32, base: vec3f, offset: vec3f) -> vec4f {
    let tank = tick.tanks[wall / SKL_TANK_WALLS];
    let side = wall % SKL_TANK_WALLS;
    let axis = vec3f(vec3(side % 3u == 0u, side == 1u, side == 2u || side == 4u));
    let normal = select(-axis, axis, side < 3u);
    let corner = select(tank.high.xyz, tank.low.xyz, side < 3u);
    return vec4f(normal, dot(normal, (base - corner) + offset));
}
