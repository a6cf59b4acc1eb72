// A sprite has an entry for each tile of its box, and entries are numbered in the sprites' order.
// The including shader binds `order`, `split` and `entry_ends`, which counts within each chunk.
#include "draw/sprite.wgsl"
#include "gpu/scan.wgsl"
#include "gpu/sort.wgsl"

// The first tile of a box, and how many it spans.
fn tiles_of(box: vec2u) -> vec4u {
    let tiles = unpack_box(box) / TILE_PIXELS.xyxy;
    return vec4u(tiles.xy, tiles.zw - tiles.xy + 1u);
}

struct EntryOwner {
    place: u32,   // Of its sprite, among those after the haze.
    ordinal: u32, // Among that sprite's entries.
}

fn owner_of(entry: u32) -> EntryOwner {
    var chunk = 0u;
    var rest = entry;
    for (var step = SKL_SORT_MAX_CHUNKS / 2u; step != 0u; step /= 2u) {
        let end = split.chunk_ends[chunk + step - 1u];
        if (end <= entry) {
            chunk += step;
            rest = entry - end;
        }
    }
    var span = chunk_span(order.count - split.haze_end, view.chunks, chunk);
    var ordinal = rest;
    while (span.x < span.y) {
        let middle = (span.x + span.y) / 2u;
        let end = entry_ends[middle];
        if (end <= rest) {
            span.x = middle + 1u;
            ordinal = rest - end;
        } else {
            span.y = middle;
        }
    }
    return EntryOwner(span.x, ordinal);
}

// Sums stop just past the list's capacity, so that they never wrap.
fn add_entries(a: u32, b: u32) -> u32 {
    let too_many = view.tile_list_capacity + 1u;
    return min(a + min(b, too_many), too_many);
}
