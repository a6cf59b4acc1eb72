// Marks the cells of each tile whose blades are to be drawn.
#include "stage/land/sprout.wgsl"

@group(0) @binding(3) var<storage, read_write> tiles: array<skl_stage_tile>;

var<workgroup> cells: array<atomic<u32>, 4>;

fn is_in_view(centre: vec3f, radius: f32) -> bool {
    let rows = transpose(view.to_clip);
    let clip = view.to_clip * vec4f(centre, 1.0);
    let reach = radius * vec2f(length(rows[0].xyz + rows[3].xyz), length(rows[1].xyz + rows[3].xyz));
    return all(abs(clip.xy) < clip.w + reach);
}

@compute @workgroup_size(SKL_GRASS_TILE * SKL_GRASS_TILE)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let tile = tile_of(group);
    if tile >= sowing.tile_count {
        return;
    }
    if index < 4u {
        atomicStore(&cells[index], 0u);
    }
    workgroupBarrier();
    let sprout = sprout_of(tile, index);
    let grass = grounds[sprout.ground].grass;
    let radius = habit_of(grass, sprout).length + FLOWER_WIDTHS * grass.width * max(sprout.distance / grass.dense_reach, 1.0);
    if sprout.vigour > 0.0 && sprout.presence > 0.0 && is_in_view(sprout.root, radius) {
        let is_straight = sprout.distance > SKL_CURVED_REACH * grass.dense_reach;
        atomicOr(&cells[2u * u32(is_straight) + index / 32u], 1u << (index % 32u));
    }
    workgroupBarrier();
    if index == 0u {
        tiles[tile].cells = vec4u(atomicLoad(&cells[0]), atomicLoad(&cells[1]), atomicLoad(&cells[2]), atomicLoad(&cells[3]));
    }
}
