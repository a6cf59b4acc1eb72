/* Vectors across SIMD lanes. A kernel's source is compiled once for each instruction set, by a file
 * that includes one lanes_*.h before this.
 *
 * Each of those gives `wide` floats and `wide_bits` integers, with operations that round as scalar
 * C does. A comparison gives all ones where it holds. The functions here mirror vector.h. */
#ifndef SKL_BASE_LANES_H
#define SKL_BASE_LANES_H

#include "base/vector.h"

/* Wide structs that cross a call go through memory. */
#ifdef _MSC_VER
#define SKL_WIDE static __forceinline
#else
#define SKL_WIDE static inline __attribute__((always_inline))
#endif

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

#endif
