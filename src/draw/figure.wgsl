// Places the vertices of the bodies' figures. An item that is not there shrinks to a point.
#include "base/random.wgsl"
#include "draw/figure_agents.wgsl"
#include "draw/figure_ropes.wgsl"
#include "draw/figure_skins.wgsl"

@group(0) @binding(1) var<uniform> batch: skl_figure_batch;
@group(0) @binding(2) var<storage> figures: array<skl_figure>;

override FORM: u32;

struct FigurePoint {
    @builtin(position) pixel: vec4f, // Left for the pass to set.
    @location(0) position: vec3f,    // From the eye.
    @location(1) normal: vec3f,
    @location(2) local: vec3f, // On the body at rest.
    @location(3) axis: vec3f,  // Its normal there, or a rope's tangent.
    @location(4) uv: vec2f,
    @location(5) wetness: f32,
    @location(6) @interpolate(flat) rotation: vec4f, // From `local` to the world, if it is rigid.
    @location(7) @interpolate(flat) ids: vec4u,      // Its figure, its thing, its part, its face.
    @location(8) travel: vec3f, // Since the frame before. Left for the pass to set.
}

// The last that starts at or before the item.
fn figure_of(item: u32) -> u32 {
    if FORM == SKL_FIGURE_PRIMITIVE {
        return batch.first_figure + item;
    }
    var first = batch.first_figure;
    for (var count = batch.figure_count; count > 1u; count -= count / 2u) {
        first += select(0u, count / 2u, figures[first + count / 2u].first_item <= item);
    }
    return first;
}

fn rigid_point(figure: u32, corner: Corner, piece: u32) -> FigurePoint {
    let owner = figures[figure].first_owner + piece;
    var point: FigurePoint;
    point.position = piece_point(owner, corner.position, batch.fraction);
    point.rotation = piece_rotation(owner, batch.fraction);
    point.normal = rotate(point.rotation, corner.normal);
    point.local = corner.position;
    point.axis = corner.normal;
    point.uv = corner.uv;
    point.ids = vec4u(figure, piece, part_and_face(corner));
    return point;
}

fn primitive_point(figure: u32, unit: Corner) -> FigurePoint {
    let size = figures[figure].size;
    var corner = unit;
    corner.position *= size;
    corner.position.y += bitcast<f32>(unit.owner) * figures[figure].cap_offset;
    corner.normal = normalize(unit.normal / size);
    return rigid_point(figure, corner, 0u);
}

// A liquid's drops swell into each other. On its surface they lie flat and take its normal.
const DROP_SWELLING = 2.1;
const DROP_FLATTENING = 0.5;
const DROP_SMOOTHING = 0.88;
const GRAIN_SWELLING = 1.15; // Over a coarse ball's flats.

fn is_liquid(figure: u32) -> bool {
    return FORM == SKL_FIGURE_GRAINS && (figures[figure].flags & SKL_FIGURE_IS_LIQUID) != 0u;
}

fn grain_point(figure: u32, grain: u32, corner: Corner) -> FigurePoint {
    let particle = figures[figure].first_owner + grain;
    let outward = normalize_or(shown[particle].normal, vec3f());
    let surface = select(0.0, saturate(length(shown[particle].normal)), is_liquid(figure));
    let swelling = mix(GRAIN_SWELLING, DROP_SWELLING, surface);
    let flattening = DROP_FLATTENING * surface * dot(corner.position, outward);
    var point: FigurePoint;
    point.position = particle_at(particle, batch.fraction) +
                     (corner.position - outward * flattening) * shown[particle].radius * swelling;
    point.normal = mix(corner.normal, outward, DROP_SMOOTHING * surface);
    point.axis = corner.normal;
    point.ids = vec4u(figure, grain, 0u, 0u);
    return point;
}

fn item_point(figure: u32, item: u32, vertex: u32) -> FigurePoint {
    if FORM == SKL_FIGURE_SKIN {
        return skin_point(figure, item, vertex);
    }
    if FORM == SKL_FIGURE_PIECES {
        let corner = skin_corner(figure, item, vertex);
        return rigid_point(figure, corner, corner.owner);
    }
    let word = (batch.first_vertex + vertex) * SKL_SHAPE_VERTEX_WORDS;
    let corner = corner_at(word);
    let part = words[word + SKL_SKIN_VERTEX_WORDS];
    switch FORM {
        case SKL_FIGURE_ROPE: { return rope_point(figure, item, corner); }
        case SKL_FIGURE_CHAIN: { return link_point(figure, item, corner); }
        case SKL_FIGURE_GRAINS: { return grain_point(figure, item, corner); }
        case SKL_FIGURE_WALKERS, SKL_FIGURE_BIRDS: {
            let gait = gait_of(figures[figure].first_owner + item, batch.fraction);
            return posed_agent(figure, item, corner, part, gait);
        }
        default: { return primitive_point(figure, corner); }
    }
}

struct FigurePlace {
    figure: u32,
    item: u32, // Among that figure's.
    vertex: u32,
}

// A list's winding is turned round by exchanging corners, and a strip's by starting a vertex late.
fn figure_place(index: u32) -> FigurePlace {
    let is_list = FORM <= SKL_FIGURE_PIECES;
    let place = select(max(index, batch.reverses) - batch.reverses, index, is_list);
    let item = select(place / batch.item_vertices, place / 3u, is_list);
    var vertex = place - item * batch.item_vertices;
    vertex = select(vertex, 2u - vertex, is_list && batch.reverses != 0u);
    let figure = figure_of(item);
    return FigurePlace(figure, item - figures[figure].first_item, vertex);
}

fn figure_point(index: u32) -> FigurePoint {
    let place = figure_place(index);
    var point = item_point(place.figure, place.item, place.vertex);
    point.position += batch.origin;
    return point;
}

// The same for all of one agent, grain or piece.
fn thing_seed(point: FigurePoint) -> u32 {
    return hash_pair(figures[point.ids.x].seed, point.ids.y);
}

// About how far it is through a body, the short way.
fn figure_thickness(point: FigurePoint) -> f32 {
    const DROPS_DEEP = 12.0;
    let figure = &figures[point.ids.x];
    let size = (*figure).size;
    if FORM >= SKL_FIGURE_GRAINS {
        let radius = shown[(*figure).first_owner + point.ids.y].radius;
        return radius * select(2.0, DROPS_DEEP, is_liquid(point.ids.x));
    }
    if FORM >= SKL_FIGURE_ROPE {
        return 2.0 * size.x;
    }
    return max(select(size.y, min(size.x, min(size.y, size.z)), FORM == SKL_FIGURE_PRIMITIVE), 1.0e-4);
}

// Whether a fragment is on the inside of its surface.
fn is_behind(is_front_facing: bool) -> bool {
    return is_front_facing == (batch.shows_back != 0u);
}
