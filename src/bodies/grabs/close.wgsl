// The twin of close.c, in one workgroup.
#include "bodies/grabs/grab_shared.h"
#include "bodies/rigid/piece.wgsl"

@group(0) @binding(2) var<storage, read> hands: array<skl_hand>;
@group(0) @binding(3) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(4) var<storage, read> rests: array<skl_rest>;
@group(0) @binding(5) var<storage, read> shown: array<skl_shown>;
@group(0) @binding(6) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(7) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(8) var<storage, read> hulls: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> grasps: array<skl_grasp>;

struct Nearest {
    gap: f32,
    item: u32,
}

var<workgroup> found: array<Nearest, SKL_GRAB_THREADS>;
var<workgroup> holds: array<u32, SKL_GRAB_THREADS>;

fn may_take(hand: skl_hand, body: u32) -> bool {
    return hand.body == SKL_ANY_BODY || hand.body == body;
}

fn consider(best: ptr<function, Nearest>, gap: f32, item: u32) {
    if (gap < (*best).gap) {
        *best = Nearest(gap, item);
    }
}

fn is_loose(particle: u32) -> bool {
    return shown[particle].radius > 0.0 && bodies[rests[particle].body].kind <= SKL_GRAINS &&
           places[particle].inverse_mass > 0.0;
}

fn search(hand: skl_hand, thread: u32) -> Nearest {
    var best = Nearest(hand.reach, SKL_NO_PARTICLE);
    for (var i = thread; i < turn.given.y; i += SKL_GRAB_THREADS) {
        if (is_loose(i) && may_take(hand, rests[i].body)) {
            consider(&best, distance(shown[i].position, hand.position) - shown[i].radius, i);
        }
    }
    for (var i = thread; i < tick.piece_end; i += SKL_GRAB_THREADS) {
        let piece = pieces[i];
        if (piece.state != SKL_PIECE_ABSENT && piece.inverse_mass > 0.0 && may_take(hand, piece.body)) {
            consider(&best, near_piece(piece, hand.position, vec3f()).gap, SKL_PIECE_ITEM | i);
        }
    }
    return best;
}

fn nearest_found() -> u32 {
    var best = found[0];
    for (var i = 1u; i < SKL_GRAB_THREADS; i++) {
        if (found[i].gap < best.gap || (found[i].gap == best.gap && found[i].item < best.item)) {
            best = found[i];
        }
    }
    return best.item;
}

fn take_body(body: u32, share: f32) {
    grasps[turn.given.x].kind = bodies[body].kind;
    grasps[turn.given.x].body = body;
    grasps[turn.given.x].seed = bodies[body].seed;
    grasps[turn.given.x].share = share;
}

fn take_piece(hand: skl_hand, index: u32) {
    let piece = pieces[index];
    let near = near_piece(piece, hand.position, vec3f());
    let offset = near.normal * -max(near.gap, 0.0);
    grasps[turn.given.x].piece = index;
    grasps[turn.given.x].point = rotate(quat_inverse(piece.rotation), near.lever + offset);
    grasps[turn.given.x].fingers[0].offset = offset;
    take_body(piece.body, piece.mass);
}

// 1 if it holds a particle.
fn close_finger(hand: skl_hand, middle: u32, finger: u32) -> u32 {
    let body = rests[middle].body;
    let first = bodies[body].first[SKL_PER_PARTICLE];
    var best = Nearest(hand.radius, SKL_NO_PARTICLE);
    for (var i = first + finger; i < first + bodies[body].count[SKL_PER_PARTICLE]; i += SKL_FINGERS) {
        if (is_loose(i)) {
            consider(&best, distance(shown[i].position, shown[middle].position), i);
        }
    }
    var offset = vec3f();
    if (best.item != SKL_NO_PARTICLE) {
        offset = shown[best.item].position - hand.position;
    }
    grasps[turn.given.x].fingers[finger] = skl_finger(offset, best.item);
    return u32(best.item != SKL_NO_PARTICLE);
}

@compute @workgroup_size(SKL_GRAB_THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let hand = hands[turn.given.x];
    found[thread] = search(hand, thread);
    workgroupBarrier();
    let item = nearest_found();
    holds[thread] = 0u;
    if (item < SKL_PIECE_ITEM && thread < SKL_FINGERS) {
        holds[thread] = close_finger(hand, item, thread);
    }
    workgroupBarrier();
    if (thread > 0u || item == SKL_NO_PARTICLE) {
        return;
    }
    if (item >= SKL_PIECE_ITEM) {
        take_piece(hand, item - SKL_PIECE_ITEM);
        return;
    }
    var count = 0u;
    for (var finger = 0u; finger < SKL_FINGERS; finger++) {
        count += holds[finger];
    }
    let body = rests[item].body;
    take_body(body, select(bodies[body].mass / f32(count), rests[item].mass, bodies[body].kind == SKL_GRAINS));
}
