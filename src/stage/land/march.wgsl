// Marches toward the sun from each texel of each terrain's map, striding over what the spans show
// to be too low (after Tevs, Ihrke and Seidel's maximum mipmaps, 2008).
//
// It keeps two ridges: the one that stands highest in the sky, and the one whose shadow is deepest
// here, which is the last that a tall thing rises out of. Each is the slope by which the sun clears
// it, and its distance. Such slopes interpolate as distances do, so edges stay smooth close up.
#include "stage/land/sunward.wgsl"
#include "stage/stage_shared.h"

@group(0) @binding(0) var horizons: texture_storage_2d<rgba16float, write>;

const MOST_STEPS = 512u;
const STRIDE_SHARE = 0.012; // Of the distance so far.
const CLEAR_PENUMBRAS = 4.0;

// No ground within a block of this level is higher.
fn top_near(ground: skl_stage_ground, place: vec2f, level: u32) -> f32 {
    let shift = SKL_LAND_BLOCK_SHIFT + level;
    let block = vec2u(cells_at(ground, place)) >> vec2u(shift);
    let across = ((ground.columns - 1u) >> shift) + 1u;
    let first = ground.first_level + words[ground.first_level + level];
    return bitcast<f32>(words[first + 2u * (block.y * across + block.x) + 1u]);
}

fn march(ground: skl_stage_ground, start: vec2f, texel: f32) -> vec4f {
    let sun = sunward_over(ground);
    let per_metre = cells_per_metre(ground) * abs(sun.heading);
    let cell = 1.0 / max(per_metre.x, per_metre.y);
    let base = rough_height(ground, start);
    let end = way_across(ground, start, sun.heading).y;
    var steepest = vec2f(CLEAR_PENUMBRAS * sun.penumbra, texel);
    var deepest = steepest;
    var depth = 0.0;
    var level = 0u;
    var distance = max(cell, texel);
    for (var step = 0u; step < MOST_STEPS && distance < end; step++) {
        let place = start + sun.heading * distance;
        let stride = cell * f32(1u << (SKL_LAND_BLOCK_SHIFT + level));
        let ends = vec2f(distance, distance + stride);
        let matters = base + min(ends * (sun.climb - steepest.x), ends * sun.climb + depth);
        if top_near(ground, place, level) < min(matters.x, matters.y) {
            distance += stride;
            level = min(level + 1u, SKL_LAND_LEVELS - 1u);
        } else if level > 0u {
            level--;
        } else {
            let over = rough_height(ground, place) - base - distance * sun.climb;
            let ridge = vec2f(-over / distance, distance);
            steepest = select(steepest, ridge, ridge.x < steepest.x);
            deepest = select(deepest, ridge, over > depth);
            depth = max(depth, over);
            distance += max(cell, distance * STRIDE_SHARE);
        }
    }
    return vec4f(steepest, select(steepest, deepest, depth > 0.0));
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(horizons).y;
    let ground = grounds[id.x / side];
    let texel = 2.0 * ground.half_size / f32(side - 1u);
    let place = vec2f(vec2u(id.x % side, id.y)) * texel - ground.half_size;
    textureStore(horizons, id.xy, march(ground, place, max(texel.x, texel.y)));
}
