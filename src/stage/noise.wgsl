#include "base/random.wgsl"

fn cell_hash(cell: vec2f) -> u32 {
    let index = bitcast<vec2u>(vec2i(cell));
    return hash(index.x + index.y * 0x9E3779B9u);
}

// Four numbers from 0 to 1.
fn cell_randoms(cell: vec2f) -> vec4f {
    return unpack4x8unorm(cell_hash(cell));
}

// Value noise from 0 to 1, then its slopes along x and y.
fn value_noise(point: vec2f) -> vec3f {
    let cell = floor(point);
    let within = point - cell;
    let blend = within * within * (3.0 - 2.0 * within);
    let first = unit_float(cell_hash(cell));
    let across = unit_float(cell_hash(cell + vec2f(1.0, 0.0))) - first;
    let along = unit_float(cell_hash(cell + vec2f(0.0, 1.0))) - first;
    let twist = unit_float(cell_hash(cell + 1.0)) - first - across - along;
    let slopes = vec2f(across, along) + twist * blend.yx;
    let value = first + slopes.x * blend.x + along * blend.y;
    return vec3f(value, slopes * 6.0 * within * (1.0 - within));
}

// Octaves finer than `footprint`, a pixel's width in units of `point`, fade out.
fn fractal_noise(point: vec2f, octaves: u32, footprint: f32) -> vec3f {
    var sum = vec3f(0.5, 0.0, 0.0);
    var turn = mat2x2f(0.8, 0.6, -0.6, 0.8);
    var frequency = 1.0;
    var amplitude = 0.55;
    for (var octave = 0u; octave < octaves; octave++) {
        let noise = value_noise(turn * point * frequency + 17.3 * f32(octave));
        let weight = amplitude * saturate(1.5 - 2.0 * footprint * frequency);
        sum += weight * vec3f(noise.x - 0.5, noise.yz * turn * frequency);
        turn = mat2x2f(0.8, 0.6, -0.6, 0.8) * turn;
        frequency *= 2.3;
        amplitude *= 0.52;
    }
    return sum;
}

// Jimenez's interleaved gradient noise: neighbouring pixels get well-spread values from 0 to 1.
fn pixel_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}
