// A piece's substep. The twin of piece_move.c's move_piece.
#include "bodies/rigid/piece_pass.wgsl"

@group(0) @binding(2) var<storage, read_write> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> piece_sums: array<skl_piece_sum>;
@group(0) @binding(4) var<storage> bodies: array<skl_body>;
@group(0) @binding(5) var<storage, read_write> counts: array<atomic<u32>>;

var<private> piece: skl_piece;

fn precess(seconds: f32) -> vec3f {
    let inertia = 1.0 / piece.inverse_inertia;
    let before = rotate(quat_inverse(piece.rotation), piece.spin);
    var after = before;
    for (var i = 0u; i < 2u; i++) {
        let middle = mix(before, after, 0.5);
        after = before + cross(middle * inertia, middle) * piece.inverse_inertia * seconds;
    }
    let energy = dot(before, before * inertia);
    let gained = dot(after, after * inertia);
    if (gained > energy) {
        after *= sqrt(energy / gained);
    }
    return rotate(piece.rotation, after - before);
}

fn limit(vector: vec3f, most: f32) -> vec3f {
    let size = length(vector);
    if (size <= most) {
        return vector;
    }
    atomicAdd(&counts[SKL_COUNT_CLAMPS], 1u);
    return vector * (most / size);
}

fn watch_stillness(may_sleep: bool, seconds: f32) {
    piece.drift += piece.moved;
    piece.swing += piece.turned;
    piece.still_seconds += seconds;
    piece.calm_seconds = select(0.0, piece.calm_seconds + seconds, may_sleep);
    if (length(piece.drift) + length(piece.swing) * piece.radius >
        min(SKL_STRAY_LENGTH, SKL_STRAY_SHARE * piece.radius)) {
        piece.drift = vec3f();
        piece.swing = vec3f();
        piece.still_seconds = 0.0;
        piece.calm_seconds = 0.0;
    }
}

fn advance() {
    let law = bodies[piece.body].rigid;
    let h = tick.substep_seconds;
    piece.velocity = limit(piece.velocity, SKL_TOP_SPEED);
    piece.spin = limit(piece.spin, min(SKL_TOP_SPEED / piece.radius, SKL_TOP_TURN / h));
    piece.moved = piece.velocity * h;
    piece.offset += piece.moved;
    let change = precess(h);
    piece.turned = (piece.spin + change * 0.5) * h;
    let half = piece.turned * 0.5;
    piece.spin += change + cross(half, change);
    piece.rotation =
        normalize(compose_turns(vec4f(half, 1.0 - dot(half, half) / 3.0), piece.rotation));

    let speed = length(piece.velocity) + length(piece.spin) * piece.radius;
    watch_stillness(piece.touches > 0.0 || speed == 0.0, h);
    let settling =
        select(0.0, SKL_SETTLING_RATE, piece.touches > 1.0 && speed < SKL_SETTLING_SPEED);
    let loss = (law.drag + settling + piece.wind_rate) * h;
    let blown = piece.velocity + piece.wind * (piece.wind_rate * h);
    piece.velocity = blown - blown * (loss / (1.0 + loss)) + tick.gravity * h;
    let spin_loss = (law.angular_drag + settling) * h;
    piece.spin -= piece.spin * (spin_loss / (1.0 + spin_loss));
}

@compute @workgroup_size(SKL_PIECE_GROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = piece_index(group, lane);
    if (!is_there(index)) {
        return;
    }
    let sum = &piece_sums[index];
    var before = pieces[index];
    let touches = atomicLoad(&(*sum).touches);
    let was_sleeper = before.state == SKL_PIECE_ASLEEP && before.inverse_mass > 0.0;
    before.touches = max(f32(touches % SKL_JOLT), select(0.0, before.touches, was_sleeper));
    if (atomicLoad(&(*sum).is_stirred) != 0u || touches >= SKL_JOLT) {
        wake(&before);
    }
    piece = before;
    var shove: vec3u;
    var push: vec3u;
    var twirl: vec3u;
    for (var axis = 0u; axis < 3u; axis++) {
        shove[axis] = atomicExchange(&(*sum).velocity[axis], 0u);
        push[axis] = atomicExchange(&(*sum).pair_velocity[axis], 0u);
        twirl[axis] = atomicExchange(&(*sum).spin[axis], 0u) +
                      atomicExchange(&(*sum).pair_spin[axis], 0u);
    }
    piece.shove += from_units(shove);
    piece.waits = u32(atomicLoad(&(*sum).burst) != 0u);
    piece.moved = vec3f();
    piece.turned = vec3f();
    if (piece.state == SKL_PIECE_AWAKE) {
        piece.velocity += from_units(shove + push);
        piece.spin += from_units(twirl) / piece.radius;
    }
    if (piece.state == SKL_PIECE_AWAKE && piece.waits == 0u) {
        advance();
    }
    atomicStore(&(*sum).touches, 0u);
    atomicStore(&(*sum).new_touches, 0u);
    atomicStore(&(*sum).is_stirred, 0u);
    pieces[index] = piece;
}
