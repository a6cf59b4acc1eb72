// A workgroup builds the strip of one patch.
#include "base/random.wgsl"
#include "stage/land/ground.wgsl"
#include "stage/stage_shared.h"

@group(0) @binding(1) var<storage> patches: array<skl_stage_patch>;
@group(0) @binding(2) var<storage, read_write> vertices: array<skl_land_vertex>;

// Patches that share a vertex reach it by the same arithmetic on whole numbers, so it has the same
// bits in each.
fn patch_place(ground: skl_stage_ground, part: skl_stage_patch, within: vec2u) -> vec2f {
    let quads = part.corner + vec2f(within);
    let scale = f32(1u << part.level);
    let offset = quads * scale * ground.finest_quad - ground.half_size - ground.camera.xz;
    let distance = length(vec3f(offset, ground.hover));
    let morph = saturate((distance - part.morph.x) / (part.morph.y - part.morph.x));
    let slid = (quads - vec2f(within & vec2u(1u)) * morph) * scale;
    return min(slid * ground.finest_quad - ground.half_size, ground.half_size);
}

@compute @workgroup_size(SKL_PATCH_VERTICES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
    let part = patches[group.x];
    let ground = grounds[part.ground];
    let step = clamp(index % SKL_PATCH_ROW_VERTICES, 1u, SKL_PATCH_ROW_VERTICES - 2u) - 1u;
    let place = patch_place(ground, part, vec2u(step / 2u, index / SKL_PATCH_ROW_VERTICES + 1u - step % 2u));
    let local = vec3f(place.x, spot_at(ground, place).height, place.y);
    let name = hash_pair(hash_pair(u32(part.corner.x), u32(part.corner.y)), part.level) % SKL_STAGE_FACES;
    vertices[group.x * SKL_PATCH_VERTICES + index] =
        skl_land_vertex(off_ground(ground.turn, local - ground.camera),
                        (SKL_SEEN_TERRAIN << SKL_SEEN_SHIFT) | (group.x << SKL_LAND_ITEM_SHIFT) | name);
}
