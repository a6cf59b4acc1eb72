// Each pair finds the points at which it may touch. The twin of piece_touch.c.
#include "base/random.wgsl"
#include "bodies/rigid/piece_clip.wgsl"
#include "bodies/rigid/piece_pair.wgsl"
#include "bodies/rigid/piece_probe.wgsl"

@group(0) @binding(2) var<storage> pieces: array<skl_piece>;
@group(0) @binding(3) var<storage, read_write> pairs: array<skl_pair>;
@group(0) @binding(4) var<storage> bodies: array<skl_body>;
@group(0) @binding(5) var<storage> hulls: array<vec4f>;
@group(0) @binding(6) var<storage> colliders: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> piece_sums: array<skl_piece_sum>;

// What a pair's owner meets.
struct Met {
    core: Core,
    away: vec3f, // A first guess at the normal.
    is_core: bool,
}

fn nudge(index: u32) -> vec3f {
    return vec3f(random(index, 0u), random(index, 1u), random(index, 2u));
}

fn meet_piece(index: u32) -> Met {
    let owner = index / SKL_PAIR_SLOTS;
    let other_index = pairs[index].other & SKL_OTHER_INDEX;
    let piece = &pieces[owner];
    let other = &pieces[other_index];
    let body = &bodies[(*piece).body];
    let other_body = &bodies[(*other).body];
    let rolling = max((*body).rigid.rolling_resistance, (*other_body).rigid.rolling_resistance);
    pairs[index].material =
        vec4f(pair_material((*body).material, (*other_body).material), rolling * spot_size);
    spot_travel = ((*piece).velocity - (*other).velocity) * tick.round_seconds;
    spot_margin += piece_sweep(other_index);
    let toward = between((*other).base, (*other).offset, (*piece).base, (*piece).offset);
    let aside = normalize_or(nudge(owner) - nudge(other_index), UP);
    return Met(core_of(other_index, toward), normalize_or(-toward, aside), true);
}

fn find_solid_core(solid: u32, near: Nearness, touched: vec3f, reach: f32) -> Met {
    let form = solid_form(solid);
    var core: Core;
    core.rotation = colliders[solid + SKL_SOLID_ROTATION];
    if (colliders[solid + SKL_SOLID_TRAVEL].w > 0.0) {
        core.rotation =
            quat_mix(colliders[solid + SKL_SOLID_ROTATION_BEFORE], core.rotation, turn.share);
    }
    if (form.kind == SKL_FORM_BOX) {
        let own = rotate(quat_inverse(core.rotation), near.lever);
        let touching = rotate(quat_inverse(core.rotation), touched);
        var low = -form.half_size - own;
        var high = form.half_size - own;
        low = select(low, min(low, vec3f(-reach)), touching > vec3f(SKL_SAME_FACE));
        high = select(high, max(high, vec3f(reach)), touching < vec3f(-SKL_SAME_FACE));
        let least = clamp(vec3f(-reach), low, high);
        let most = clamp(vec3f(reach), low, high);
        core.kind = SKL_CORE_BOX;
        core.centre = rotate(core.rotation, (least + most) * 0.5);
        core.size = (most - least) * 0.5;
        return Met(core, near.normal, true);
    }
    let radii = form.half_size - UP * form.straight;
    core.kind = SKL_CORE_DRUM;
    core.centre = -near.lever;
    core.rounding = max(min(radii.x, min(radii.y, radii.z)), 0.0);
    core.size = core_size(form.half_size, core.rounding);
    let is_even =
        core.rounding == 0.0 || all(radii < vec3f((1.0 + SKL_LEAST_CORE) * core.rounding));
    let is_small = all(core.size < vec3f(SKL_WIDEST_DRUM * reach));
    return Met(core, near.normal, form.kind == SKL_FORM_ROUND && is_even && is_small);
}

fn meet_solid(index: u32) -> Met {
    let pair = &pairs[index];
    let piece = &pieces[index / SKL_PAIR_SLOTS];
    let body = &bodies[(*piece).body];
    let solid = (*pair).solid;
    var material = (*body).material;
    var near: Nearness;
    var spin = vec3f();
    if (solid != 0u) {
        material = colliders[solid + SKL_SOLID_MATERIAL];
        near = near_solid(solid, (*piece).base, (*piece).offset);
        spin = solid_spin(solid);
        (*pair).sensor = u32(colliders[solid + SKL_SOLID_CENTRE_ERROR].w);
        (*pair).solid_lever = near.lever;
    }
    (*pair).material = vec4f(pair_material((*body).material, material),
                             (*body).rigid.rolling_resistance * spot_size);
    (*pair).solid_velocity = near.velocity;
    (*pair).solid_spin = spin;
    spot_travel = ((*piece).velocity - near.velocity) * tick.round_seconds;
    spot_margin += length(spin) * tick.round_seconds * (*piece).radius;
    if (solid == 0u) {
        let wall = wall_surface((*pair).other & SKL_OTHER_INDEX, vec3f(), vec3f());
        return Met(Core(), wall.xyz, false);
    }
    let reach = 2.0 * (*piece).radius + length(spot_travel) + max(-near.gap, 0.0);
    return find_solid_core(solid, near, (*pair).normal * f32((*pair).is_counted), reach);
}

fn find_load(index: u32) -> f32 {
    let motion = pair_motion(index);
    var load = 0.0;
    for (var i = 0u; i < pairs[index].count; i++) {
        let old = pairs[index].points[i];
        let shift = pair_shift(motion, old.lever, old.other_lever);
        load = max(load, -(old.gap + dot(old.normal, shift) + old.allowance));
    }
    return load;
}

// Its allowance and its rebound.
fn carry_on(index: u32, spot: Spot, load: f32) -> vec2f {
    var nearest = SKL_MARGIN_SHARE * spot_size;
    var carried = vec2f();
    for (var i = 0u; i < pairs[index].count; i++) {
        let old = pairs[index].points[i];
        let apart = length(spot.lever - old.lever);
        carried = select(carried, vec2f(old.allowance, old.rebound), apart < nearest);
        nearest = min(nearest, apart);
    }
    return vec2f(max(clamp(carried.x, -spot.gap - load, -spot.gap), 0.0), carried.y);
}

fn keep_spots(index: u32, load: f32, has_other: bool) {
    var carried: array<vec2f, SKL_PAIR_POINTS>;
    for (var i = 0u; i < spot_count; i++) {
        carried[i] = carry_on(index, spots[i], load);
    }
    for (var i = 0u; i < spot_count; i++) {
        let spot = spots[i];
        pairs[index].points[i] =
            skl_pair_point(spot.lever, spot.gap, select(spot.lever, spot.other_lever, has_other),
                           carried[i].x, spot.normal, carried[i].y);
    }
    pairs[index].count = spot_count;
}

fn is_restless(index: u32) -> bool {
    return pieces[index].state == SKL_PIECE_AWAKE &&
           pieces[index].still_seconds < SKL_RESTLESS_SECONDS;
}

fn tell(index: u32, is_stirred: bool, is_newly_touched: bool) {
    if (is_stirred) {
        atomicMax(&piece_sums[index].is_stirred, 1u);
    }
    if (is_newly_touched) {
        atomicAdd(&piece_sums[index].new_touches, 1u);
    }
}

@compute @workgroup_size(PAIR_THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = pair_index(group, lane);
    if (index == NO_PAIR) {
        return;
    }
    let pair = &pairs[index];
    let owner = index / SKL_PAIR_SLOTS;
    let has_other = ((*pair).other & SKL_OTHER_PIECE) != 0u;
    let other = select(owner, (*pair).other & SKL_OTHER_INDEX, has_other);
    let solid_moves = (*pair).solid != 0u && colliders[(*pair).solid + SKL_SOLID_TRAVEL].w > 0.0;
    if (pieces[owner].state != SKL_PIECE_AWAKE && pieces[other].state != SKL_PIECE_AWAKE &&
        !solid_moves) {
        (*pair).solid_velocity = vec3f();
        (*pair).solid_spin = vec3f();
        return;
    }
    let load = find_load(index);
    spot_size = min(pieces[owner].radius, pieces[other].radius);
    spot_margin = pair_margin(spot_size) + piece_sweep(owner);
    (*pair).size = spot_size;
    var met: Met;
    if (has_other) {
        met = meet_piece(index);
    } else {
        met = meet_solid(index);
    }
    let core = core_of(owner, vec3f());
    if (met.is_core) {
        let guess = select((*pair).normal, met.away, all((*pair).normal == vec3f()));
        (*pair).normal = clip_cores(core, met.core, guess);
    } else {
        probe_solid(index, core, met.away);
    }
    choose_spots();
    keep_spots(index, load, has_other);
    let is_near = spot_count > 0u;
    let was_counted = (*pair).is_counted != 0u;
    let is_new = is_near && !was_counted && spots[0].gap < SKL_TOUCH_SHARE * spot_size;
    (*pair).is_counted = u32(is_new || (is_near && was_counted));
    (*pair).grips &= u32(is_near);
    tell(owner, is_near && select(solid_moves, is_restless(other), has_other), is_new);
    tell(other, has_other && is_near && is_restless(owner), has_other && is_new);
}
