// Finds the nearest and the farthest depth in the four cells that meet at each node of the haze.
#include "draw/view.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var haze_depths: texture_storage_2d<rg32float, write>;

const SIDE = SKL_HAZE_BOUNDS_NODES + 1u;

var<workgroup> cells: array<vec2f, SIDE * SIDE>;

fn widen(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(min(a.x, b.x), max(a.y, b.y));
}

fn in_pixel(pixel: vec2u, last: vec2u) -> vec2f {
    let samples = scene_depths(depths, min(pixel, last));
    return widen(samples.xx, samples.yy);
}

// Of four pixels in a row, up to the cell's last.
fn in_row(first: vec2u, last: vec2u) -> vec2f {
    return widen(widen(in_pixel(first, last), in_pixel(first + vec2u(1u, 0u), last)),
                 widen(in_pixel(first + vec2u(2u, 0u), last), in_pixel(first + vec2u(3u, 0u), last)));
}

fn in_square(first: vec2u, last: vec2u) -> vec2f {
    return widen(widen(in_row(first, last), in_row(first + vec2u(0u, 1u), last)),
                 widen(in_row(first + vec2u(0u, 2u), last), in_row(first + vec2u(0u, 3u), last)));
}

// The cell above and to the left of a node.
fn cell_before(node: vec2u) -> vec2f {
    let last = max(node, vec2u(1u)) * view.haze_step - 1u;
    var bounds = vec2f(FARTHEST_METRES, 0.0);
    for (var y = last.y + 1u - view.haze_step; y <= last.y; y += 4u) {
        for (var x = last.x + 1u - view.haze_step; x <= last.x; x += 4u) {
            bounds = widen(bounds, in_square(vec2u(x, y), last));
        }
    }
    return bounds;
}

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u,
        @builtin(local_invocation_index) thread: u32) {
    if (split.haze_end == 0u) {
        return;
    }
    let node = group.xy * SKL_HAZE_BOUNDS_NODES + local.xy;
    cells[thread] = cell_before(node);
    workgroupBarrier();
    if (all(local.xy < vec2u(SKL_HAZE_BOUNDS_NODES)) && is_node(node)) {
        let bounds = widen(widen(cells[thread], cells[thread + 1u]),
                           widen(cells[thread + SIDE], cells[thread + SIDE + 1u]));
        textureStore(haze_depths, node, vec4f(bounds, 0.0, 0.0));
    }
}
