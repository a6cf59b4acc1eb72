// What a liquid has that is finer than its particles: ripples, their caustics, and the grain of
// its foam.
#include "draw/fluid_ray.wgsl"

// The noise's periods, in spacings. Each holds about seven ripples, or cells of foam.
const RIPPLE_PERIODS = vec3f(31.0, 12.0, 4.3);
const CAUSTIC_PERIODS = vec2f(19.0, 14.0);
const FOAM_PERIODS = vec2f(15.0, 5.3);
const FOAM_MARKS = vec2f(0.01, 0.4); // From the first threads to a blanket.

// Where the noise is read, in spacings, and how many of those a pixel spans.
struct Grain {
    place: vec3f,
    blur: f32,
}

fn grain_at(position: vec3f, cosine: f32) -> Grain {
    let blur = pixel_metres(depth_of(position)) / fluid.spacing * inverseSqrt(max(cosine, 0.02));
    return Grain((position - fluid.corner) / fluid.spacing, blur);
}

const TURN = mat2x2f(0.8, 0.6, -0.6, 0.8); // Of a second layer, so that the two do not repeat.

// It is blurred over at least so many texels.
fn noise_at(place: vec2f, blur: f32, period: f32, drift: vec2f, texels: f32) -> vec4f {
    let level = log2(max(blur / period * f32(SKL_NOISE_TEXELS), texels));
    return textureSampleLevel(noise, noise_sampler, place / period + drift, level);
}

// The hollows between the noise's billows are sharp, so upside down they make crests. Its finest
// creases would look like crumpled foil.
fn ripple_tilt(grain: Grain) -> vec3f {
    let place = grain.place.xz;
    let long = noise_at(place, grain.blur, RIPPLE_PERIODS.x, fluid.drift.xy, 4.0);
    if (IS_PLAIN) {
        return vec3f(long.y - 0.5, 0.0, long.z - 0.5) * 3.0;
    }
    let short = noise_at(TURN * place, grain.blur, RIPPLE_PERIODS.y, fluid.drift.zw, 3.0);
    let fine = noise_at(place, grain.blur, RIPPLE_PERIODS.z, -2.0 * fluid.drift.wz, 3.0);
    let tilt = (2.0 * long.yz - 1.0) * 1.1 + (2.0 * short.yz - 1.0) * TURN + (2.0 * fine.yz - 1.0) * 0.7;
    return vec3f(tilt.x, 0.0, tilt.y);
}

// The net of light that ripples throw on a bed, as a change that is 0 on average.
fn caustic(grain: Grain) -> f32 {
    const MEAN = 0.25;
    let place = grain.place.xz;
    let first = noise_at(place, grain.blur, CAUSTIC_PERIODS.x, fluid.drift.xy, 3.0);
    let second = noise_at(TURN * place + first.yz, grain.blur, CAUSTIC_PERIODS.y, fluid.drift.zw, 2.0);
    let threads = saturate((0.72 - vec2f(first.x, second.x)) * 2.2);
    return (dot(threads, threads) - MEAN) * saturate(1.5 - 3.0 * grain.blur);
}

// Low on the threads of foam, and high in the holes between them.
fn foam_holes(place: vec2f, blur: f32) -> f32 {
    let coarse = noise_at(place, blur, FOAM_PERIODS.x, fluid.drift.xy, 1.0);
    let fine = noise_at(TURN * place + 0.7 * coarse.yz, blur, FOAM_PERIODS.y, fluid.drift.zw, 1.0);
    return 0.5 * (coarse.x + fine.x) + 0.35 * (coarse.w - 0.5);
}

fn holes_facing(grain: Grain, normal: vec3f) -> f32 {
    let p = grain.place;
    if (IS_PLAIN) {
        return noise_at(p.xz + 0.6 * p.y, grain.blur, FOAM_PERIODS.y, fluid.drift.zw, 1.0).x;
    }
    let sides = normal * normal * (normal * normal);
    let seen = vec3f(foam_holes(p.zy, grain.blur), foam_holes(p.xz, grain.blur),
                     foam_holes(p.xy, grain.blur));
    return dot(seen, sides) / dot(sides, vec3f(1.0));
}

// The share of a pixel that foam covers. As it thins, holes open in it and leave a net of threads.
fn foam_cover(grain: Grain, normal: vec3f, mark: f32) -> f32 {
    let amount = saturate((mark * fluid.foaminess - FOAM_MARKS.x) / (FOAM_MARKS.y - FOAM_MARKS.x));
    if (amount == 0.0) {
        return 0.0;
    }
    let holes = holes_facing(grain, normal);
    let tide = mix(0.42, 0.86, sqrt(amount));
    return smoothstep(0.0, 0.42, tide - holes) * saturate(8.0 * amount);
}
