// The twin of pull.c. A thread is a finger.
#include "bodies/grabs/grab_shared.h"
#include "bodies/particles/free.wgsl"
#include "bodies/rigid/piece_motion.wgsl"

@group(0) @binding(2) var<storage, read> hands: array<skl_hand>;
@group(0) @binding(3) var<storage, read> grasps: array<skl_grasp>;
@group(0) @binding(4) var<storage, read> bodies: array<skl_body>;
@group(0) @binding(5) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(6) var<storage, read_write> goings: array<skl_going>;
@group(0) @binding(7) var<storage, read_write> states: array<skl_body_state>;
@group(0) @binding(8) var<storage, read_write> pieces: array<skl_piece>;

fn wanted(point: vec3f) -> vec3f {
    let hand = hands[turn.given.x];
    let lag = hand.position + hand.velocity * (turn.share * tick.seconds) - point;
    let rate = min(1.0 / max(SKL_GRAB_SECONDS, tick.substep_seconds),
                   sqrt(hand.strength / max(length(lag), SKL_LEAST_LENGTH)));
    return at_most(hand.velocity + lag * rate, hand.top_speed);
}

fn pull_piece(index: u32, held: vec3f, offset: vec3f, most: f32) {
    var piece = pieces[index];
    if (piece.state == SKL_PIECE_ABSENT) {
        return;
    }
    piece.state = SKL_PIECE_AWAKE;
    piece.still_seconds = 0.0;
    piece.calm_seconds = 0.0;
    piece.spin /= 1.0 + SKL_GRAB_STEADYING * tick.substep_seconds;
    let lever = rotate(piece.rotation, held);
    let point = between(piece.base, piece.offset + lever, offset, vec3f());
    let change = wanted(point) - piece_velocity_at(piece, lever);
    let impulse = at_most(change / piece_give(piece, lever, normalize_or(change, UP)), most);
    piece.velocity += impulse * piece.inverse_mass;
    piece.spin += piece_turn(piece, cross(lever, impulse));
    pieces[index] = piece;
}

@compute @workgroup_size(SKL_FINGERS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let grasp = &grasps[turn.given.x];
    let body = (*grasp).body;
    let kind = (*grasp).kind;
    if (kind == SKL_NO_BODY || kind != bodies[body].kind || (*grasp).seed != bodies[body].seed) {
        return;
    }
    let finger = (*grasp).fingers[thread];
    let most = hands[turn.given.x].strength * (*grasp).share * tick.substep_seconds;
    if (kind == SKL_RIGID) {
        if (thread == 0u) {
            pull_piece((*grasp).piece, (*grasp).point, finger.offset, most);
        }
    } else if (finger.particle != SKL_NO_PARTICLE) {
        stir(body);
        let place = places[finger.particle];
        let point = between(place.base, place.offset, finger.offset, vec3f());
        let change = wanted(point) - goings[finger.particle].velocity;
        goings[finger.particle].velocity += at_most(change, most * place.inverse_mass);
    }
}
