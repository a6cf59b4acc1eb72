// Turns the sums into the field: how full each voxel is, its foam, its agitation and how full it is
// a little way below, each blurred over its neighbours.
#include "draw/volume_voxel.wgsl"

@group(0) @binding(4) var<storage> sums: array<vec2u>;

const FULLEST_GAS = 64.0;

// Beside a collider a voxel is partly solid, and the surface would sag. The liquid below shows how
// much room there is, and the fill is taken as a share of that, down to this much.
const LEAST_ROOM = 0.62;

// So that the air over a wave does not pass for still liquid.
const MARKS_FROM_BELOW = 0.05;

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
    const UP = vec3i(0, 1, 0);
    const STEPS = vec3f(FILL_STEPS, MARK_STEPS, MARK_STEPS);
    let middle = vec3i(voxel);
    let own = (square(middle - UP) + 2.0 * square(middle) + square(middle + UP)) / (64.0 * STEPS);
    if (DRAWN_AS == SKL_AS_SMOKE) {
        return vec4f(min(own.x, FULLEST_GAS), 0.0, 0.0, 0.0);
    }
    let below = (square(middle - 2 * UP) + square(middle - 3 * UP)) / (32.0 * STEPS);
    let marked = own + MARKS_FROM_BELOW * below;
    let marks = marked.yz / max(marked.x, 1.0e-3);
    let fill = saturate(own.x / clamp(below.x, LEAST_ROOM, 1.0));
    // A pool needs no bulk, and its true level is where it is half full.
    let bulk = (0.5 - SURFACE_FILL) * 4.0 * fill * (1.0 - fill) * stillness(marks.y);
    return saturate(vec4f(fill - bulk, marks, below.x));
}
