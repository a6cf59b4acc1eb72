// The twin of hang.c. A workgroup has one body's pins.
#include "bodies/particles/free.wgsl"
#include "bodies/rigid/piece_sums.wgsl"
#include "bodies/particles/sums.wgsl"

@group(0) @binding(2) var<storage, read> runs: array<skl_run>;
@group(0) @binding(3) var<storage, read> pins: array<skl_pin>;
@group(0) @binding(4) var<storage, read> places: array<skl_body_place>;
@group(0) @binding(5) var<storage, read> goings: array<skl_going>;
@group(0) @binding(6) var<storage, read> pieces: array<skl_piece>;
@group(0) @binding(7) var<storage, read_write> sums: array<skl_sum>;
@group(0) @binding(8) var<storage, read_write> piece_sums: array<skl_piece_sum>;
@group(0) @binding(9) var<storage, read_write> states: array<skl_body_state>;

const THREADS = 64u;

struct Hold {
    base: vec3f,
    offset: vec3f,
    lever: vec3f,
    piece: u32,
    sharers: f32,
}

fn is_on_piece(pin: skl_pin) -> bool {
    return pin.state == SKL_PIN_PIECE && pieces[pin.piece].state != SKL_PIECE_ABSENT;
}

fn hold_of(pin: skl_pin) -> Hold {
    if (pin.state == SKL_PIN_FIXED) {
        let place = places[pin.particle];
        let travel = goings[pin.particle].velocity * tick.substep_seconds;
        return Hold(place.base, place.offset + travel, vec3f(), 0u, 0.0);
    }
    let piece = pieces[pin.piece];
    let lever = rotate(piece.rotation, pin.offset);
    let travel = piece_velocity_at(piece, lever) * tick.substep_seconds;
    return Hold(piece.base, piece.offset + lever + travel, lever, pin.piece,
                select(0.0, pin.sharers, piece.state == SKL_PIECE_AWAKE));
}

fn give_of(held: Hold, along: vec3f) -> f32 {
    return held.sharers * piece_give(pieces[held.piece], held.lever, along);
}

fn pull_span(pin: skl_pin, partner: skl_pin, own: ptr<function, Hold>) -> vec3f {
    let seconds = tick.substep_seconds;
    let other = hold_of(partner);
    let span = between((*own).base, (*own).offset, other.base, other.offset);
    let along = normalize_or(span, UP);
    let stretch = length(span) - pin.reach;
    let own_give = give_of(*own, along);
    let give = own_give + give_of(other, along);
    if (stretch <= 0.0 || give == 0.0) {
        return vec3f();
    }
    let compliance = select(0.0, SKL_BREAKING_STRAIN * pin.reach / pin.break_force, pin.break_force > 0.0);
    let pull = along * (stretch / (give + compliance / (seconds * seconds)));
    (*own).offset -= pull * own_give;
    if (partner.state == SKL_PIN_PIECE) {
        push_piece(other.piece, pieces[other.piece], other.lever, pull / seconds);
    }
    return -pull / seconds;
}

fn pull_joint(pin: skl_pin, own: Hold) -> vec3f {
    let place = places[pin.particle];
    let miss = ahead(place, goings[pin.particle].velocity, own.base, tick.substep_seconds) - own.offset;
    let give = place.inverse_mass + give_of(own, normalize_or(miss, UP));
    let impulse = miss / (tick.substep_seconds * max(give, SKL_LEAST_LENGTH));
    add_to_sum(pin.particle, impulse * -place.inverse_mass);
    return impulse;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = runs[turn.first + id.x];
    for (var number = thread; number < run.count; number += THREADS) {
        let pin = pins[run.first + number];
        let partner = pins[run.first + pin.partner];
        if (!is_on_piece(pin)) {
            continue;
        }
        let piece = pieces[pin.piece];
        var own = hold_of(pin);
        var impulse = vec3f();
        let spans = pin.partner != number && states[run.body].is_torn == 0u &&
                    (partner.state == SKL_PIN_FIXED || is_on_piece(partner));
        if (spans) {
            impulse = pull_span(pin, partner, &own);
        }
        impulse += pull_joint(pin, own);
        push_piece(pin.piece, piece, own.lever, impulse);
        if (spans && pin.break_force > 0.0 && length(impulse) > pin.break_force * tick.substep_seconds) {
            atomicStore(&states[run.body].is_snapped, 1u);
        }
        if (piece.state == SKL_PIECE_AWAKE && piece.still_seconds < SKL_RESTLESS_SECONDS) {
            stir(run.body);
        }
        if (is_restless(run.body)) {
            atomicStore(&piece_sums[pin.piece].is_stirred, 1u);
        }
    }
}
