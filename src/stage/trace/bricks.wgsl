// What the passes that bring the clipmap up to date share.
#include "stage/trace/clipmap_shared.h"

@group(0) @binding(0) var<uniform> refill: skl_refill;

const BRICK_VOXELS = vec3f(f32(SKL_BRICK_WIDTH), f32(SKL_BRICK_LAYERS * SKL_LAYER_VOXELS), f32(SKL_BRICK_WIDTH));

// Voxels from its bounds, beyond which an occluder changes nothing, even once it is thickened.
const INFLUENCE = SKL_GAP_MOST + 4.0 * SKL_THINNEST_HALF;

// Of the brick at a place in the texture, among a refill's marks.
fn mark_index(slot: u32, place: vec3u) -> u32 {
    return ((slot * refill.bricks.y + place.y) * refill.bricks.z + place.z) * refill.bricks.x + place.x;
}
