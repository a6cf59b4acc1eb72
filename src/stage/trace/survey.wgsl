// Writes each site's depth, and the normal that its neighbours' depths give it. Rays that left
// along a bump's normal would run into their own surface.
#include "base/vector.wgsl"
#include "stage/trace/sites_shared.h"
#include "stage/view.wgsl"

@group(0) @binding(1) var<uniform> siting: skl_siting;
@group(0) @binding(2) var sites: texture_storage_2d<rg32uint, write>;
@group(0) @binding(3) var depths: texture_2d<f32>;
@group(0) @binding(4) var normals: texture_2d<f32>;

fn depth_at(pixel: vec2f) -> f32 {
    let is_within = all(pixel >= vec2f()) && all(pixel < view.size);
    return select(0.0, textureLoad(depths, vec2u(clamp(pixel, vec2f(), view.size - 1.0)), 0).x, is_within);
}

// Toward whichever neighbour lies nearer to the plane of the shaded normal.
fn tangent(pixel: vec2f, position: vec3f, shaded: vec3f, step: vec2f) -> vec3f {
    let after = position_at(pixel + step, depth_at(pixel + step)) - position;
    let before = position - position_at(pixel - step, depth_at(pixel - step));
    return normalize_or(select(before, after, abs(dot(after, shaded)) < abs(dot(before, shaded))), vec3f());
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    const LEAST_AGREEMENT = 0.75; // Below this, the thing is too small for its depths to tell.
    if is_outside(id.xy, textureDimensions(sites)) {
        return;
    }
    let pixel = vec2f(id.xy) * siting.spacing;
    let depth = depth_at(pixel);
    let position = position_at(pixel, depth);
    let stored = textureLoad(normals, vec2u(pixel), 0);
    let shaded = normalize_or(stored.xyz, vec3f(0.0, 1.0, 0.0));
    let across = cross(tangent(pixel, position, shaded, vec2f(1.0, 0.0)), tangent(pixel, position, shaded, vec2f(0.0, 1.0)));
    let shape = normalize_or(across * sign(dot(across, view.eye - position)), shaded);
    let normal = select(shaded, shape, dot(shape, shaded) > LEAST_AGREEMENT);
    let metres = select(0.0, distance_at(depth), depth > 0.0);
    textureStore(sites, id.xy, vec4u(bitcast<u32>(metres), pack4x8snorm(vec4f(normal, stored.w)), 0u, 0u));
}
