// Finds the nearest and the farthest depth in each cell between the haze's nodes.
#include "draw/view.wgsl"

@group(0) @binding(1) var<storage> split: skl_split;
@group(0) @binding(2) var depths: texture_2d<f32>;
@group(0) @binding(3) var<storage, read_write> cell_depths: array<vec2f>;

@compute @workgroup_size(SKL_HAZE_PATCH_NODES, SKL_HAZE_PATCH_NODES)
fn main(@builtin(global_invocation_id) cell: vec3u) {
    if (split.haze_end == 0u || cell.x >= view.nodes_across || cell.y >= view.nodes_down) {
        return;
    }
    var nearest = vec2f(FARTHEST_METRES);
    var farthest = vec2f();
    for (var y = 0u; y < view.haze_step; y++) {
        for (var x = 0u; x < view.haze_step; x++) {
            let samples = scene_depths(depths, cell.xy * view.haze_step + vec2u(x, y));
            nearest = min(nearest, samples);
            farthest = max(farthest, samples);
        }
    }
    cell_depths[cell.y * view.nodes_across + cell.x] =
        vec2f(min(nearest.x, nearest.y), max(farthest.x, farthest.y));
}
