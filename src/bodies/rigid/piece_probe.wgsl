// The twin of piece_probe.c. The including shader binds `pairs` too.
#include "bodies/near_solid.wgsl"
#include "bodies/rigid/piece_spots.wgsl"

struct Reading {
    point: vec3f,
    normal: vec3f,
    gap: f32,
}

fn probe(pair: u32, point: vec3f) -> Reading {
    let piece = &pieces[pair / SKL_PAIR_SLOTS];
    let other = pairs[pair].other;
    if ((other & SKL_OTHER_WALL) != 0u) {
        let wall = wall_surface(other & SKL_OTHER_INDEX, (*piece).base, (*piece).offset + point);
        return Reading(point, wall.xyz, wall.w);
    }
    let near = near_solid(pairs[pair].solid, (*piece).base, (*piece).offset + point);
    return Reading(point, near.normal, near.gap);
}

fn add_reading(read: Reading, rounding: f32) {
    let lever = read.point - read.normal * rounding;
    add_spot(Spot(lever, read.gap - rounding, lever, read.normal));
}

// Adds the readings of a ball's surface. One loop makes them and the feelers' steps.
fn probe_ball(pair: u32, centre: Reading, radius: f32) {
    var aside = normalize_or(cross(centre.normal, UP), unit_axis(0u)) *
                sqrt(1.0 - SKL_FEELER_COSINE * SKL_FEELER_COSINE);
    var normal = centre.normal;
    for (var i = 0u; i <= SKL_FEELERS * (SKL_FEELER_STEPS + 1u); i++) {
        let is_step = i % (SKL_FEELER_STEPS + 1u) != 0u;
        let read = probe(pair, centre.point - normal * select(radius, radius / 2.0, is_step));
        if (is_step) {
            normal = read.normal;
            continue;
        }
        if (i == 0u || dot(normal, centre.normal) < SKL_SAME_FACE) {
            add_reading(Reading(centre.point, normal, radius + read.gap), radius);
        }
        aside = cross(centre.normal, aside);
        normal = aside + centre.normal * SKL_FEELER_COSINE;
    }
}

// An edge of the side, or for its inside the line from a corner to the middle.
struct Part {
    first: Reading,
    second: Reading,
    is_edge: bool,
}

fn holds(side: ptr<function, Side>, part: Part, point: vec3f) -> bool {
    if (part.is_edge) {
        return dot(point - part.first.point, point - part.second.point) < 0.0;
    }
    var lefts = 0u;
    for (var i = 0u; i < (*side).count; i++) {
        let edge = (*side).corners[(i + 1u) % (*side).count] - (*side).corners[i];
        lefts += u32(dot((*side).normal, cross(edge, point - (*side).corners[i])) > 0.0);
    }
    return lefts % (*side).count == 0u;
}

fn downhill(facing: vec3f, part: Part, normal: vec3f) -> vec3f {
    let along = part.second.point - part.first.point;
    let slope =
        select(facing * dot(facing, normal) - normal, along * -dot(along, normal), part.is_edge);
    return normalize_or(slope, vec3f());
}

// One loop makes the trials and the descent, so that the solid's distance is compiled once.
fn probe_part(pair: u32, side: ptr<function, Side>, part: Part, rounding: f32) {
    let trials = select(1u, SKL_EDGE_TRIALS, part.is_edge);
    var best: Reading;
    var deepest = 0.0;
    var step = distance(part.first.point, part.second.point) / 4.0;
    var heading = vec3f();
    var is_at_border = false;
    for (var i = 0u; i < trials + SKL_DESCENT_STEPS; i++) {
        let is_trial = i < trials;
        let share = f32(i + 1u) / f32(trials + 1u);
        let point = select(best.point + heading * step,
                           mix(part.first.point, part.second.point, share), is_trial);
        if (!is_trial && deepest <= SKL_CLIP_SLACK * spot_size) {
            return;
        }
        if (!is_trial && !holds(side, part, point)) {
            is_at_border = true;
            step /= 2.0;
            continue;
        }
        let read = probe(pair, point);
        let onward = downhill((*side).normal, part, read.normal);
        let dip = mix(part.first.gap, part.second.gap, share) - read.gap;
        let is_lower = select((read.gap < best.gap), (dip > deepest), is_trial);
        if (!is_trial && (!is_lower || dot(onward, heading) < 0.0)) {
            is_at_border = false;
            step /= 2.0;
        }
        if (is_lower) {
            best = read;
            heading = onward;
            deepest = max(dip, deepest);
        } else if (!is_trial) {
            heading = normalize_or(heading + onward * 0.9, vec3f());
        }
    }
    let level = downhill((*side).normal, part, best.normal);
    best.normal = normalize_or(best.normal - level * dot(level, best.normal), -(*side).normal);
    if (!is_at_border) {
        add_reading(best, rounding);
    }
}

// `away` is the solid's normal at the piece's centre.
fn probe_solid(pair: u32, core: Core, away: vec3f) {
    let own = rotate(quat_inverse(core.rotation), -away);
    var side: Side;
    if ((pairs[pair].other & SKL_OTHER_SOLID) != 0u) {
        let half_size = pieces[pair / SKL_PAIR_SLOTS].half_size;
        let facing = normalize_or(own / (half_size * half_size), own);
        core_side(core, rotate(core.rotation, facing), &side);
    }
    var gaps: array<f32, SKL_FACE_CORNERS>;
    var mean: Reading;
    for (var i = 0u; i < side.count + core.sample_count; i++) {
        var point = side.corners[i % SKL_FACE_CORNERS];
        if (i >= side.count) {
            point = rotate(core.rotation, core_sample(core, i - side.count, own));
        }
        let read = probe(pair, point);
        let is_ball = side.count > 0u && core.sample_count <= 2u;
        if (i >= side.count && is_ball && read.gap > core.rounding / 4.0) {
            probe_ball(pair, read, core.rounding);
        } else if (i >= side.count) {
            add_reading(read, core.rounding);
        } else {
            gaps[i] = read.gap;
            mean.point += point / f32(side.count);
            mean.gap += read.gap / f32(side.count);
        }
    }
    let parts = select(side.count / 2u, 2u * side.count, side.count > 2u);
    for (var i = 0u; i < parts; i++) {
        let first = i % side.count;
        let next = (i + 1u) % side.count;
        var part = Part(Reading(side.corners[first], UP, gaps[first]), mean, i < side.count);
        if (part.is_edge) {
            part.second = Reading(side.corners[next], UP, gaps[next]);
        }
        probe_part(pair, &side, part, core.rounding);
    }
}
