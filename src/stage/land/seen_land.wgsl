// What the visibility buffer says of the land.
#include "stage/land/land_shared.h"
#include "stage/view.wgsl"

const LAND_PLACE = (1u << SKL_LAND_ITEM_SHIFT) - 1u;

// A patch or a blade.
fn land_item(seen: u32) -> u32 {
    return (seen & ((1u << SKL_SEEN_SHIFT) - 1u)) >> SKL_LAND_ITEM_SHIFT;
}

// How far along and across a blade it is, in whole steps.
fn land_steps(seen: u32) -> vec2f {
    return vec2f(vec2u((seen >> SKL_LAND_ALONG_SHIFT) & SKL_LAND_ALONG, seen & SKL_LAND_ACROSS));
}

// A patch's number in its list changes with what is culled, so it has a name in its low bits.
fn land_face(seen: u32) -> f32 {
    let is_patch = (seen >> SKL_SEEN_SHIFT) == SKL_SEEN_TERRAIN;
    return face_number(select(seen >> SKL_LAND_ITEM_SHIFT, seen & LAND_PLACE, is_patch), 0u);
}
