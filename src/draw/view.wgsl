// The view, which every pass of drawing binds first.
#include "draw/draw_shared.h"

@group(0) @binding(0) var<uniform> view: skl_view_params;

const BLOCK_PIXELS = SKL_STRIP_PIXELS; // A block is a square of strips.
const TILE_PIXELS = vec2u(SKL_TILE_WIDTH, SKL_TILE_HEIGHT);
const TILE_STRIPS = vec2u(SKL_TILE_WIDTH, SKL_TILE_HEIGHT / SKL_STRIP_PIXELS);

const FARTHEST_METRES = 1.0e9;
const LARGEST_HALF = 65504.0;

fn view_has(flag: u32) -> bool {
    return (view.flags & flag) != 0u;
}

fn view_size() -> vec2u {
    return vec2u(view.width, view.height);
}

fn strip_pixel(strip: vec2u, row: u32) -> vec2u {
    return vec2u(strip.x, strip.y * SKL_STRIP_PIXELS + row);
}

// Pixels past the view's edges repeat its last, which spares a test of each.
fn within_view(pixel: vec2u) -> vec2u {
    return min(pixel, view_size() - 1u);
}

fn is_node(node: vec2u) -> bool {
    return node.x < view.nodes_across && node.y < view.nodes_down;
}

// The direction in which the camera sees a place.
fn ray_to(position: vec3f) -> vec3f {
    return normalize(select(view.camera.forward, position, view.camera.perspective > 0.0));
}

// The size of a pixel at a depth.
fn pixel_metres(depth: f32) -> f32 {
    return view.camera.pixel_metres * mix(1.0, depth, view.camera.perspective);
}

fn depth_of(position: vec3f) -> f32 {
    return (view.camera.to_screen * vec4f(position, 1.0)).z;
}

fn position_at(pixel: vec2f, depth: f32) -> vec3f {
    let w = mix(1.0, depth, view.camera.perspective);
    return (view.camera.from_screen * vec4f(pixel * w, depth, 1.0)).xyz;
}

// The way that a pixel's line of sight goes for each metre of depth.
fn sight_at(pixel: vec2f) -> vec3f {
    return (view.camera.from_screen * vec4f(pixel * view.camera.perspective, 1.0, 0.0)).xyz;
}

// A range is the nearest and the farthest of some depths.
fn widen(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(min(a.x, b.x), max(a.y, b.y));
}

fn spread_of(a: vec4f) -> vec2f {
    return widen(widen(a.xx, a.yy), widen(a.zz, a.ww));
}

const ALL_SAMPLES = 0xFu;

// The depths of a pixel's nearest and farthest samples, from the texture that the depth pass wrote.
// If they differ, the first one's lowest bits are a mask of the samples that lie with the second.
fn scene_depths(depths: texture_2d<f32>, pixel: vec2u) -> vec2f {
    let stored = textureLoad(depths, within_view(pixel), 0);
    let samples = select(stored.xx, stored.xy, view_has(SKL_VIEW_MULTISAMPLED));
    return select(vec2f(FARTHEST_METRES), samples, view_has(SKL_VIEW_HAS_DEPTH));
}

// A cell of the screen holds a mark of this frame if there is anything to composite in it.
const CELL_HAS_FLUID = 0u;
const CELL_HAS_SPRITES = 1u; // And perhaps fluid.

fn cell_mark(contents: u32) -> u32 {
    return 2u * view.serial + contents;
}

fn cell_index(pixel: vec2u) -> u32 {
    let cell = pixel / SKL_CELL_PIXELS;
    return cell.y * view.cells_across + cell.x;
}

// A corner of one triangle that covers the screen.
fn screen_corner(vertex: u32) -> vec4f {
    return vec4f(vec2f(vec2u(vertex % 2u, vertex / 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Premultiplied colours.
fn over(front: vec4f, behind: vec4f) -> vec4f {
    return front + behind * (1.0 - front.a);
}

fn pack_color(color: vec4f) -> vec2u {
    let finite = min(color, vec4f(LARGEST_HALF));
    return vec2u(pack2x16float(finite.rg), pack2x16float(finite.ba));
}

fn unpack_color(words: vec2u) -> vec4f {
    return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}
