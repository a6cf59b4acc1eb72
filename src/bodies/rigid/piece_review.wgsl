// A piece's notices, and its breaking. The twin of piece_review.c. A fragment that has just come
// has nothing to review, so it does not matter whether its thread sees it.
#include "bodies/reports/notice_shared.h"
#include "bodies/rigid/piece_pass.wgsl"
#include "fields/collider_shared.h"

@group(0) @binding(2) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> pairs: array<skl_pair>;
@group(0) @binding(4) var<storage, read_write> piece_sums: array<skl_piece_sum>;
@group(0) @binding(5) var<storage, read_write> notices: array<skl_notice>;
@group(0) @binding(6) var<storage> bodies: array<skl_body>;
@group(0) @binding(7) var<storage> poses: array<skl_piece_pose>;
@group(0) @binding(8) var<storage> colliders: array<vec4f>;

fn notice_of(index: u32, happening: u32) -> skl_notice {
    let piece = &pieces[index];
    return skl_notice(piece_centre(index), happening, (*piece).velocity, 0.0, UP, (*piece).radius,
                      (*piece).body, index - bodies[(*piece).body].first[SKL_PER_PIECE],
                      SKL_MET_NOTHING, 0u);
}

fn notice_of_pair(index: u32, pair_index: u32, happening: u32) -> skl_notice {
    let pair = &pairs[pair_index];
    let owner = pair_index / SKL_PAIR_SLOTS;
    let other = (*pair).other & SKL_OTHER_INDEX;
    let side = select(-1.0, 1.0, index == owner);
    var notice = notice_of(index, happening);
    notice.position += select((*pair).other_lever, (*pair).lever, index == owner);
    notice.velocity = (*pair).noticed_velocity * side;
    notice.normal = (*pair).normal * side;
    if (((*pair).other & SKL_OTHER_PIECE) != 0u) {
        notice.met = pieces[select(owner, other, index == owner)].body;
    } else if (((*pair).other & SKL_OTHER_SOLID) != 0u) {
        notice.met = SKL_MET_COLLIDER | other;
        notice.met_material = u32(colliders[(*pair).solid + SKL_SOLID_MATERIAL].w);
    }
    return notice;
}

fn impulse_of(notice: u32) -> f32 {
    return select(0.0, notices[notice].impulse, notices[notice].happening != SKL_NOTICE_NONE);
}

fn notice_pairs(index: u32, impact: u32, slide: u32) {
    var hardest_rub = 0.0;
    for (var slot = 0u; slot < pieces[index].pair_end; slot++) {
        let pair_index = index * SKL_PAIR_SLOTS + slot;
        let pair = &pairs[pair_index];
        if ((*pair).blow == 0.0 && (*pair).rubbed == 0.0) {
            continue;
        }
        let rubbed = impulse_of(slide) + (*pair).rubbed;
        if ((*pair).blow > impulse_of(impact)) {
            notices[impact] = notice_of_pair(index, pair_index, SKL_NOTICE_IMPACT);
            notices[impact].impulse = (*pair).blow;
        } else if ((*pair).rubbed > hardest_rub && (*pair).blow == 0.0 && (*pair).pressed == 0.0) {
            notices[slide] = notice_of_pair(index, pair_index, SKL_NOTICE_SLIDE);
            hardest_rub = (*pair).rubbed;
        }
        notices[slide].impulse = rubbed;
        (*pair).blow = 0.0;
        (*pair).rubbed = 0.0;
    }
}

fn break_apart(index: u32, is_blasted: bool) {
    let whole = pieces[index];
    let rotation = mesh_rotation(whole);
    let velocity =
        select(tick.gravity * tick.substep_seconds, whole.velocity, whole.state == SKL_PIECE_AWAKE);
    for (var i = index + 1u; i < index + bodies[whole.body].count[SKL_PER_PIECE]; i++) {
        let piece = &pieces[i];
        let lever = rotate(rotation, poses[i].pivot - poses[index].pivot);
        var going = velocity + cross(whole.spin, lever) + lever * (SKL_BURST_SPEED / whole.radius);
        if (is_blasted) {
            going += blast_at(whole.body, whole.base + (whole.offset + lever));
        }
        (*piece).base = whole.base;
        (*piece).offset = whole.offset + lever;
        (*piece).rotation = compose_turns(rotation, (*piece).axes);
        (*piece).velocity = going;
        (*piece).spin = whole.spin;
        (*piece).state = SKL_PIECE_AWAKE;
    }
    pieces[index].state = SKL_PIECE_ABSENT;
}

@compute @workgroup_size(SKL_PIECE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = piece_index(group, lane);
    if (!is_there(index)) {
        return;
    }
    let body = &bodies[pieces[index].body];
    let first = (*body).first[SKL_PER_NOTICE];
    let own = first + 1u + SKL_PIECE_NOTICES * (index - (*body).first[SKL_PER_PIECE]);
    let burst = atomicExchange(&piece_sums[index].burst, 0u);
    notice_pairs(index, own, own + 1u);
    if (burst >= SKL_BURST_PAIR) {
        notices[first] = notice_of_pair(index, burst - SKL_BURST_PAIR, SKL_NOTICE_BREAK);
        notices[first].impulse = pairs[burst - SKL_BURST_PAIR].fatal_blow;
    } else if (burst > SKL_BURST_OTHER) {
        notices[first] = notice_of(index, SKL_NOTICE_BREAK);
        notices[first].impulse = pieces[index].strength;
    }
    if (burst > SKL_BURST_OTHER) {
        break_apart(index, burst == SKL_BURST_BLAST);
    }
    pieces[index].waits = 0u;
}
