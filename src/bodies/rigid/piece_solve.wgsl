// A pair's substep. The twin of piece_solve.c. Its four points lie side by side, in the lanes of
// vectors and the columns of matrices.
#include "bodies/rigid/piece_force.wgsl"
#include "bodies/rigid/piece_pair.wgsl"

@group(0) @binding(2) var<storage> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> pairs: array<skl_pair>;
@group(0) @binding(4) var<storage, read_write> piece_sums: array<skl_piece_sum>;
@group(0) @binding(5) var<storage, read_write> counts: array<atomic<u32>>;

struct Party {
    velocity: vec3f,
    inverse_mass: f32,
    spin: vec3f,
    shares: f32,
    turning: mat3x3f,
    torque: vec3f,
}

struct Points {
    normals: mat4x3f,
    arms: mat4x3f,
    other_arms: mat4x3f,
    gaps: vec4f,
    allowances: vec4f,
    rebounds: vec4f,
    are_there: vec4<bool>,
}

var<private> pair: skl_pair;
var<private> points: Points;
var<private> own: Party;
var<private> other: Party;
var<private> total: vec3f;

fn sum_of(lanes: vec4f) -> f32 {
    return dot(lanes, vec4f(1.0));
}

fn party_of(index: u32) -> Party {
    let piece = &pieces[index];
    let touches = (*piece).touches + f32(atomicLoad(&piece_sums[index].new_touches));
    let shares = max(select(2.0 * touches + 1.0, touches, pair.is_counted != 0u), 1.0);
    let is_sleeper = (*piece).state == SKL_PIECE_ASLEEP && (*piece).inverse_mass > 0.0;
    let q = (*piece).rotation;
    let axes =
        mat3x3f(rotate(q, vec3f(1.0, 0.0, 0.0)), rotate(q, UP), rotate(q, vec3f(0.0, 0.0, 1.0)));
    let inverse = (*piece).inverse_inertia * shares;
    let turning =
        mat3x3f(axes[0] * inverse.x, axes[1] * inverse.y, axes[2] * inverse.z) * transpose(axes);
    return Party(select((*piece).velocity, tick.gravity * tick.substep_seconds, is_sleeper),
                 (*piece).inverse_mass * shares, (*piece).spin, shares, turning, vec3f());
}

fn velocity_at_centre() -> vec3f {
    return (own.velocity - other.velocity) +
           (cross(own.spin, pair.lever) - cross(other.spin, pair.other_lever));
}

fn give_of(who: Party, lever: vec3f, along: vec3f) -> f32 {
    let arm = cross(lever, along);
    return who.inverse_mass + dot(arm, who.turning * arm);
}

fn apply(impulse: vec3f, torque: vec3f, other_torque: vec3f) {
    total += impulse;
    own.torque += torque;
    other.torque -= other_torque;
    own.velocity += impulse * own.inverse_mass;
    other.velocity -= impulse * other.inverse_mass;
    own.spin += own.turning * torque;
    other.spin -= other.turning * other_torque;
}

fn apply_at_centre(impulse: vec3f) {
    apply(impulse, cross(pair.lever, impulse), cross(pair.other_lever, impulse));
}

// A point that is not there is a copy of the first, and takes no impulse.
fn load_points(index: u32) {
    points.are_there = vec4u(0u, 1u, 2u, 3u) < vec4u(pair.count);
    let a = pairs[index].points[0];
    let b = pairs[index].points[select(0u, 1u, points.are_there.y)];
    let c = pairs[index].points[select(0u, 2u, points.are_there.z)];
    let d = pairs[index].points[select(0u, 3u, points.are_there.w)];
    pair.points = array(a, b, c, d);
    points.normals = mat4x3f(a.normal, b.normal, c.normal, d.normal);
    points.arms = mat4x3f(cross(a.lever, a.normal), cross(b.lever, b.normal),
                          cross(c.lever, c.normal), cross(d.lever, d.normal));
    points.other_arms = mat4x3f(cross(a.other_lever, a.normal), cross(b.other_lever, b.normal),
                                cross(c.other_lever, c.normal), cross(d.other_lever, d.normal));
    points.gaps = vec4f(a.gap, b.gap, c.gap, d.gap);
    points.allowances = vec4f(a.allowance, b.allowance, c.allowance, d.allowance);
    points.rebounds = vec4f(a.rebound, b.rebound, c.rebound, d.rebound);
}

fn store_point(index: u32, point: u32, state: vec3f) {
    if (point < pair.count) {
        pairs[index].points[point].gap = state.x;
        pairs[index].points[point].allowance = state.y;
        pairs[index].points[point].rebound = state.z;
    }
}

fn store_pair(index: u32) {
    let states = transpose(mat3x4f(points.gaps, points.allowances, points.rebounds));
    store_point(index, 0u, states[0]);
    store_point(index, 1u, states[1]);
    store_point(index, 2u, states[2]);
    store_point(index, 3u, states[3]);
    let kept = &pairs[index];
    (*kept).count = pair.count;
    (*kept).is_counted = pair.is_counted;
    (*kept).slip = pair.slip;
    (*kept).twist = pair.twist;
    (*kept).roll = pair.roll;
    (*kept).lever = pair.lever;
    (*kept).grips = pair.grips;
    (*kept).other_lever = pair.other_lever;
    (*kept).pressed = pair.pressed;
    (*kept).normal = pair.normal;
    (*kept).blow = pair.blow;
    (*kept).noticed_velocity = pair.noticed_velocity;
    (*kept).rubbed = pair.rubbed;
    (*kept).impact_seconds = pair.impact_seconds;
}

// Along each point's normal.
fn parting_of(moved: vec3f, turned: vec3f, other_turned: vec3f) -> vec4f {
    return moved * points.normals + (turned * points.arms - other_turned * points.other_arms);
}

fn follow(motion: PairMotion) {
    if (turn.given.x == 0u) {
        points.gaps += parting_of(motion.moved, motion.turned, motion.other_turned);
    }
    let grips = pair.grips != 0u;
    pair.slip =
        select(vec3f(), pair.slip + pair_shift(motion, pair.lever, pair.other_lever), grips);
    let turned = motion.turned - motion.other_turned;
    pair.twist = select(0.0, pair.twist + dot(pair.normal, turned), grips);
    pair.roll = select(vec3f(), pair.roll + turned, grips);
}

fn find_targets(speeds: vec4f) -> vec4f {
    let h = tick.substep_seconds;
    let overlaps = max(-points.gaps, vec4f());
    let are_parting = speeds > points.rebounds - SKL_IMPACT_SLACK;
    let are_over = (points.rebounds > vec4f()) & (are_parting | vec4(pair.impact_seconds <= 0.0));
    points.rebounds = select(points.rebounds, vec4f(), are_over);
    var allowances = select(min(points.allowances, overlaps), overlaps, are_over);
    let parting = min(SKL_PARTING_RATE * allowances + SKL_LEAST_PARTING, vec4f(SKL_PARTING_SPEED));
    let ease = saturate(1.0 - (overlaps - allowances) / SKL_PARTING_DEPTH);
    allowances -= ease * ease * parting * h;
    let deepest = min(SKL_YIELD_LENGTH, SKL_YIELD_SHARE * pair.size);
    points.allowances = max(max(allowances, overlaps - deepest), vec4f());
    let targets = -(points.gaps + points.allowances) / h;
    let whole = own.inverse_mass / own.shares + other.inverse_mass / other.shares;
    let push = (own.inverse_mass + other.inverse_mass) / whole - 1.0;
    return select(targets, max(points.rebounds, min(targets, -push * speeds)),
                  points.rebounds > vec4f());
}

fn find_impulses(wanted: vec4f, sweeps: u32) -> vec4f {
    let inverse_mass = own.inverse_mass + other.inverse_mass;
    let gives = transpose(points.normals) * points.normals * inverse_mass +
                transpose(points.arms) * (own.turning * points.arms) +
                transpose(points.other_arms) * (other.turning * points.other_arms);
    let rates = vec4f(points.are_there) / vec4f(gives[0].x, gives[1].y, gives[2].z, gives[3].w);
    var impulses = max(wanted, vec4f());
    let gained = dot(impulses, impulses);
    impulses *= gained / max(dot(impulses, gives * impulses), 0.1 * gained * gives[0].x);
    for (var sweep = 0u; sweep < sweeps && pair.count > 1u; sweep++) {
        impulses.x = max(impulses.x + (wanted.x - dot(gives[0], impulses)) * rates.x, 0.0);
        impulses.y = max(impulses.y + (wanted.y - dot(gives[1], impulses)) * rates.y, 0.0);
        impulses.z = max(impulses.z + (wanted.z - dot(gives[2], impulses)) * rates.z, 0.0);
        impulses.w = max(impulses.w + (wanted.w - dot(gives[3], impulses)) * rates.w, 0.0);
    }
    return impulses;
}

fn levers() -> mat4x3f {
    return mat4x3f(pair.points[0].lever, pair.points[1].lever, pair.points[2].lever,
                   pair.points[3].lever);
}

fn centre_load(shares: vec4f) {
    pair.lever = levers() * shares;
    pair.other_lever = mat4x3f(pair.points[0].other_lever, pair.points[1].other_lever,
                               pair.points[2].other_lever, pair.points[3].other_lever) * shares;
    pair.normal = normalize_or(points.normals * shares, points.normals[0]);
}

fn across(vector: vec3f) -> vec3f {
    return vector - pair.normal * dot(vector, pair.normal);
}

fn let_go(held: vec3f, along: vec3f, excess: f32) -> vec3f {
    return held - along * max(min(excess * tick.substep_seconds, dot(held, along)), 0.0);
}

fn rub(sliding: vec3f, load: f32) -> f32 {
    let speed = length(sliding);
    let friction = select(pair.material.x, pair.material.y, speed < SKL_STICKING_SPEED);
    pair.slip = across(pair.slip);
    let error = across(velocity_at_centre()) + pair.slip / tick.substep_seconds;
    let along = normalize_or(error, pair.normal);
    let give = give_of(own, pair.lever, along) + give_of(other, pair.other_lever, along);
    let wanted = dot(error, along) / give;
    let given = min(wanted, friction * load);
    apply_at_centre(along * -given);
    pair.slip = let_go(pair.slip, along, (wanted - given) * give);
    if (given < wanted && speed > SKL_SLIDING_SPEED && pair.pressed == 0.0 && pair.blow == 0.0) {
        pair.rubbed += given;
        pair.noticed_velocity = sliding;
    }
    return friction;
}

// It returns what is still held.
fn brake(spin: vec3f, held: vec3f, most: f32) -> vec3f {
    let error = spin + held / tick.substep_seconds;
    let axis = normalize_or(error, vec3f());
    let give = dot(axis, own.turning * axis + other.turning * axis);
    if (give <= 0.0 || most <= 0.0) {
        return vec3f();
    }
    let wanted = dot(error, axis) / give;
    let torque = axis * -min(wanted, most);
    apply(vec3f(), torque, torque);
    return let_go(held, axis, (wanted - most) * give);
}

fn resist_turning(friction: f32, impulses: vec4f) {
    let at = levers();
    let reaches = vec4f(distance(at[0], pair.lever), distance(at[1], pair.lever),
                        distance(at[2], pair.lever), distance(at[3], pair.lever));
    let twisting = pair.normal * dot(own.spin - other.spin, pair.normal);
    let twist = brake(twisting, pair.normal * pair.twist, friction * dot(impulses, reaches));
    pair.twist = dot(twist, pair.normal);
    pair.roll = brake(own.spin - other.spin, pair.roll, pair.material.w * sum_of(impulses));
}

fn burst(index: u32, piece: u32, blow: f32) {
    let strength = pieces[piece].strength;
    atomicMax(&piece_sums[piece].burst,
              select(SKL_BURST_OTHER, SKL_BURST_PAIR + index, strength > 0.0 && blow > strength));
}

// With no other piece, both of `two` are the owner.
fn breaks(index: u32, two: vec2u, closing: f32) -> bool {
    let strengths = vec2f(pieces[two.x].strength, pieces[two.y].strength);
    let bounds = select(vec2f(3.0e38), strengths, strengths > vec2f());
    let weakest = min(bounds.x, bounds.y);
    let stopping = closing / (give_of(own, pair.lever, pair.normal) / own.shares +
                              give_of(other, pair.other_lever, pair.normal) / other.shares);
    let blow = max(stopping * (1.0 + pair.material.z), pair.pressed);
    if (blow <= weakest) {
        return false;
    }
    burst(index, two.x, blow);
    burst(index, two.y, blow);
    apply_at_centre(pair.normal * clamp(weakest - pair.pressed, 0.0, max(stopping, 0.0)));
    pairs[index].fatal_blow = blow;
    pair.blow = blow;
    pair.pressed = 0.0;
    pair.count = 0u;
    return true;
}

fn watch_impacts(speeds: vec4f, wanted: vec4f) -> bool {
    let lands =
        (points.rebounds == vec4f()) & (wanted > vec4f()) & (speeds < vec4f(-SKL_IMPACT_SPEED));
    points.rebounds =
        select(points.rebounds, max(-speeds * pair.material.z, vec4f(SKL_LEAST_REBOUND)), lands);
    let is_under_way = any(points.rebounds > vec4f());
    let left = select(pair.impact_seconds - tick.substep_seconds, SKL_IMPACT_SECONDS, any(lands));
    pair.impact_seconds = select(0.0, left, is_under_way);
    if (!is_under_way) {
        pair.blow += pair.pressed;
        pair.pressed = 0.0;
    }
    return is_under_way;
}

fn solve_points(index: u32, two: vec2u) -> f32 {
    let speeds = parting_of(own.velocity - other.velocity, own.spin, other.spin);
    let wanted = select(vec4f(), find_targets(speeds) - speeds, points.are_there);
    let nearest = points.gaps + 2.0 * tick.substep_seconds * min(speeds, vec4f());
    pair.is_counted =
        u32(any(nearest < vec4f(f32(1u + pair.is_counted) * SKL_TOUCH_SHARE * pair.size)));
    let is_impact = watch_impacts(speeds, wanted);
    var impulses = vec4f();
    if (any(wanted > vec4f(SKL_LEAST_PUSH))) {
        impulses = find_impulses(wanted, select(SKL_SWEEPS, SKL_IMPACT_SWEEPS, is_impact));
    }
    let load = sum_of(impulses);
    pair.grips = u32(load > 0.0 && !is_impact);
    if (load <= 0.0) {
        return 0.0;
    }
    centre_load(impulses / load);
    let closing = -dot(impulses / load, speeds);
    let velocity = velocity_at_centre();
    if (is_impact && pair.pressed == 0.0 && pair.blow == 0.0) {
        pair.noticed_velocity = velocity;
    }
    // wgpu evaluates both sides of `&&`.
    var is_broken = false;
    if (is_impact) {
        is_broken = breaks(index, two, closing);
    }
    if (!is_broken) {
        pair.pressed += select(0.0, load, is_impact);
        apply(points.normals * impulses, points.arms * impulses, points.other_arms * impulses);
        resist_turning(rub(across(velocity), load), impulses);
    }
    return closing;
}

fn hand_over(index: u32, who: Party, impulse: vec3f, closing: f32) {
    let sum = &piece_sums[index];
    let is_jolted = closing > SKL_JOLT_SPEED && pieces[index].state == SKL_PIECE_ASLEEP;
    if (pair.is_counted != 0u || is_jolted) {
        atomicAdd(&(*sum).touches, pair.is_counted + select(0u, SKL_JOLT, is_jolted));
    }
    if (any(impulse != vec3f()) && pieces[index].inverse_mass > 0.0) {
        let velocity = to_units(impulse * pieces[index].inverse_mass);
        let spin = to_units(who.turning * who.torque * (pieces[index].radius / who.shares));
        atomicAdd(&(*sum).pair_velocity[0], velocity.x);
        atomicAdd(&(*sum).pair_velocity[1], velocity.y);
        atomicAdd(&(*sum).pair_velocity[2], velocity.z);
        atomicAdd(&(*sum).pair_spin[0], spin.x);
        atomicAdd(&(*sum).pair_spin[1], spin.y);
        atomicAdd(&(*sum).pair_spin[2], spin.z);
    }
}

fn is_moving(index: u32) -> bool {
    return pieces[index].state == SKL_PIECE_AWAKE ||
           (atomicLoad(&piece_sums[index].is_stirred) != 0u && pieces[index].inverse_mass > 0.0);
}

@compute @workgroup_size(PAIR_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = pair_index(group, lane);
    if (index == NO_PAIR || pairs[index].count == 0u) {
        return;
    }
    pair = pairs[index];
    let owner = index / SKL_PAIR_SLOTS;
    let has_other = (pair.other & SKL_OTHER_PIECE) != 0u;
    let two = vec2u(owner, select(owner, pair.other & SKL_OTHER_INDEX, has_other));
    let is_struck = !has_other && pieces[owner].inverse_mass == 0.0;
    if (!(is_moving(two.x) || is_moving(two.y) || is_struck)) {
        if (pair.sensor != 0u) {
            feel_sleeper(index);
        }
        return;
    }
    load_points(index);
    follow(pair_motion(index));
    if (pieces[two.x].waits == 0u && pieces[two.y].waits == 0u) {
        own = party_of(owner);
        other = Party(pair.solid_velocity, 0.0, pair.solid_spin, 1.0, mat3x3f(), vec3f());
        if (has_other) {
            other = party_of(two.y);
        } else if (is_struck) {
            own.inverse_mass = own.shares / pieces[owner].mass;
        }
        let closing = solve_points(index, two);
        if (pair.sensor != 0u) {
            feel_pair(index, total, own.torque);
        }
        hand_over(owner, own, total, closing);
        if (has_other) {
            hand_over(two.y, other, -total, closing);
        }
    }
    store_pair(index);
}
