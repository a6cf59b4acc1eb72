// The depth pyramid is a buffer of tiles. Each cell has the farthest depth of its pixels.
#include "stage/geometry/geometry_shared.h"

const PYRAMID_LEVELS = 5u;
const FINEST_SHIFT = 2u; // From pixels to the cells of level 0.

// `cell` is counted across the whole picture.
fn pyramid_index(level: u32, cell: vec2u, columns: u32) -> u32 {
    let shift = PYRAMID_LEVELS - 1u - level;
    let tile = cell >> vec2u(shift);
    let within = cell - (tile << vec2u(shift));
    let finer = (1024u - (1024u >> (2u * level))) / 3u;
    return (tile.y * columns + tile.x) * SKL_PYRAMID_TILE_CELLS + finer + (within.y << shift) + within.x;
}
