// Works out what shading needs beside the field: the slope of a liquid's fill, or the light that
// reaches a gas. It also empties the sums for the next frame.
#include "draw/volume_voxel.wgsl"

@group(0) @binding(4) var field: texture_3d<f32>;
@group(0) @binding(5) var linear: sampler;
@group(0) @binding(6) var<storage, read_write> sums: array<vec2u>;
@group(0) @binding(7) var<storage, read_write> wet: array<u32>;

const SUN_STEPS = 14u;
const SKY_STEPS = 4u;
const STEP_GROWTH = 1.25;

fn rise_along(voxel: vec3i, axis: vec3i) -> f32 {
    return textureLoad(field, within_volume(voxel + axis), 0).x -
           textureLoad(field, within_volume(voxel - axis), 0).x;
}

fn slopes(voxel: vec3i) -> vec3f {
    return vec3f(rise_along(voxel, vec3i(1, 0, 0)), rise_along(voxel, vec3i(0, 1, 0)),
                 rise_along(voxel, vec3i(0, 0, 1)));
}

// The metres of full gas that lie in a direction.
fn gas_toward(start: vec3f, direction: vec3f, first_voxels: f32, steps: u32) -> f32 {
    var metres = first_voxels * fluid.voxel.y;
    var place = start;
    var sum = 0.0;
    for (var i = 0u; i < steps; i++) {
        let stride = direction * metres / fluid.voxel;
        let middle = place + 0.5 * stride;
        if (any(middle < vec3f()) || any(middle > vec3f(fluid.voxels.xyz))) {
            break;
        }
        sum += sample_volume(field, linear, middle).x * metres;
        place += stride;
        metres *= STEP_GROWTH;
    }
    return sum;
}

// The optical depths toward the sun and toward the sky.
fn shadows(place: vec3f) -> vec2f {
    let sun = gas_toward(place, view.camera.to_sun, 1.0, SUN_STEPS);
    let sky = gas_toward(place, vec3f(0.0, 1.0, 0.0), 1.5, SKY_STEPS);
    return min(vec2f(sun, sky) * brightest(fluid.extinction), vec2f(LARGEST_HALF));
}

fn work_on(voxel: vec3u) -> vec4f {
    sums[index_in(voxel, fluid.voxels.xyz)] = vec2u();
    if (all(voxel % SKL_BRICK_VOXELS == vec3u())) {
        wet[brick_index(voxel / SKL_BRICK_VOXELS)] = 0u;
    }
    if (DRAWN_AS == SKL_AS_SMOKE) {
        return vec4f(textureLoad(field, voxel, 0).x, shadows(vec3f(voxel) + 0.5), 0.0);
    }
    return vec4f(slopes(vec3i(voxel)), 0.0);
}
