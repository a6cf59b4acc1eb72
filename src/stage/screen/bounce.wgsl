// The light that a surface gets from the lit surfaces on the screen, and in alpha the share of its
// view that they fill. Each slice through the line of sight is swept for its horizon, and whatever
// raises that gives its light for the arc that it hides: the integral of Jimenez et al. (2016),
// applied as by Mayaux (2018). The texels of a 4 x 4 block take different slices, and
// even_bounce.wgsl averages the block.
#include "stage/noise.wgsl"
#include "stage/screen/sketch.wgsl"

@group(0) @binding(1) var shine: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(7) var bounce: texture_storage_2d<rgba16float, write>;

const NEAREST_TEXELS = 1.5;
const REACH = 0.6;     // Of the picture's height.
const THICKNESS = 1.2; // Of what gives light, as a share of its distance from what takes it.

// Half of a slice. Angles run from the line of sight toward its side.
struct Sweep {
    offset: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    heading: vec2f,
    tilt: vec2f, // The normal, along the line of sight and toward the side.
}

fn rough_acos(cosine: f32) -> f32 {
    let angle = (0.5 * PI - 0.156583 * abs(cosine)) * sqrt(1.0 - abs(cosine));
    return select(PI - angle, angle, cosine >= 0.0);
}

// The form factor of the arc from the line of sight to a direction, if all slices were alike.
fn arc_share(sweep: Sweep, toward: vec3f) -> f32 {
    let lowest = -sweep.tilt.y * inverseSqrt(dot(sweep.tilt, sweep.tilt) + 1.0e-9);
    let cosine = clamp(dot(normalize(toward), sweep.to_eye), max(lowest, -1.0), 1.0);
    let squared_sine = 1.0 - cosine * cosine;
    return 0.5 * dot(sweep.tilt, vec2f(squared_sine, rough_acos(cosine) - cosine * sqrt(squared_sine)));
}

// Taps spread out as they go, and read the light from a level as coarse as their gaps.
fn swept_light(sweep: Sweep, texel: vec2u, phase: f32) -> vec4f {
    let size = vec2f(textureDimensions(sketch));
    let room = select(vec2f(texel), size - 1.0 - vec2f(texel), sweep.heading > vec2f());
    let to_edge = room / max(abs(sweep.heading), vec2f(1.0e-6));
    let reach = max(min(min(to_edge.x, to_edge.y), REACH * size.y), NEAREST_TEXELS);
    let growth = pow(reach / NEAREST_TEXELS, 1.0 / f32(plan.bounce_steps));
    var aside = NEAREST_TEXELS * pow(growth, phase);
    var open = 1.0e3;
    var sum = vec4f();
    for (var tap = 0u; tap < plan.bounce_steps; tap++) {
        let there = nearest_texel(vec2f(texel) + sweep.heading * aside);
        let other = outline_at(there);
        let toward = offset_of(there, other) - sweep.offset + 1.0e-6 * sweep.normal;
        let gap = length(toward);
        let faces = saturate(-10.0 * dot(other.normal, toward) / gap - 0.2) *
                    f32(dot(sweep.normal, toward) > 0.02 * gap);
        let front = arc_share(sweep, toward);
        let back = arc_share(sweep, toward - sweep.to_eye * (THICKNESS * gap));
        let hidden = faces * max(min(open, back) - front, 0.0);
        open = select(open, min(open, front), faces > 0.5);

        let spacing = aside * (1.0 - 1.0 / growth);
        let mip = 2.0 * (f32(spacing > 5.0) + f32(spacing > 28.0));
        let uv = (vec2f(there) + 0.5) / vec2f(textureDimensions(shine));
        let light = textureSampleLevel(shine, linear, uv, mip);
        sum += hidden * vec4f(light.rgb / max(light.a, 1.0e-3), 1.0);
        aside *= growth;
    }
    return sum;
}

@compute @workgroup_size(SKL_STAGE_GROUP, SKL_STAGE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if is_outside(id.xy, textureDimensions(bounce)) {
        return;
    }
    let own = outline_at(id.xy);
    let offset = offset_of(id.xy, own);
    let to_eye = -normalize(offset);
    let across = normalize(cross(view.ray_step_y, to_eye));
    let upward = cross(to_eye, across);
    let rank = ((id.x + id.y) % 4u) * 4u + id.x % 4u;
    let sweeps = select(0u, 2u * plan.bounce_slices, own.depth > 0.0);

    // If all blocks took the same taps, a bright pole would leave a ghost for each.
    let shifts = fract(pixel_noise(vec2f(id.xy / 4u)) * vec2f(1.0, 7.0) + view.sample_share);

    var sum = vec4f();
    for (var index = 0u; index < sweeps; index++) {
        let turn = PI * (f32(index) + (f32(rank) + shifts.y) / 16.0) / f32(plan.bounce_slices);
        let side = across * cos(turn) + upward * sin(turn);
        let tilt = vec2f(max(dot(own.normal, to_eye), 0.0), dot(own.normal, side));
        let phase = fract(f32(rank * 7u % 16u) / 16.0 + 0.382 * f32(index) + shifts.x);
        sum += swept_light(Sweep(offset, own.normal, to_eye, screen_heading(offset, side), tilt), id.xy, phase);
    }
    textureStore(bounce, id.xy, sum / f32(plan.bounce_slices));
}
