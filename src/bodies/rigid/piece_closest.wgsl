// The twin of piece_closest.c. Its walks share one loop, so that the walk is compiled once.
#include "bodies/rigid/piece_core.wgsl"

struct Closest {
    normal: vec3f,
    separation: f32,
    point: vec3f,
    other_point: vec3f,
    lead: vec3f,
}

// A vertex's first column is where it is, and its second the other's point.
alias Vertex = mat2x3f;

struct Simplex {
    a: Vertex,
    b: Vertex,
    c: Vertex,
    nearest: Vertex,
    count: u32,
    square: f32,
}

fn blend(first: Vertex, second: Vertex, share: f32) -> Vertex {
    return first + (second - first) * share;
}

fn try_edge(best: ptr<function, Simplex>, a: Vertex, b: Vertex) {
    let edge = b[0] - a[0];
    let along = -dot(a[0], edge);
    if (along > 0.0 && along < dot(edge, edge)) {
        let nearest = blend(a, b, along / dot(edge, edge));
        let square = dot(nearest[0], nearest[0]);
        if (square < (*best).square) {
            *best = Simplex(a, b, b, nearest, 2u, square);
        }
    }
}

fn try_triangle(best: ptr<function, Simplex>, a: Vertex, b: Vertex, c: Vertex) {
    let to_b = b[0] - a[0];
    let to_c = c[0] - a[0];
    let normal = cross(to_b, to_c);
    let area = dot(normal, normal);
    let of_b = dot(normal, cross(to_c, a[0]));
    let of_c = dot(normal, cross(a[0], to_b));
    if (of_b > 0.0 && of_c > 0.0 && of_b + of_c < area &&
        area > 1.0e-8 * dot(to_b, to_b) * dot(to_c, to_c)) {
        var nearest = blend(a, blend(b, c, of_c / (of_b + of_c)), (of_b + of_c) / area);
        nearest[0] = normal * (dot(normal, a[0]) / area);
        let square = dot(nearest[0], nearest[0]);
        if (square < (*best).square) {
            *best = Simplex(a, b, c, nearest, 3u, square);
        }
    }
}

fn grow(old: Simplex, added: Vertex) -> Simplex {
    var best = Simplex(added, added, added, added, 1u, dot(added[0], added[0]));
    if (old.count > 0u) {
        try_edge(&best, added, old.a);
    }
    if (old.count > 1u) {
        try_edge(&best, added, old.b);
        try_triangle(&best, added, old.a, old.b);
    }
    if (old.count > 2u) {
        try_edge(&best, added, old.c);
        try_triangle(&best, added, old.b, old.c);
        try_triangle(&best, added, old.c, old.a);
    }
    return best;
}

fn walk(core: Core, other: Core, shift: vec3f, sweep: vec3f, guess: vec3f, enough: f32) -> Closest {
    var found = Closest(guess, -FAR, vec3f(), vec3f(), vec3f());
    var normal = guess;
    var held: Simplex;
    held.square = FAR;
    for (var step = 0u; step < SKL_CLOSEST_STEPS; step++) {
        let point =
            core_support(core, -normal) + shift + select(vec3f(), sweep, dot(sweep, normal) < 0.0);
        let on_other = core_support(other, normal);
        let parted = dot(normal, point - on_other);
        if (parted >= found.separation) {
            found.normal = normal;
            found.separation = parted;
        }
        if (parted > enough || parted > (1.0 - SKL_CLOSEST_ERROR) * sqrt(held.square)) {
            break;
        }
        let grown = grow(held, Vertex(point - on_other, on_other));
        if (grown.square >= held.square) {
            break;
        }
        held = grown;
        normal = normalize_or(held.nearest[0], normal);
    }
    found.other_point = held.nearest[1];
    found.point = held.nearest[1] + held.nearest[0] - shift;
    return found;
}

fn face_count(core: Core) -> u32 {
    return select(3u, core.plane_count, core.kind == SKL_CORE_HULL);
}

fn face_normal(core: Core, face: u32, toward: vec3f) -> vec3f {
    if (core.kind == SKL_CORE_HULL) {
        return rotate(core.rotation, hulls[core.rows + face].xyz);
    }
    let axis = rotate(core.rotation, unit_axis(face));
    return select(axis, -axis, dot(axis, toward) < 0.0);
}

fn try_faces(core: Core, other: Core, guess: vec3f, best: ptr<function, Closest>) {
    let apart = core.centre - other.centre + guess * (SKL_LEAST_CORE * core.rounding);
    let own_faces = face_count(core);
    for (var i = 0u; i < own_faces + face_count(other); i++) {
        var normal: vec3f;
        if (i < own_faces) {
            normal = -face_normal(core, i, -apart);
        } else {
            normal = face_normal(other, i - own_faces, apart);
        }
        if (dot(normal, apart) >= 0.0) {
            let parted = separation(core, other, normal);
            if (parted > (*best).separation) {
                (*best).normal = normal;
                (*best).separation = parted;
            }
        }
    }
}

const WALK_SWEPT = 0u;
const WALK_PLAIN = 1u; // One more for each advance.
const WALK_LIFTED = 3u;

fn find_closest(core: Core, other: Core, travel: vec3f, guess: vec3f, enough: f32) -> Closest {
    let rounding = core.rounding + other.rounding;
    let is_fast = length(travel) > 0.25 * rounding;
    var found = Closest(guess, 0.0, vec3f(), vec3f(), vec3f());
    var shift = vec3f();
    var share = 0.0;
    for (var stage = select(WALK_PLAIN, WALK_SWEPT, is_fast); stage <= WALK_LIFTED; stage++) {
        let is_swept = stage == WALK_SWEPT;
        let may_stop = is_swept || (stage == WALK_PLAIN && !is_fast);
        found = walk(core, other, shift, select(vec3f(), travel, is_swept), found.normal,
                     select(FAR, enough, may_stop));
        let closing = -dot(found.normal, travel);
        let gap = found.separation - rounding;
        if (is_swept && found.separation > 0.9 * rounding) {
            found.separation += max(closing, 0.0);
            found.point = core_support(core, -found.normal);
            found.other_point = found.point - found.normal * found.separation;
            break;
        } else if (is_swept) {
            found.normal = guess;
        } else if (stage == WALK_PLAIN && found.separation < 0.1 * rounding) {
            try_faces(core, other, guess, &found);
            shift = found.normal * (rounding - found.separation);
            stage = WALK_LIFTED - 1u;
        } else if (stage < WALK_LIFTED && is_fast && gap >= 0.1 * rounding &&
                   gap <= closing * (1.0 - share)) {
            share += gap / closing;
            shift = travel * share;
        } else {
            break;
        }
    }
    let has_points = found.separation > 0.0 && found.separation <= enough;
    found.separation = select(found.separation - dot(found.normal, shift),
                              dot(found.normal, found.point - found.other_point), has_points);
    found.lead = travel * share;
    return found;
}
