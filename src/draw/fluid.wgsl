// The fluid, which every pass that draws one binds after the view.
#include "draw/fluid_shared.h"
#include "draw/view.wgsl"
#include "fluid/drop.wgsl"

@group(0) @binding(1) var<uniform> fluid: skl_fluid_params;

override DRAWN_AS: u32 = SKL_AS_LIQUID;

// A liquid's surface lies where the volume is this full. It is a little under a half, so that
// streams and sheets keep their bulk.
const SURFACE_FILL = 0.45;

// The states of a brick. One that has just dried is worked on once more, which empties it.
const BRICK_DRY = 0u;
const BRICK_DAMP = 2u; // It or a neighbour has a drop.

// The fixed-point scales of a voxel's two sums: its fill, and its foam and agitation in 16 bits each.
const FILL_STEPS = 16384.0;
const MARK_STEPS = 1024.0;

fn fluid_has(flag: u32) -> bool {
    return (fluid.flags & flag) != 0u;
}

// 1 where a liquid is so calm that its top must be level.
fn stillness(agitation: f32) -> f32 {
    return fluid.levelness * (1.0 - smoothstep(0.04, 0.25, agitation));
}

fn index_in(place: vec3u, size: vec3u) -> u32 {
    return (place.z * size.y + place.y) * size.x + place.x;
}

fn brick_index(brick: vec3u) -> u32 {
    return index_in(brick, fluid.bricks.xyz);
}

fn brick_at(index: u32) -> vec3u {
    let size = fluid.bricks.xyz;
    return vec3u(index % size.x, index / size.x % size.y, index / (size.x * size.y));
}

fn within_volume(voxel: vec3i) -> vec3u {
    return vec3u(clamp(voxel, vec3i(), vec3i(fluid.voxels.xyz) - 1));
}

// A place is a position in voxels from the volume's corner.
fn place_of(position: vec3f) -> vec3f {
    return (position - fluid.corner) / fluid.voxel;
}

fn drop_place(drop: skl_drop) -> vec3f {
    let drawn = drop.position - drop.velocity * fluid.rewind_seconds;
    return clamp((drawn - fluid.drop_corner) / fluid.voxel, vec3f(), vec3f(fluid.voxels.xyz));
}

fn sample_volume(volume: texture_3d<f32>, linear: sampler, place: vec3f) -> vec4f {
    return textureSampleLevel(volume, linear, place / vec3f(fluid.voxels.xyz), 0.0);
}

// In the notes, after the cells. The list of edges follows it.
fn edge_count_index() -> u32 {
    return cell_index(view_size() - 1u) + 1u;
}

fn pixel_index(pixel: vec2u) -> u32 {
    return pixel.y * view.width + pixel.x;
}
