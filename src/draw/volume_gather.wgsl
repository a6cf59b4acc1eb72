// Turns the sums into the field: how full each voxel is, its foam and its agitation, each blurred
// over its neighbours.
#include "draw/volume_voxel.wgsl"

@group(0) @binding(4) var<storage> sums: array<vec2u>;

const FULLEST = 64.0;

fn sums_at(voxel: vec3i) -> vec3u {
    let words = sums[index_in(within_volume(voxel), fluid.voxels.xyz)];
    return vec3u(words.x, words.y & 0xFFFFu, words.y >> 16u);
}

fn row(voxel: vec3i) -> vec3f {
    const ON = vec3i(1, 0, 0);
    return vec3f(sums_at(voxel - ON) + 2u * sums_at(voxel) + sums_at(voxel + ON));
}

fn square(voxel: vec3i) -> vec3f {
    const ON = vec3i(0, 1, 0);
    return row(voxel - ON) + 2.0 * row(voxel) + row(voxel + ON);
}

fn work_on(voxel: vec3u) -> vec4f {
    const ON = vec3i(0, 0, 1);
    let middle = vec3i(voxel);
    let mean = (square(middle - ON) + 2.0 * square(middle) + square(middle + ON)) / 64.0;
    let fill = mean.x / FILL_STEPS;
    return vec4f(min(fill, FULLEST), saturate(mean.yz / (MARK_STEPS * max(fill, 1.0e-3))), 0.0);
}
