// The twin of noise.c.
#include "base/noise_shared.h"
#include "base/random.wgsl"

struct Potential {
    value: vec3f,
    along_x: vec3f,
    along_y: vec3f,
    along_z: vec3f,
}

fn lattice_corner(key: u32) -> vec3f {
    let bits = hash(key + 1u);
    return vec3f(vec3u(bits, bits >> 10u, bits >> 22u) & vec3u(SKL_NOISE_LEVELS));
}

fn lattice_face(low_key: vec3u, high_key: vec3u, z: u32, weight: vec3f) -> Potential {
    var low = lattice_corner(low_key.x + low_key.y + z);
    var high = lattice_corner(low_key.x + high_key.y + z);
    let low_step = lattice_corner(high_key.x + low_key.y + z) - low;
    let high_step = lattice_corner(high_key.x + high_key.y + z) - high;
    low += low_step * weight.x;
    high += high_step * weight.x;
    return Potential(mix(low, high, weight.y), mix(low_step, high_step, weight.y), high - low,
                     vec3f());
}

fn noise_potential(place: vec3f) -> Potential {
    let bounded = clamp(place, vec3f(-SKL_NOISE_REACH), vec3f(SKL_NOISE_REACH));
    let cell = bitcast<vec3u>(vec3i(floor(bounded)));
    let low = (cell % SKL_NOISE_PERIOD) << vec3u(0u, 8u, 16u);
    let high = ((cell + 1u) % SKL_NOISE_PERIOD) << vec3u(0u, 8u, 16u);
    let t = bounded - floor(bounded);
    let weight = t * t * (3.0 - 2.0 * t);
    let slope = 6.0 * t * (1.0 - t);
    let back = lattice_face(low, high, low.z, weight);
    let front = lattice_face(low, high, high.z, weight);
    return Potential(mix(back.value, front.value, weight.z) - SKL_NOISE_MIDDLE,
                     mix(back.along_x, front.along_x, weight.z) * slope.x,
                     mix(back.along_y, front.along_y, weight.z) * slope.y,
                     (front.value - back.value) * slope.z);
}

fn curl_of(potential: Potential) -> vec3f {
    return SKL_CURL_GAIN * vec3f(potential.along_y.z - potential.along_z.y,
                                 potential.along_z.x - potential.along_x.z,
                                 potential.along_x.y - potential.along_y.x);
}

fn curl_noise(start: vec3f, octaves: u32) -> vec3f {
    var sum = vec3f();
    var weight = 1.0;
    var place = start;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += curl_of(noise_potential(place)) * weight;
        place = 0.5 + place * 2.0;
        weight *= 0.5;
    }
    return sum;
}
