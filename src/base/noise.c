#include "base/noise.h"

#include "base/random.h"

/* Where a coordinate lies in the lattice. */
typedef struct span {
    uint32_t low, high; /* The cell's two planes, shifted to their place in a corner's key. */
    float weight;       /* Of the high one. */
    float slope;        /* The weight's derivative. */
} span;

static inline span span_of(float coordinate, int shift) {
    float bounded = skl_clamp(coordinate, -SKL_NOISE_REACH, SKL_NOISE_REACH);
    int32_t cell = (int32_t)bounded;
    cell -= (float)cell > bounded;
    float t = bounded - (float)cell;
    return (span){((uint32_t)cell % SKL_NOISE_PERIOD) << shift,
                  ((uint32_t)(cell + 1) % SKL_NOISE_PERIOD) << shift, t * t * (3 - 2 * t),
                  6 * t * (1 - t)};
}

static inline skirl_vec3 corner(uint32_t key) {
    uint32_t bits = skl_hash(key + 1);
    return (skirl_vec3){(float)(bits & SKL_NOISE_LEVELS), (float)((bits >> 10) & SKL_NOISE_LEVELS),
                        (float)(bits >> 22)};
}

/* One face of a cell, across x and y. Its derivatives lack their slopes. */
static inline skl_potential face(span x, span y, uint32_t z) {
    skirl_vec3 low = corner(x.low + y.low + z);
    skirl_vec3 high = corner(x.low + y.high + z);
    skirl_vec3 low_step = skl_sub(corner(x.high + y.low + z), low);
    skirl_vec3 high_step = skl_sub(corner(x.high + y.high + z), high);
    low = skl_add_scaled(low, low_step, x.weight);
    high = skl_add_scaled(high, high_step, x.weight);
    return (skl_potential){.value = skl_mix3(low, high, y.weight),
                           .along_x = skl_mix3(low_step, high_step, y.weight),
                           .along_y = skl_sub(high, low)};
}

skl_potential skl_noise_potential(skirl_vec3 place) {
    span x = span_of(place.x, 0);
    span y = span_of(place.y, 8);
    span z = span_of(place.z, 16);
    skl_potential back = face(x, y, z.low);
    skl_potential front = face(x, y, z.high);
    skirl_vec3 middle = {SKL_NOISE_MIDDLE, SKL_NOISE_MIDDLE, SKL_NOISE_MIDDLE};
    return (skl_potential){skl_sub(skl_mix3(back.value, front.value, z.weight), middle),
                           skl_scale(skl_mix3(back.along_x, front.along_x, z.weight), x.slope),
                           skl_scale(skl_mix3(back.along_y, front.along_y, z.weight), y.slope),
                           skl_scale(skl_sub(front.value, back.value), z.slope)};
}

skirl_vec3 skl_curl_of(skl_potential potential) {
    skirl_vec3 curl = {potential.along_y.z - potential.along_z.y,
                       potential.along_z.x - potential.along_x.z,
                       potential.along_x.y - potential.along_y.x};
    return skl_scale(curl, SKL_CURL_GAIN);
}

skirl_vec3 skl_curl_noise(skirl_vec3 place, uint32_t octaves) {
    skirl_vec3 sum = {0, 0, 0};
    float weight = 1;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        sum = skl_add_scaled(sum, skl_curl_of(skl_noise_potential(place)), weight);
        /* The half cell keeps the octaves' still points apart. */
        place = skl_add_scaled((skirl_vec3){0.5F, 0.5F, 0.5F}, place, 2);
        weight *= 0.5F;
    }
    return sum;
}

static float wrap(double coordinate, double period) {
    return (float)(coordinate - period * floor(coordinate / period + 0.5));
}

skirl_vec3 skl_wrap_place(skl_point place, double period) {
    return (skirl_vec3){wrap(place.x, period), wrap(place.y, period), wrap(place.z, period)};
}
