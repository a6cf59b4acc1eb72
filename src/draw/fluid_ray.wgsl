// Rays through a fluid's volume, and what the passes that cast or shade them all bind.
#include "draw/fluid.wgsl"

@group(0) @binding(2) var<storage> bricks: array<u32>;
@group(0) @binding(3) var field: texture_3d<f32>;
@group(0) @binding(4) var finish: texture_3d<f32>; // See volume_finish.wgsl.
@group(0) @binding(5) var linear: sampler;
@group(0) @binding(6) var depths: texture_2d<f32>;
@group(0) @binding(7) var noise: texture_2d<f32>;
@group(0) @binding(8) var noise_sampler: sampler;

override IS_PLAIN: bool = false; // See skirl_view_desc.plain_liquids.

const MOST_STEPS = 1024u;

// Nothing shows within so many voxels of a brick that is not damp.
const DRY_MARGIN = 2.0;

// The places `start + along * t`. For a line of sight t is depth; otherwise it is metres.
struct Ray {
    start: vec3f,
    along: vec3f,
    voxel: f32, // The t in which it goes one voxel.
}

fn make_ray(position: vec3f, direction: vec3f) -> Ray {
    let along = direction / fluid.voxel;
    let never_zero = select(along, vec3f(1.0e-12), abs(along) < vec3f(1.0e-12));
    return Ray(place_of(position), never_zero, inverseSqrt(dot(never_zero, never_zero)));
}

fn sight_through(pixel: vec2f) -> Ray {
    return make_ray(position_at(pixel, 0.0), sight_at(pixel));
}

fn place_on(ray: Ray, t: f32) -> vec3f {
    return ray.start + ray.along * t;
}

// Where it enters and leaves a box of places.
fn crossing(ray: Ray, low: vec3f, high: vec3f) -> vec2f {
    let a = (low - ray.start) / ray.along;
    let b = (high - ray.start) / ray.along;
    let entries = min(a, b);
    let exits = max(a, b);
    return vec2f(max(entries.x, max(entries.y, entries.z)), min(exits.x, min(exits.y, exits.z)));
}

// The same for the box that holds all of the fluid.
fn wet_crossing(ray: Ray) -> vec2f {
    let first = fluid.bricks.xyz - vec3u(bricks[0], bricks[1], bricks[2]);
    let end = vec3u(bricks[3], bricks[4], bricks[5]);
    let low = max(vec3f(first * SKL_BRICK_VOXELS) - DRY_MARGIN, vec3f());
    let high = min(vec3f(end * SKL_BRICK_VOXELS) + DRY_MARGIN, vec3f(fluid.voxels.xyz));
    return select(vec2f(1.0, 0.0), crossing(ray, low, high), end.x > 0u);
}

// How far the ray can go from a place without meeting anything, if its brick is not damp; else 0.
fn dry_stretch(ray: Ray, place: vec3f) -> f32 {
    let brick = within_volume(vec3i(place)) / SKL_BRICK_VOXELS;
    if (bricks[SKL_BOUNDS_WORDS + brick_index(brick)] == BRICK_DAMP) {
        return 0.0;
    }
    let low = vec3f(brick * SKL_BRICK_VOXELS) - DRY_MARGIN;
    let high = low + f32(SKL_BRICK_VOXELS) + 2.0 * DRY_MARGIN;
    return crossing(Ray(place, ray.along, ray.voxel), low, high).y;
}

// The farthest of a pixel's samples: the composite leaves out those that hide the fluid.
fn scene_depth(pixel: vec2f) -> f32 {
    return scene_depths(depths, vec2u(max(pixel, vec2f()))).y;
}
