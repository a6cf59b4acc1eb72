// What a liquid has that is finer than its particles: ripples, and the grain of its foam.
#include "draw/fluid_ray.wgsl"

// The noise's periods, in spacings. Each holds about seven ripples, or cells of foam.
const RIPPLE_PERIODS = vec2f(37.0, 15.0);
const FOAM_PERIODS = vec2f(17.0, 6.1);
const FOAM_MARKS = vec2f(0.04, 0.85); // From the first threads to a closed blanket.

// Where the noise is read, in spacings, and how many of those a pixel spans.
struct Grain {
    place: vec2f,
    blur: f32,
}

// Height shears it, so that it does not run in streaks down a steep face.
fn grain_at(position: vec3f, depth: f32, cosine: f32) -> Grain {
    let spacings = (position - fluid.corner) / fluid.spacing;
    let blur = pixel_metres(depth) / fluid.spacing * inverseSqrt(max(cosine, 0.02));
    return Grain(spacings.xz + spacings.y * vec2f(0.7, 0.5), blur);
}

const TURN = mat2x2f(0.8, 0.6, -0.6, 0.8); // Of the second layer, so that the two do not repeat.

fn noise_at(place: vec2f, blur: f32, period: f32, drift: vec2f) -> vec4f {
    let level = log2(max(blur / period * f32(SKL_NOISE_TEXELS), 1.0));
    return textureSampleLevel(noise, noise_sampler, place / period + drift, level);
}

// The hollows between the noise's billows are sharp, so upside down they make crests.
fn ripple_tilt(grain: Grain) -> vec3f {
    const SOFTEST_TEXELS = 2.5; // The noise's finest creases would look like crumpled foil.
    let least = RIPPLE_PERIODS * (SOFTEST_TEXELS / f32(SKL_NOISE_TEXELS));
    let long = noise_at(grain.place, max(grain.blur, 2.0 * least.x), RIPPLE_PERIODS.x, fluid.drift.xy);
    let short = noise_at(TURN * grain.place, max(grain.blur, least.y), RIPPLE_PERIODS.y, fluid.drift.zw);
    let tilt = (2.0 * long.yz - 1.0) * 1.5 + (2.0 * short.yz - 1.0) * TURN;
    return vec3f(tilt.x, 0.0, tilt.y);
}

// The share of a pixel that foam covers. As it thins, holes open in it and leave a net of threads.
fn foam_cover(grain: Grain, mark: f32) -> f32 {
    let amount = saturate((mark - FOAM_MARKS.x) / (FOAM_MARKS.y - FOAM_MARKS.x));
    if (amount == 0.0) {
        return 0.0;
    }
    let coarse = noise_at(grain.place, grain.blur, FOAM_PERIODS.x, fluid.drift.xy);
    let warped = TURN * grain.place + coarse.yz;
    let fine = noise_at(warped, grain.blur, FOAM_PERIODS.y, fluid.drift.zw);
    let holes = 0.55 * coarse.x + 0.45 * fine.x + 0.3 * (coarse.w - 0.5);
    let tide = mix(0.3, 0.95, sqrt(amount));
    return smoothstep(0.0, 1.0, (tide - holes) / (0.25 + 0.2 * saturate(grain.blur))) * saturate(8.0 * amount);
}
