// APIC transfers (Jiang et al. 2015) with quadratic B-splines, between a particle and its block's
// tile in workgroup memory. The twin of transfer.c. The two tiles fill WebGPU's default 16 KiB.
#include "fluid/place.wgsl"

var<workgroup> tile_nodes: array<vec4f, SKL_TILE_NODES>;
var<workgroup> tile_sums: array<atomic<u32>, 4u * SKL_TILE_NODES>; // Channel by channel.

const ROW = SKL_TILE_SIDE;
const LAYER = SKL_TILE_SIDE * SKL_TILE_SIDE;

// Odd layers have the halves of each row exchanged, which spreads a block over all memory banks.
fn tile_columns(x: vec3u, z: u32) -> vec3u {
    return x ^ vec3u((z & 1u) * SKL_PAGE_SIDE);
}

fn tile_place(node: vec3u) -> u32 {
    return tile_columns(node.xxx, node.z).x + ROW * node.y + LAYER * node.z;
}

// Along one axis: the three nodes' weights, and each weight times its node's offset.
struct Spline {
    weights: vec3f,
    moments: vec3f,
}

fn spline_at(position: u32) -> Spline {
    let t = f32(position & ((1u << SKL_CELL_BITS) - 1u)) * (1.0 / SKL_CELL_UNITS) - 0.5;
    let weights = vec3f(0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t));
    return Spline(weights, weights * (vec3f(-1.0, 0.0, 1.0) - t));
}

struct Stencil {
    x: Spline,
    y: Spline,
    z: Spline,
    even: vec3u, // The places of its first row; and those with the next layer's exchange.
    odd: vec3u,
}

fn stencil_at(position: vec3u, block: vec3u) -> Stencil {
    let first = (position >> vec3u(SKL_CELL_BITS)) - 1u - block * SKL_PAGE_SIDE;
    let columns = first.x + vec3u(0u, 1u, 2u);
    let row = ROW * first.y + LAYER * first.z;
    return Stencil(spline_at(position.x), spline_at(position.y), spline_at(position.z),
                   tile_columns(columns, first.z) + row, tile_columns(columns, first.z + 1u) + row);
}

fn weigh(a: vec4f, b: vec4f, c: vec4f, weights: vec3f) -> vec4f {
    return a * weights.x + b * weights.y + c * weights.z;
}

// The sums are separable: along x, then y, then z.
fn gather_row(x: Spline, at: vec3u) -> LocalField {
    let a = tile_nodes[at.x];
    let b = tile_nodes[at.y];
    let c = tile_nodes[at.z];
    return LocalField(weigh(a, b, c, x.weights), weigh(a, b, c, x.moments), vec4f(), vec4f());
}

fn gather_layer(stencil: Stencil, at: vec3u) -> LocalField {
    let a = gather_row(stencil.x, at);
    let b = gather_row(stencil.x, at + ROW);
    let c = gather_row(stencil.x, at + 2u * ROW);
    return LocalField(weigh(a.value, b.value, c.value, stencil.y.weights),
                      weigh(a.along_x, b.along_x, c.along_x, stencil.y.weights),
                      weigh(a.value, b.value, c.value, stencil.y.moments), vec4f());
}

fn gather(stencil: Stencil) -> LocalField {
    let a = gather_layer(stencil, stencil.even);
    let b = gather_layer(stencil, stencil.odd + LAYER);
    let c = gather_layer(stencil, stencil.even + 2u * LAYER);
    let steep = stencil.z.weights * 4.0;
    return LocalField(weigh(a.value, b.value, c.value, stencil.z.weights),
                      weigh(a.along_x, b.along_x, c.along_x, steep),
                      weigh(a.along_y, b.along_y, c.along_y, steep),
                      weigh(a.value, b.value, c.value, stencil.z.moments * 4.0));
}

fn add_to_node(at: u32, amount: vec4f) {
    let units = round_small(amount);
    atomicAdd(&tile_sums[at], units.x);
    atomicAdd(&tile_sums[at + SKL_TILE_NODES], units.y);
    atomicAdd(&tile_sums[at + 2u * SKL_TILE_NODES], units.z);
    atomicAdd(&tile_sums[at + 3u * SKL_TILE_NODES], units.w);
}

// Mass has no slope, so slopes have three channels from here on.
fn spread(value: vec4f, slope: vec3f, weight: f32, moment: f32) -> vec4f {
    return vec4f(value.xyz * weight + slope * moment, value.w * weight);
}

fn scatter_row(x: Spline, at: vec3u, value: vec4f, along_x: vec3f) {
    add_to_node(at.x, spread(value, along_x, x.weights.x, x.moments.x));
    add_to_node(at.y, spread(value, along_x, x.weights.y, x.moments.y));
    add_to_node(at.z, spread(value, along_x, x.weights.z, x.moments.z));
}

fn scatter_layer(stencil: Stencil, at: vec3u, field: LocalField, weight: f32, moment: f32) {
    let value = spread(field.value, field.along_z.xyz, weight, moment);
    let along_x = field.along_x.xyz * weight;
    let along_y = field.along_y.xyz * weight;
    let y = stencil.y;
    scatter_row(stencil.x, at, spread(value, along_y, y.weights.x, y.moments.x),
                along_x * y.weights.x);
    scatter_row(stencil.x, at + ROW, spread(value, along_y, y.weights.y, y.moments.y),
                along_x * y.weights.y);
    scatter_row(stencil.x, at + 2u * ROW, spread(value, along_y, y.weights.z, y.moments.z),
                along_x * y.weights.z);
}

fn scatter(stencil: Stencil, field: LocalField) {
    let weights = stencil.z.weights * tick.mass_units;
    let moments = stencil.z.moments * tick.mass_units;
    scatter_layer(stencil, stencil.even, field, weights.x, moments.x);
    scatter_layer(stencil, stencil.odd + LAYER, field, weights.y, moments.y);
    scatter_layer(stencil, stencil.even + 2u * LAYER, field, weights.z, moments.z);
}
