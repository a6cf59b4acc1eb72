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

const NEAREST_TEXELS = 1.0;
const REACH = 1.0;          // Of the picture's height.
const WIDEST_STRETCH = 1.6; // A patch seen edge on reaches so many times nearer and farther.

// Half of a slice. Angles run from the line of sight toward its side.
struct Sweep {
    offset: vec3f,
    ray: vec3f,
    ray_step: vec3f, // For each texel along its heading.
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
    let cosine = clamp(dot(normalize(toward + 1.0e-9), sweep.to_eye), max(lowest, -1.0), 1.0);
    let squared_sine = 1.0 - cosine * cosine;
    return 0.5 * dot(sweep.tilt, vec2f(squared_sine, rough_acos(cosine) - cosine * sqrt(squared_sine)));
}

// From the receiver to where a tap's plane would be seen, so many texels along the sweep.
fn along_plane(sweep: Sweep, aside: f32, normal: vec3f, place: vec3f, metres: f32) -> vec3f {
    let ray = sweep.ray + sweep.ray_step * aside;
    let reached = dot(normal, place) / min(dot(normal, ray), -1.0e-4);
    return ray * clamp(reached, metres / WIDEST_STRETCH, metres * WIDEST_STRETCH) - sweep.offset;
}

// Taps spread out as they go. Each stands for a patch of its plane, from the tap before to the end
// of its own stretch, and reads the light from a level as coarse as that.
fn swept_light(sweep: Sweep, texel: vec2u, phase: f32) -> vec4f {
    let size = vec2f(textureDimensions(sketch));
    let room = select(vec2f(texel), size - 1.0 - vec2f(texel), sweep.heading > vec2f());
    let to_edge = room / max(abs(sweep.heading), vec2f(1.0e-6));
    let spread = min(min(to_edge.x, to_edge.y), REACH * size.y) / f32(plan.bounce_steps * plan.bounce_steps);
    var before = NEAREST_TEXELS;
    var open = 1.0e3;
    var sum = vec4f();
    for (var tap = 0.0; tap < f32(plan.bounce_steps); tap += 1.0) {
        let aside = NEAREST_TEXELS + spread * (tap * tap + phase * (2.0 * tap + 1.0));
        let end = NEAREST_TEXELS + spread * (tap + 1.0) * (tap + 1.0);
        let there = nearest_texel(vec2f(texel) + sweep.heading * aside);
        let other = outline_at(there);
        let place = offset_of(there, other);
        let metres = distance_at(other.depth);
        let faces = saturate(-20.0 * dot(other.normal, normalize(place - sweep.offset + 1.0e-9)) - 0.6);
        let top = arc_share(sweep, along_plane(sweep, end, other.normal, place, metres));
        let foot = arc_share(sweep, along_plane(sweep, before, other.normal, place, metres));
        let hidden = faces * max(min(open, foot) - top, 0.0);
        open = select(open, min(open, top), faces > 0.5);

        let stretch = spread * (2.0 * tap + 1.0);
        let mip = 2.0 * (f32(stretch > 8.0) + f32(stretch > 40.0));
        let uv = (vec2f(there) + 0.5) / vec2f(textureDimensions(shine));
        let light = textureSampleLevel(shine, linear, uv, mip);
        sum += hidden * vec4f(light.rgb / max(light.a, 1.0e-3), 1.0);
        before = aside;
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
        let heading = screen_heading(offset, side);
        let ray_step = (view.ray_step_x * heading.x + view.ray_step_y * heading.y) * f32(plan.shrink);
        sum += swept_light(Sweep(offset, texel_ray(id.xy), ray_step, to_eye, heading, tilt), id.xy, phase);
    }
    textureStore(bounce, id.xy, sum / f32(plan.bounce_slices));
}
