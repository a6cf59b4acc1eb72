// A pass over the voxels of every brick that is not dry. The including shader defines `work_on`.
#include "draw/fluid.wgsl"

@group(0) @binding(2) var<storage> bricks: array<u32>;
@group(0) @binding(3) var made: texture_storage_3d<rgba16float, write>;

@compute @workgroup_size(SKL_BRICK_VOXELS, SKL_BRICK_VOXELS, SKL_BRICK_VOXELS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(local_invocation_id) within: vec3u) {
    for (var index = group.x; index < fluid.bricks.w; index += groups.x) {
        let voxel = brick_at(index) * SKL_BRICK_VOXELS + within;
        if (bricks[SKL_BOUNDS_WORDS + index] != BRICK_DRY && all(voxel < fluid.voxels.xyz)) {
            textureStore(made, voxel, work_on(voxel));
        }
    }
}
