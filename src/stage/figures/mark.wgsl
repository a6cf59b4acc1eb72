// Measures each particle's and piece's travel from where it was last drawn, and marks where it is
// now. With no mark, as for a new fragment, its last tick is carried back instead.
#include "draw/figure_state.wgsl"
#include "stage/figures/travel_shared.h"
#include "stage/stage_shared.h"

@group(0) @binding(0) var<uniform> frame: skl_stage_travels;
@group(0) @binding(1) var<storage, read_write> marks: array<skl_stage_mark>;
@group(0) @binding(2) var travels: texture_storage_2d<rgba32float, write>;

fn particle_mark(particle: u32, fraction: f32) -> skl_stage_mark {
    let gait = gait_of(particle, fraction);
    let turn = select(vec4f(), vec4f(gait.heading, 1.0 + gait.speed), gait.radius > 0.0);
    return skl_stage_mark(vec4f(gait.place, gait.phase), turn);
}

fn piece_mark(piece: u32, fraction: f32) -> skl_stage_mark {
    let centre = mix(poses[piece].centre_before, poses[piece].centre, fraction);
    let turn = select(vec4f(), piece_rotation(piece, fraction), poses[piece].scale > 0.0);
    return skl_stage_mark(vec4f(centre, 0.0), turn);
}

fn mark_at(owner: u32, is_piece: bool, fraction: f32) -> skl_stage_mark {
    if is_piece {
        return piece_mark(owner, fraction);
    }
    return particle_mark(owner, fraction);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let rows = textureDimensions(travels).y;
    let is_piece = id.y * SKL_TRAVELS_IN_A_ROW >= frame.particles;
    let owner = select(id.y, rows - 1u - id.y, is_piece) * SKL_TRAVELS_IN_A_ROW + id.x;
    if id.y >= rows || owner >= select(frame.particles, frame.pieces, is_piece) {
        return;
    }
    let index = id.y * SKL_TRAVELS_IN_A_ROW + id.x;
    let now = mark_at(owner, is_piece, frame.fraction);
    var before = marks[index];
    if frame.has_marks == 0u || all(before.turn == vec4f()) {
        before = mark_at(owner, is_piece, frame.fraction - frame.ticks);
    }
    marks[index] = now;
    let texel = vec2u(2u * id.x, id.y);
    textureStore(travels, texel, vec4f(now.place.xyz - before.place.xyz, before.place.w));
    textureStore(travels, texel + vec2u(1u, 0u), before.turn - vec4f(vec3f(), f32(!is_piece)));
}
