// Finds the nearest and the farthest depth in the four cells that meet at each node of the haze.
#include "draw/view.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var haze_depths: texture_storage_2d<rg32float, write>;

const SIDE = SKL_HAZE_BOUNDS_NODES + 1u;
const LOADS_IN_FLIGHT = 8u; // A loop of fixed length is unrolled, and its loads overlap.

var<workgroup> cells: array<vec2f, SIDE * SIDE>;

fn widen(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(min(a.x, b.x), max(a.y, b.y));
}

// The cell above and to the left of a node.
fn cell_before(node: vec2u) -> vec2f {
    let corner = (max(node, vec2u(1u)) - 1u) * view.haze_step;
    var bounds = vec2f(FARTHEST_METRES, 0.0);
    for (var y = 0u; y < view.haze_step; y++) {
        for (var first = 0u; first < view.haze_step; first += LOADS_IN_FLIGHT) {
            for (var i = 0u; i < LOADS_IN_FLIGHT; i++) {
                let x = min(first + i, view.haze_step - 1u);
                let samples = scene_depths(depths, corner + vec2u(x, y));
                bounds = widen(bounds, widen(samples.xx, samples.yy));
            }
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
