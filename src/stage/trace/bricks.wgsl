// What the passes that bring the clipmap up to date share.
#include "stage/trace/clipmap_shared.h"

@group(0) @binding(0) var<uniform> refill: skl_refill;

const BRICK_VOXELS = vec3f(f32(SKL_BRICK_WIDTH), f32(SKL_BRICK_LAYERS * SKL_LAYER_VOXELS), f32(SKL_BRICK_WIDTH));

// Voxels from its bounds, beyond which an occluder is left out.
const INFLUENCE = SKL_GAP_MOST + 2.0 * SKL_THINNEST_HALF;

// A brick that is due is listed as its index, with what goes into it.
const DUE_INDEX = 0x0FFFFFFFu;
const DUE_STILLS = 0x10000000u;
const DUE_MOVERS = 0x20000000u;
const DUE_KEPT = 0x40000000u; // What the still occluders gave it before.

// Of the brick at a place in a level's part of the texture.
fn brick_index(slot: u32, place: vec3u) -> u32 {
    return ((slot * refill.bricks.y + place.y) * refill.bricks.z + place.z) * refill.bricks.x + place.x;
}

struct Brick {
    slot: u32,
    place: vec3u,
    number: vec3f, // Counted from the world's origin.
    voxel: f32,
}

fn brick_of(index: u32) -> Brick {
    let bricks = refill.bricks.xyz;
    let layer = index / (bricks.x * bricks.z);
    let slot = layer / bricks.y;
    let place = vec3u(index % bricks.x, layer % bricks.y, index / bricks.x % bricks.z);
    let level = refill.levels[slot];
    return Brick(slot, place, level.corner + vec3f((place + bricks - level.turn.xyz) % bricks), level.voxel);
}

// A box of voxels, grown by an occluder's influence. In metres.
struct Region {
    centre: vec3f,
    reach: vec3f,
    voxel: f32,
}

fn region_of(first: vec3f, span: vec3f, voxel: f32) -> Region {
    return Region((first + 0.5 + 0.5 * span) * voxel, (0.5 * span + INFLUENCE) * voxel, voxel);
}

fn region_round(brick: Brick) -> Region {
    return region_of(brick.number * BRICK_VOXELS, BRICK_VOXELS - vec3f(1.0, 0.0, 1.0), brick.voxel);
}

fn bears_on(bounds: skl_bounds, region: Region) -> bool {
    return region.voxel < bounds.coarsest && all(abs(bounds.centre - region.centre) <= bounds.reach + region.reach);
}
