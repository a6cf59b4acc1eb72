// Smooths a liquid's surface along one axis, and keeps its edges. It is a narrow-range filter after
// Truong and Yuksel (2018): taps count in opposite pairs, and only while their mean lies within a
// narrow range of the middle. It runs in the volume, where theirs runs on the screen, so outlines
// and grazing views are as smooth as the rest.
#include "draw/volume_voxel.wgsl"

@group(0) @binding(4) var field: texture_3d<f32>;
@group(0) @binding(5) var linear: sampler;
@group(0) @binding(6) var<uniform> run: skl_filter_step;

const RANGE = 0.3;          // Of fill. That is about a voxel of height.
const LEAST_FILL = 0.01;    // Air is left alone.
const BRISK_STRIDE = 0.6;   // Voxels. Moving liquid has fine shapes of its own.
const CALM = vec2f(0.05, 0.5); // The agitation at which the stride starts and ends its fall to that.

// The walls are mirrors.
fn fill_at(place: vec3f) -> f32 {
    let size = vec3f(fluid.voxels.xyz);
    return min(sample_volume(field, linear, size - abs(size - abs(place))).x, 1.0);
}

// The pair's weighted difference from the middle, and its weight.
fn pair(place: vec3f, offset: vec3f, middle: f32) -> vec2f {
    let difference = 0.5 * (fill_at(place - offset) + fill_at(place + offset)) - middle;
    let inside = saturate(1.0 - difference * difference / (RANGE * RANGE));
    return vec2f(difference, 1.0) * (inside * inside);
}

fn work_on(voxel: vec3u) -> vec4f {
    let own = textureLoad(field, voxel, 0);
    if (own.x < LEAST_FILL) {
        return own;
    }
    let place = vec3f(voxel) + 0.5;
    let middle = min(own.x, 1.0);
    let stride = run.axis * mix(run.calm_stride, BRISK_STRIDE, smoothstep(CALM.x, CALM.y, own.z));
    let sum = 1.7 * pair(place, stride, middle) + 1.1 * pair(place, 2.0 * stride, middle) +
              0.5 * pair(place, 3.0 * stride, middle);
    return vec4f(middle + sum.x / (1.0 + sum.y), own.yzw);
}
