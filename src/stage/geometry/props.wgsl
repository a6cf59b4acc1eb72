// The props and their meshes, as one draw sees them.
#include "base/vector.wgsl"
#include "stage/geometry/geometry_shared.h"

@group(0) @binding(1) var<storage, read> props: array<skl_stage_instance>;
@group(0) @binding(2) var<storage, read> mesh_words: array<vec4u>;

const THICKEST_ROD = 2.0; // Times the least width of neon.

struct Pose {
    position: vec3f, // From the draw's origin.
    rotation: vec4f,
    scale: vec3f,
    cap_offset: f32,
    flags: u32,
    is_thin: bool,
}

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0u;
}

fn peak(value: vec3f) -> f32 {
    return max(value.x, max(value.y, value.z));
}

fn median(value: vec3f) -> f32 {
    return clamp(value.z, min(value.x, value.y), max(value.x, value.y));
}

// The area that a box shows from a direction in its own axes, times the length of that.
fn silhouette(size: vec3f, toward: vec3f) -> f32 {
    return dot(abs(toward), size.yzx * size.zxy);
}

// A glowing rod that could slip between samples is drawn wider and fainter, and does not sparkle.
fn pose_of(prop: u32, draw: skl_prop_draw) -> Pose {
    let position = props[prop].position - draw.origin;
    let scale = props[prop].scale;
    let flags = props[prop].flags;
    let least = draw.least_neon * draw.pixel * max(distance(position, draw.eye.xyz), draw.near);
    let is_thin = has(flags, SKL_PROP_NEON) && median(scale) <= THICKEST_ROD * least;
    return Pose(position, props[prop].rotation, select(scale, max(scale, vec3f(least)), is_thin),
                props[prop].cap_offset, flags, is_thin);
}

// In the prop's own axes. It is only a direction if the eye's w is 0.
fn local_eye(pose: Pose, draw: skl_prop_draw) -> vec3f {
    return rotate(quat_inverse(pose.rotation), draw.eye.xyz - pose.position * draw.eye.w);
}

// Where its three vertices are.
fn corners_of(triangle: u32) -> vec3u {
    return triangle + mesh_words[triangle].xyz;
}

// In metres, before the prop is turned and moved.
fn local_position(vertex: u32, pose: Pose) -> vec3f {
    let word = bitcast<vec4f>(mesh_words[vertex]);
    return word.xyz * pose.scale + vec3f(0.0, word.w * pose.cap_offset, 0.0);
}

// Before it is scaled.
fn vertex_normal(vertex: u32) -> vec3f {
    let word = mesh_words[vertex + 1u];
    return vec3f(unpack2x16snorm(word.x), unpack2x16snorm(word.y).x);
}

fn vertex_uv(vertex: u32) -> vec2f {
    return bitcast<vec2f>(mesh_words[vertex + 1u].zw);
}

fn placed(local: vec3f, pose: Pose) -> vec3f {
    return pose.position + rotate(pose.rotation, local);
}

fn clip_of(local: vec3f, pose: Pose, draw: skl_prop_draw) -> vec4f {
    return draw.to_clip * vec4f(placed(local, pose), 1.0);
}
