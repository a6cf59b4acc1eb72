// Writes each entry as (tile, slot). A thread takes an entry, not a sprite, so that a sprite that
// covers the screen holds nothing up.
#include "draw/tile_entries.wgsl"

@group(0) @binding(1) var<storage> order: SortList;
@group(0) @binding(2) var<storage> split: skl_split;
@group(0) @binding(3) var<storage> entry_ends: array<u32>;
@group(0) @binding(4) var<storage> boxes: array<vec2u>;
@group(0) @binding(5) var<storage> sprites: array<skl_sprite>;
@group(0) @binding(6) var<storage, read_write> entries: SortList;

fn entry_item(entry: u32) -> vec2u {
    let owner = owner_of(entry);
    let slot = order.items[split.haze_end + owner.place].y;
    let tiles = tiles_of(boxes[slot]);
    let tile = tiles.xy + vec2u(owner.ordinal % tiles.z, owner.ordinal / tiles.z);
    // A slanting streak misses most of a large box.
    if (min(tiles.z, tiles.w) > 1u && max(tiles.z, tiles.w) > 2u) {
        let covered = covered_pixels(sprites[slot], tile * TILE_PIXELS, TILE_PIXELS);
        if (any(covered.xy > covered.zw)) {
            return vec2u(SKL_SORT_DROP);
        }
    }
    return vec2u(tile.y * view.tiles_across + tile.x, slot);
}

@compute @workgroup_size(SKL_DRAW_THREADS)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    if (id.x == 0u) {
        entries.count = split.tile_entries;
    }
    for (var entry = id.x; entry < split.tile_entries; entry += groups.x * SKL_DRAW_THREADS) {
        entries.items[entry] = entry_item(entry);
    }
}
