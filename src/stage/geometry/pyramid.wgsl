// Makes the whole depth pyramid in one pass, with a workgroup for each tile.
#include "stage/geometry/pyramid_cells.wgsl"

@group(0) @binding(0) var depths: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> pyramid: array<f32>;

const SIDE = 16u;

var<workgroup> cells: array<f32, SKL_PYRAMID_TILE_CELLS>;

fn depth_at(pixel: vec2u) -> f32 {
    return textureLoad(depths, min(pixel, textureDimensions(depths) - 1u), 0).x;
}

fn farthest_of_four(pixel: vec2u) -> f32 {
    return min(min(depth_at(pixel), depth_at(pixel + vec2u(1u, 0u))),
               min(depth_at(pixel + vec2u(0u, 1u)), depth_at(pixel + 1u)));
}

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) own: vec3u,
        @builtin(workgroup_id) tile: vec3u, @builtin(num_workgroups) tiles: vec3u) {
    let pixel = id.xy << vec2u(FINEST_SHIFT);
    var farthest = min(min(farthest_of_four(pixel), farthest_of_four(pixel + vec2u(2u, 0u))),
                       min(farthest_of_four(pixel + vec2u(0u, 2u)), farthest_of_four(pixel + 2u)));
    for (var level = 0u; level < PYRAMID_LEVELS; level++) {
        let side = SIDE >> level;
        if all(own.xy < vec2u(side)) {
            if level > 0u {
                let upper = pyramid_index(level - 1u, 2u * own.xy, 1u);
                let lower = upper + 2u * side;
                farthest = min(min(cells[upper], cells[upper + 1u]), min(cells[lower], cells[lower + 1u]));
            }
            cells[pyramid_index(level, own.xy, 1u)] = farthest;
            pyramid[pyramid_index(level, tile.xy * side + own.xy, tiles.x)] = farthest;
        }
        workgroupBarrier();
    }
}
