// Turns the visibility buffer into the G-buffer. Each pixel's ray is met with its triangle's plane,
// which gives exact derivatives too (Burns and Hunt, 2013; Igehy, 1999).
#include "stage/gbuffer_targets.wgsl"
#include "stage/geometry/material.wgsl"

@group(0) @binding(5) var seen: texture_2d<u32>;
@group(0) @binding(6) var<storage, read> earlier_poses: array<skl_earlier_pose>;
@group(0) @binding(7) var albedos: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(8) var normals: texture_storage_2d<rgba16float, write>;
@group(0) @binding(9) var glows: texture_storage_2d<rgba16float, write>;
@group(0) @binding(10) var travels: texture_storage_2d<rgba16float, write>;

override IS_HELD_OUT: bool = false;

const TINY = 1.0e-30;
const MOST_OVERSHOOT = 1.0; // How far outside its triangle a sample may be, in that one's size.

fn spot_at(pixel: vec2f, triangle: u32, pose: Pose) -> Spot {
    let corners = corners_of(triangle);
    let first = local_position(corners.x, pose);
    let edges = mat2x3f(local_position(corners.y, pose) - first, local_position(corners.z, pose) - first);
    let area = cross(edges[0], edges[1]);
    let size = sqrt(max(dot(area, area), TINY));
    let normal = area / size;
    let to_shares = mat2x3f(cross(edges[1], normal) / size, cross(normal, edges[0]) / size);

    let to_local = quat_inverse(pose.rotation);
    let eye = local_eye(pose, draw) - first;
    let ray = rotate(to_local, ray_through(pixel));
    let slant = dot(normal, ray);
    let slide = ray / select(slant, 1.0e-9, abs(slant) < 1.0e-9);
    let metres = abs(dot(normal, eye)) / max(abs(slant), 1.0e-9);
    let step_x = rotate(to_local, view.ray_step_x) * metres;
    let step_y = rotate(to_local, view.ray_step_y) * metres;
    let dx = step_x - slide * dot(normal, step_x);
    let dy = step_y - slide * dot(normal, step_y);
    // A triangle that is seen edge-on covers a sample only by rounding, so the ray may miss it.
    let shares = clamp((eye + ray * metres) * to_shares, vec2f(-MOST_OVERSHOOT), vec2f(1.0 + MOST_OVERSHOOT));

    let first_normal = vertex_normal(corners.x);
    let bends = mat2x3f(vertex_normal(corners.y) - first_normal, vertex_normal(corners.z) - first_normal);
    let first_uv = vertex_uv(corners.x);
    let uvs = mat2x2f(vertex_uv(corners.y) - first_uv, vertex_uv(corners.z) - first_uv);
    return Spot(first + edges * shares, dx, dy, first_normal + bends * saturate(shares),
                bends * (dx * to_shares), bends * (dy * to_shares),
                first_uv + uvs * shares, uvs * (dx * to_shares), uvs * (dy * to_shares));
}

// Its parts are differences of like things, and so stay precise far from the origin.
fn travel_of(index: u32, prop: skl_stage_instance, local: vec3f) -> vec3f {
    if index < draw.first_traveller {
        return vec3f();
    }
    let earlier = earlier_poses[index - draw.first_traveller];
    let swing = rotate(prop.rotation, local) - rotate(earlier.rotation, local * (earlier.scale / prop.scale));
    return select(vec3f(), prop.position - earlier.position + swing, earlier.has_moved != 0u);
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(seen)) {
        return;
    }
    let mark = textureLoad(seen, id.xy, 0).x;
    var targets = Targets();
    if (mark >> SKL_SEEN_SHIFT) == SKL_SEEN_PROP {
        let entry = listed.entries[mark % (1u << SKL_SEEN_SHIFT)];
        let prop = props[entry.x];
        let pose = pose_of(entry.x, draw);
        let spot = spot_at(vec2f(id.xy), entry.y, pose);
        let face = face_number(prop.seed, mesh_words[entry.y].w) + 0.5 * f32(has(prop.flags, SKL_PROP_SPILLS));
        targets = targets_of(surface_at(prop, pose, spot).surface, face, travel_of(entry.x, prop, spot.local));
        if IS_HELD_OUT {
            targets.glow.r = -1.0;
        }
    }
    textureStore(albedos, id.xy, targets.albedo);
    textureStore(normals, id.xy, targets.normal);
    textureStore(glows, id.xy, targets.glow);
    textureStore(travels, id.xy, targets.travel);
}
