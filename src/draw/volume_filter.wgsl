// Smooths a liquid's surface along one axis, and keeps its edges. It is a narrow-range filter after
// Truong and Yuksel (2018): taps count in opposite pairs, and only while their mean lies within a
// narrow range of the middle. It runs in the volume, where theirs runs on the screen, so outlines
// and grazing views are as smooth as the rest.
#include "draw/volume_voxel.wgsl"

@group(0) @binding(4) var field: texture_3d<f32>;
@group(0) @binding(5) var linear: sampler;
@group(0) @binding(6) var<uniform> run: skl_filter_step;

const FILLS = vec2f(0.01, 0.95); // Air and the depths are left alone.
const RANGE = 0.3;                // Of fill. That is about a voxel of height.
const BRISK_STRIDE = 0.6;         // Voxels. Moving liquid has fine shapes of its own.

// Each of these pairs is where something starts to take effect, and where it has all of it.
const BRISK = vec2f(0.1, 0.7); // Agitation.
// The change of fill over two voxels. A long stride across the surface would blur it away.
const ACROSS = vec2f(0.2, 0.5);

// Still liquid with more below it is a pool. Its lumps are only where particles came to rest, so it
// is smoothed sideways over a wider range, and farther.
const BORNE = vec2f(0.05, 0.3); // The fill below.
const POOL_RANGE = 2.0;
const POOL_STRIDE_GAIN = 2.2;

fn ramp(ends: vec2f, value: f32) -> f32 {
    return smoothstep(ends.x, ends.y, value);
}

// The fill there and below. The walls are mirrors.
fn fills_at(place: vec3f) -> vec2f {
    let size = vec3f(fluid.voxels.xyz);
    return saturate(sample_volume(field, linear, size - abs(size - abs(place))).xw);
}

// The pair's weighted difference from the middle, and its weight.
fn pair(place: vec3f, offset: vec3f, middle: f32, pool: f32) -> vec2f {
    let before = fills_at(place - offset);
    let after = fills_at(place + offset);
    let difference = 0.5 * (before.x + after.x) - middle;
    let borne = ramp(BORNE, min(before.y, after.y));
    let range = mix(RANGE, POOL_RANGE, pool * borne);
    let inside = saturate(1.0 - difference * difference / (range * range));
    return vec2f(difference, 1.0) * (inside * inside * mix(1.0, borne, pool));
}

fn work_on(voxel: vec3u) -> vec4f {
    let own = textureLoad(field, voxel, 0);
    let above = textureLoad(field, within_volume(vec3i(voxel) + vec3i(0, 2, 0)), 0).x;
    if (max(own.x, own.w) < FILLS.x || min(own.x, above) > FILLS.y) {
        return own;
    }
    let place = vec3f(voxel) + 0.5;
    let pool = stillness(own.z) * ramp(BORNE, own.w) * (1.0 - run.axis.y);
    let steepness = abs(fills_at(place + run.axis).x - fills_at(place - run.axis).x);
    let haste = max(ramp(BRISK, own.z), ramp(ACROSS, steepness));
    let voxels = mix(run.calm_stride, BRISK_STRIDE, haste);
    let stride = run.axis * mix(voxels, POOL_STRIDE_GAIN * run.calm_stride, pool);
    let sum = 1.7 * pair(place, stride, own.x, pool) + 1.1 * pair(place, 2.0 * stride, own.x, pool) +
              0.5 * pair(place, 3.0 * stride, own.x, pool);
    return vec4f(own.x + sum.x / (1.0 + sum.y), own.yzw);
}
