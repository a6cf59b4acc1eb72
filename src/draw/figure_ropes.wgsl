// Ropes and chains, a segment at a time. A part of figure.wgsl.
#include "draw/figure_state.wgsl"

const DOWN = vec3f(0.0, -1.0, 0.0);
const WIRE_SHARE = 0.3;   // Of a link's half width.
const WIDEST_LINK = 0.55; // Its half width, over its length.

// The least turn that takes one direction to another.
fn turn_between(start: vec3f, end: vec3f) -> vec4f {
    let turn = vec4f(cross(start, end), 1.0 + dot(start, end));
    return select(vec4f(1.0, 0.0, 0.0, 0.0), normalize(turn), turn.w > 1.0e-6);
}

// A model runs down y. It is turned by way of the rope's first direction, so that neighbours agree
// without knowing of each other, and twist only where the rope has doubled straight back.
fn along_rope(figure: u32, tangent: vec3f, vector: vec3f) -> vec3f {
    let axis = figures[figure].axis;
    return rotate(turn_between(axis, tangent), rotate(turn_between(DOWN, axis), vector));
}

struct Segment {
    ends: vec2u,
    start: vec3f,
    chord: vec3f,
    presence: f32, // 0 once it has broken.
}

fn segment_of(figure: u32, item: u32) -> Segment {
    let face = &faces[figures[figure].first_face + item];
    let ends = figures[figure].first_owner + vec2u((*face).corners[0], (*face).corners[1]);
    let start = particle_at(ends.x, batch.fraction);
    let presence = f32((*face).is_torn == 0u);
    return Segment(ends, start, (particle_at(ends.y, batch.fraction) - start) * presence, presence);
}

// The segment is a Hermite curve along its ends' tangents.
fn rope_point(figure: u32, item: u32, corner: Corner) -> FigurePoint {
    let segment = segment_of(figure, item);
    let size = figures[figure].size;
    let t = corner.uv.y;
    let first = shown[segment.ends.x].normal;
    let last = shown[segment.ends.y].normal;
    let bow = (first * (1.0 - t) - last * t) * t * (1.0 - t) * length(segment.chord);
    let tangent = normalize_or(mix(first, last, t), DOWN);
    let outward = along_rope(figure, tangent, corner.position * vec3f(1.0, 0.0, 1.0));

    var point: FigurePoint;
    point.position = segment.start + segment.chord * t * t * (3.0 - 2.0 * t) + bow +
                     outward * size.x * segment.presence;
    point.normal = along_rope(figure, tangent, corner.normal);
    point.local = vec3f(corner.uv.x * TAU * size.x, (f32(item) + t) * size.y, 0.0);
    point.axis = tangent;
    point.uv = vec2f(corner.uv.x, point.local.y / size.z);
    point.wetness = mix(shown[segment.ends.x].wetness, shown[segment.ends.y].wetness, t);
    point.ids = vec4u(figure, 0u, 0u, 0u);
    return point;
}

// Links lie a quarter turn apart, and their wires touch at the segment's ends.
fn link_point(figure: u32, item: u32, corner: Corner) -> FigurePoint {
    let segment = segment_of(figure, item);
    let size = figures[figure].size;
    let half_width = min(size.x, WIDEST_LINK * size.y);
    let wire = WIRE_SHARE * half_width;
    let ring = half_width - wire;
    var local = corner.position * ring + corner.normal * wire;
    local.y += bitcast<f32>(corner.owner) * max(0.5 * length(segment.chord) + wire - ring, 0.0);
    let eighth = select(1.0, -1.0, item % 2u == 1u) * TAU / 16.0;
    let twist = vec4f(0.0, sin(eighth), 0.0, cos(eighth));
    let tangent = normalize_or(segment.chord, DOWN);

    var point: FigurePoint;
    point.position = segment.start + 0.5 * segment.chord +
                     along_rope(figure, tangent, rotate(twist, local)) * segment.presence;
    point.normal = along_rope(figure, tangent, rotate(twist, corner.normal));
    point.local = local;
    point.axis = corner.normal;
    point.uv = vec2f(0.0, (f32(item) + 0.5) * size.y / size.z);
    point.wetness = shown[segment.ends.x].wetness;
    point.ids = vec4u(figure, item, 0u, 0u);
    return point;
}
