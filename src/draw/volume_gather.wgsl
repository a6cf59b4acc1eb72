// Turns the sums into the field: how full each voxel is, its foam and its agitation, each blurred
// over its neighbours.
#include "draw/volume_voxel.wgsl"

@group(0) @binding(4) var<storage> sums: array<vec2u>;

const FULLEST = 64.0;

// Beside a collider a voxel is partly solid, and the surface would sag. The liquid below shows how
// much room there is, and the fill is taken as a share of that, down to this much.
const LEAST_ROOM = 0.62;

fn sums_at(voxel: vec3i) -> vec3u {
    let words = sums[index_in(within_volume(voxel), fluid.voxels.xyz)];
    return vec3u(words.x, words.y & 0xFFFFu, words.y >> 16u);
}

fn row(voxel: vec3i) -> vec3f {
    const ON = vec3i(1, 0, 0);
    return vec3f(sums_at(voxel - ON) + 2u * sums_at(voxel) + sums_at(voxel + ON));
}

fn square(voxel: vec3i) -> vec3f {
    const ON = vec3i(0, 0, 1);
    return row(voxel - ON) + 2.0 * row(voxel) + row(voxel + ON);
}

fn work_on(voxel: vec3u) -> vec4f {
    const ON = vec3i(0, 1, 0);
    let middle = vec3i(voxel);
    let mean = (square(middle - ON) + 2.0 * square(middle) + square(middle + ON)) / 64.0;
    let fill = mean.x / FILL_STEPS;
    var room = 1.0;
    if (DRAWN_AS == SKL_AS_LIQUID && fill > 0.0) {
        let below = (square(middle - 2 * ON).x + square(middle - 3 * ON).x) / (32.0 * FILL_STEPS);
        room = clamp(below, LEAST_ROOM, 1.0);
    }
    return vec4f(min(fill / room, FULLEST), saturate(mean.yz / (MARK_STEPS * max(fill, 1.0e-3))), 0.0);
}
