/* Vectors across SIMD lanes. A kernel's source is compiled once for each instruction set, by a file
 * that includes one lanes_*.h before this.
 *
 * Each of those gives `wide` floats and `wide_bits` integers, with operations that round as scalar
 * C does. A comparison gives all ones where it holds. The functions here mirror vector.h.
 *
 * A `wide` can also be read as quads, which are vectors of four floats: one, or two side by side.
 * Lane i of the first quad and lane i + SKL_SECOND_QUAD then go through the same steps. The quads_*
 * operations take an address for each, and ignore the second where there is only one quad.
 * They move the bits of any type. */
#ifndef SKL_BASE_LANES_H
#define SKL_BASE_LANES_H

#include "base/vector.h"

#include <string.h>

/* Wide structs that cross a call go through memory. */
#ifdef _MSC_VER
#define SKL_WIDE static __forceinline
#else
#define SKL_WIDE static inline __attribute__((always_inline))
#endif

#define SKL_ALL_LANES ((1U << SKL_LANES) - 1)
#define SKL_SECOND_QUAD (SKL_LANES - 4)

typedef struct wide3 {
    wide x, y, z;
} wide3;

SKL_WIDE wide wide_clamp(wide value, float low, float high) {
    return wide_min(wide_max(value, wide_of(low)), wide_of(high));
}

SKL_WIDE wide3 wide3_of(skirl_vec3 a) {
    return (wide3){wide_of(a.x), wide_of(a.y), wide_of(a.z)};
}

SKL_WIDE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}

SKL_WIDE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)};
}

SKL_WIDE wide3 wide3_mul(wide3 a, wide3 b) {
    return (wide3){wide_mul(a.x, b.x), wide_mul(a.y, b.y), wide_mul(a.z, b.z)};
}

SKL_WIDE wide3 wide3_scale(wide3 a, wide factor) {
    return (wide3){wide_mul(a.x, factor), wide_mul(a.y, factor), wide_mul(a.z, factor)};
}

SKL_WIDE wide3 wide3_add_scaled(wide3 a, wide3 b, wide factor) {
    return wide3_add(a, wide3_scale(b, factor));
}

SKL_WIDE wide3 wide3_mix(wide3 a, wide3 b, wide share) {
    return wide3_add_scaled(a, wide3_sub(b, a), share);
}

SKL_WIDE wide wide3_dot(wide3 a, wide3 b) {
    return wide_add(wide_add(wide_mul(a.x, b.x), wide_mul(a.y, b.y)), wide_mul(a.z, b.z));
}

SKL_WIDE wide wide3_length(wide3 a) {
    return wide_sqrt(wide3_dot(a, a));
}

SKL_WIDE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){wide_sub(wide_mul(a.y, b.z), wide_mul(a.z, b.y)),
                   wide_sub(wide_mul(a.z, b.x), wide_mul(a.x, b.z)),
                   wide_sub(wide_mul(a.x, b.y), wide_mul(a.y, b.x))};
}

SKL_WIDE wide3 wide3_zero(void) {
    return (wide3){wide_of(0), wide_of(0), wide_of(0)};
}

SKL_WIDE wide3 wide3_clamp(wide3 a, float most) {
    return (wide3){wide_clamp(a.x, -most, most), wide_clamp(a.y, -most, most),
                   wide_clamp(a.z, -most, most)};
}

SKL_WIDE wide wide_times(float factor, wide a) {
    return wide_mul(wide_of(factor), a);
}

SKL_WIDE wide wide_plus(float term, wide a) {
    return wide_add(wide_of(term), a);
}

/* 1 - a */
SKL_WIDE wide wide_rest(wide a) {
    return wide_sub(wide_of(1), a);
}

SKL_WIDE wide wide_inverse(wide a) {
    return wide_div(wide_of(1), a);
}

SKL_WIDE wide wide_positive(wide a) {
    return wide_max(a, wide_of(0));
}

SKL_WIDE wide wide_abs(wide a) {
    return bits_as_wide(bits_and(wide_as_bits(a), bits_of(INT32_MAX)));
}

/* a - b * factor */
SKL_WIDE wide3 wide3_sub_scaled(wide3 a, wide3 b, wide factor) {
    return wide3_sub(a, wide3_scale(b, factor));
}

/* 0 in the other lanes. */
SKL_WIDE wide wide_where(wide_bits mask, wide a) {
    return bits_as_wide(bits_and(mask, wide_as_bits(a)));
}

SKL_WIDE wide_bits bits_select(wide_bits mask, wide_bits a, wide_bits b) {
    return wide_as_bits(wide_select(mask, bits_as_wide(a), bits_as_wide(b)));
}

SKL_WIDE wide3 wide3_select(wide_bits mask, wide3 a, wide3 b) {
    return (wide3){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y),
                   wide_select(mask, a.z, b.z)};
}

SKL_WIDE wide3 wide3_normalize(wide3 a, skirl_vec3 fallback) {
    const wide least = wide_of(1.0e-12F);
    wide length = wide3_length(a);
    return wide3_select(wide_greater(length, least),
                        wide3_scale(a, wide_inverse(wide_max(length, least))), wide3_of(fallback));
}

SKL_WIDE wide3 wide3_rotate(skirl_quat q, wide3 v) {
    wide3 axis = wide3_of((skirl_vec3){q.x, q.y, q.z});
    wide3 twice = wide3_scale(wide3_cross(axis, v), wide_of(2));
    return wide3_add(wide3_add_scaled(v, twice, wide_of(q.w)), wide3_cross(axis, twice));
}

/* bits_lanes gives a bit for each lane of a mask, and bits_mask is its inverse. */
SKL_WIDE wide_bits bits_mask(uint32_t lanes) {
    static const uint32_t flags[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return bits_greater(bits_and(bits_of(lanes), bits_load(flags)), bits_of(0));
}

/* One lane at a time, for what is too rare to have a twin. */

SKL_WIDE float wide_lane(const wide *a, uint32_t lane) {
    float value = 0;
    memcpy(&value, (const char *)a + lane * sizeof value, sizeof value);
    return value;
}

SKL_WIDE void wide_set_lane(wide *a, uint32_t lane, float value) {
    memcpy((char *)a + lane * sizeof value, &value, sizeof value);
}

SKL_WIDE skirl_vec3 wide3_lane(const wide3 *a, uint32_t lane) {
    return (skirl_vec3){wide_lane(&a->x, lane), wide_lane(&a->y, lane), wide_lane(&a->z, lane)};
}

SKL_WIDE void wide3_set_lane(wide3 *a, uint32_t lane, skirl_vec3 value) {
    wide_set_lane(&a->x, lane, value.x);
    wide_set_lane(&a->y, lane, value.y);
    wide_set_lane(&a->z, lane, value.z);
}

#endif
