// Cloth and soft bodies. A part of figure.wgsl.
#include "draw/figure_state.wgsl"

const SKIN_BULGE = 0.75;

fn skin_corner(figure: u32, triangle: u32, corner: u32) -> Corner {
    let vertex = words[figures[figure].triangle_word + 3u * triangle + corner];
    return corner_at(figures[figure].vertex_word + vertex * SKL_SKIN_VERTEX_WORDS);
}

// The weights of a triangle's corners, at a corner of one of the smaller ones that it is cut into.
// These lie in rows, and point up and down by turns.
fn cut_weights(cut: u32, corner: u32, cuts: u32) -> vec3f {
    let row = u32(sqrt(f32(cut) + 0.5));
    let within = cut - row * row;
    let points_down = within % 2u == 1u;
    let down = row + u32(corner == 1u || (corner == 2u && !points_down));
    let across = within / 2u + u32(corner == 2u || (corner == 1u && points_down));
    return vec3f(vec3u(cuts - down, down - across, across)) / f32(cuts);
}

// A place among the three particles of a triangle.
struct SkinSpot {
    triangle: u32,
    particles: vec3u,
    weights: vec3f,
    uv: vec2f,
    part: u32,
}

fn skin_spot(figure: u32, item: u32, vertex: u32) -> SkinSpot {
    let cuts = figures[figure].cuts;
    let triangle = item / (cuts * cuts);
    let weights = cut_weights(item - triangle * cuts * cuts, vertex, cuts);
    let a = skin_corner(figure, triangle, 0u);
    let b = skin_corner(figure, triangle, 1u);
    let c = skin_corner(figure, triangle, 2u);
    return SkinSpot(triangle, figures[figure].first_owner + vec3u(a.owner, b.owner, c.owner), weights,
                    mat3x2f(a.uv, b.uv, c.uv) * weights, part_and_face(a).x);
}

// Each point is drawn toward the tangent planes of its triangle's corners, which rounds a coarse
// skin's outline: Boubekeur and Alexa's Phong tessellation (2008).
fn skin_point(figure: u32, item: u32, vertex: u32) -> FigurePoint {
    let spot = skin_spot(figure, item, vertex);
    let at = spot.particles;
    let weights = spot.weights;
    let places = mat3x3f(particle_at(at.x, batch.fraction), particle_at(at.y, batch.fraction),
                         particle_at(at.z, batch.fraction));
    let normals = mat3x3f(shown[at.x].normal, shown[at.y].normal, shown[at.z].normal);
    let flat = places * weights;
    let heights = vec3f(dot(places[0] - flat, normals[0]), dot(places[1] - flat, normals[1]),
                        dot(places[2] - flat, normals[2]));
    let is_torn = faces[figures[figure].first_face + spot.triangle].is_torn != 0u;

    var point: FigurePoint;
    point.position = select(flat + normals * (heights * weights * SKIN_BULGE), places[0], is_torn);
    point.normal = normals * weights;
    point.uv = spot.uv;
    point.local = vec3f(point.uv * figures[figure].size.x, 0.0);
    point.axis = vec3f(0.0, 0.0, 1.0);
    point.wetness = dot(vec3f(shown[at.x].wetness, shown[at.y].wetness, shown[at.z].wetness), weights);
    point.ids = vec4u(figure, 0u, spot.part, 0u);
    return point;
}
