/* The twin of noise.c across lanes, operation for operation. */
#ifndef SKL_BASE_NOISE_LANES_H
#define SKL_BASE_NOISE_LANES_H

#include "base/lanes.h"
#include "base/noise_shared.h"

typedef struct wide_span {
    wide_bits low, high;
    wide weight, slope;
} wide_span;

typedef struct wide_face {
    wide3 value, along_x, along_y;
} wide_face;

typedef struct wide_potential {
    wide3 value, along_x, along_y, along_z;
} wide_potential;

/* `stride` shifts the planes to their place in a corner's key. */
SKL_WIDE wide_span wide_span_of(wide coordinate, uint32_t stride) {
    wide bounded = wide_clamp(coordinate, -SKL_NOISE_REACH, SKL_NOISE_REACH);
    wide_bits cell = wide_truncate(bounded);
    cell = bits_add(cell, wide_greater(wide_from_bits(cell), bounded));
    wide t = wide_sub(bounded, wide_from_bits(cell));
    wide_bits key = bits_mul(cell, bits_of(stride));
    wide_bits mask = bits_of((SKL_NOISE_PERIOD - 1) * stride);
    return (wide_span){bits_and(key, mask), bits_and(bits_add(key, bits_of(stride)), mask),
                       wide_mul(wide_mul(t, t), wide_sub(wide_of(3), wide_add(t, t))),
                       wide_mul(wide_mul(wide_of(6), t), wide_sub(wide_of(1), t))};
}

SKL_WIDE wide3 wide_corner(wide_bits x, wide_bits rest) {
    wide_bits bits = bits_add(x, rest);
    bits = bits_mul(bits_xor(bits, bits_right(bits, 16)), bits_of(0x7FEB352DU));
    bits = bits_mul(bits_xor(bits, bits_right(bits, 15)), bits_of(0x846CA68BU));
    bits = bits_xor(bits, bits_right(bits, 16));
    wide_bits levels = bits_of(SKL_NOISE_LEVELS);
    return (wide3){wide_from_bits(bits_and(bits, levels)),
                   wide_from_bits(bits_and(bits_right(bits, 10), levels)),
                   wide_from_bits(bits_right(bits, 22))};
}

SKL_WIDE wide_face wide_face_of(wide_span x, wide_span y, wide_bits z) {
    wide_bits low_key = bits_add(bits_add(z, bits_of(1)), y.low);
    wide_bits high_key = bits_add(bits_add(z, bits_of(1)), y.high);
    wide3 low = wide_corner(x.low, low_key);
    wide3 high = wide_corner(x.low, high_key);
    wide3 low_step = wide3_sub(wide_corner(x.high, low_key), low);
    wide3 high_step = wide3_sub(wide_corner(x.high, high_key), high);
    low = wide3_add_scaled(low, low_step, x.weight);
    high = wide3_add_scaled(high, high_step, x.weight);
    return (wide_face){wide3_mix(low, high, y.weight), wide3_mix(low_step, high_step, y.weight),
                       wide3_sub(high, low)};
}

SKL_WIDE wide_potential wide_noise_potential(wide3 place) {
    wide_span x = wide_span_of(place.x, 1);
    wide_span y = wide_span_of(place.y, 1U << 8);
    wide_span z = wide_span_of(place.z, 1U << 16);
    wide_face back = wide_face_of(x, y, z.low);
    wide_face front = wide_face_of(x, y, z.high);
    skirl_vec3 middle = {SKL_NOISE_MIDDLE, SKL_NOISE_MIDDLE, SKL_NOISE_MIDDLE};
    return (wide_potential){
        wide3_sub(wide3_mix(back.value, front.value, z.weight), wide3_of(middle)),
        wide3_scale(wide3_mix(back.along_x, front.along_x, z.weight), x.slope),
        wide3_scale(wide3_mix(back.along_y, front.along_y, z.weight), y.slope),
        wide3_scale(wide3_sub(front.value, back.value), z.slope)};
}

SKL_WIDE wide3 wide_curl_of(wide_potential potential) {
    wide3 curl = {wide_sub(potential.along_y.z, potential.along_z.y),
                  wide_sub(potential.along_z.x, potential.along_x.z),
                  wide_sub(potential.along_x.y, potential.along_y.x)};
    return wide3_scale(curl, wide_of(SKL_CURL_GAIN));
}

SKL_WIDE wide3 wide_curl_noise(wide3 place, uint32_t octaves) {
    wide3 sum = wide3_of((skirl_vec3){0, 0, 0});
    float weight = 1;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        sum = wide3_add_scaled(sum, wide_curl_of(wide_noise_potential(place)), wide_of(weight));
        place = wide3_add_scaled(wide3_of((skirl_vec3){0.5F, 0.5F, 0.5F}), place, wide_of(2));
        weight *= 0.5F;
    }
    return sum;
}

#endif
