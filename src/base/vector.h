/* Vectors and rotations for the simulation, in plain arithmetic that rounds alike everywhere.
 * It also has the types, beyond the public ones, that a *_shared.h header may use. */
#ifndef SKL_BASE_VECTOR_H
#define SKL_BASE_VECTOR_H

#include "skirl/base.h"

#include <math.h>

#define SKL_PI 3.14159265358979323846
#define SKL_NO_ROTATION ((skirl_quat){0, 0, 0, 1})

typedef uint32_t skl_atomic; /* atomic<u32> in WGSL. */

typedef struct skl_vec2 {
    float x, y;
} skl_vec2;

typedef struct skl_vec4 {
    float x, y, z, w;
} skl_vec4;

typedef struct skl_uvec4 {
    uint32_t x, y, z, w;
} skl_uvec4;

typedef struct skl_mat4 {
    float columns[4][4];
} skl_mat4;

/* A place in the world. Doubles keep slow motion smooth far from the origin. */
typedef struct skl_point {
    double x, y, z;
} skl_point;

/* These choose as WGSL's and the lanes' do, and compile to one instruction. */
static inline float skl_min(float a, float b) {
    return a < b ? a : b;
}

static inline float skl_max(float a, float b) {
    return a > b ? a : b;
}

static inline float skl_clamp(float value, float low, float high) {
    return skl_min(skl_max(value, low), high);
}

static inline float skl_mix(float a, float b, float share) {
    return a + (b - a) * share;
}

static inline uint32_t skl_min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t skl_max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t skl_divide_up(uint32_t count, uint32_t size) {
    return count / size + (count % size != 0);
}

static inline skirl_vec3 skl_add(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline skirl_vec3 skl_sub(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline skirl_vec3 skl_mul(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline skirl_vec3 skl_scale(skirl_vec3 a, float factor) {
    return (skirl_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline skirl_vec3 skl_add_scaled(skirl_vec3 a, skirl_vec3 b, float factor) {
    return skl_add(a, skl_scale(b, factor));
}

static inline skirl_vec3 skl_mix3(skirl_vec3 a, skirl_vec3 b, float share) {
    return skl_add_scaled(a, skl_sub(b, a), share);
}

static inline float skl_dot(skirl_vec3 a, skirl_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline skirl_vec3 skl_cross(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float skl_length(skirl_vec3 a) {
    return sqrtf(skl_dot(a, a));
}

static inline float skl_peak(skirl_vec3 value) {
    return skl_max(value.x, skl_max(value.y, value.z));
}

static inline float skl_least(skirl_vec3 value) {
    return skl_min(value.x, skl_min(value.y, value.z));
}

/* A unit vector, or `fallback` if `a` has no direction. */
static inline skirl_vec3 skl_normalize(skirl_vec3 a, skirl_vec3 fallback) {
    float length = skl_length(a);
    return length > 1.0e-12F ? skl_scale(a, 1 / length) : fallback;
}

static inline skirl_vec3 skl_rotate(skirl_quat q, skirl_vec3 v) {
    skirl_vec3 axis = {q.x, q.y, q.z};
    skirl_vec3 twice = skl_scale(skl_cross(axis, v), 2);
    return skl_add(skl_add_scaled(v, twice, q.w), skl_cross(axis, twice));
}

static inline skirl_quat skl_quat_inverse(skirl_quat q) {
    return (skirl_quat){-q.x, -q.y, -q.z, q.w};
}

/* Turns by `b`, then by `a`. */
static inline skirl_quat skl_quat_mul(skirl_quat a, skirl_quat b) {
    return (skirl_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline skirl_quat skl_quat_normalize(skirl_quat q) {
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (skirl_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static inline bool skl_quat_equal(skirl_quat a, skirl_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* The short way round. */
static inline skirl_quat skl_quat_mix(skirl_quat a, skirl_quat b, float share) {
    if (skl_quat_equal(a, b)) {
        return a;
    }
    float sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1.0F : 1.0F;
    return skl_quat_normalize(
        (skirl_quat){skl_mix(a.x, b.x * sign, share), skl_mix(a.y, b.y * sign, share),
                     skl_mix(a.z, b.z * sign, share), skl_mix(a.w, b.w * sign, share)});
}

/* a - b */
static inline skirl_vec3 skl_point_offset(skl_point a, skl_point b) {
    return (skirl_vec3){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}

static inline skl_point skl_point_sub(skl_point a, skl_point b) {
    return (skl_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline skl_point skl_point_sum(skl_point a, skl_point b) {
    return (skl_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline skl_point skl_point_add(skl_point a, skirl_vec3 offset) {
    return (skl_point){a.x + offset.x, a.y + offset.y, a.z + offset.z};
}

static inline skl_point skl_point_mix(skl_point a, skl_point b, double share) {
    return (skl_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                       a.z + (b.z - a.z) * share};
}

static inline skirl_vec3 skl_point_to_vec3(skl_point a) {
    return (skirl_vec3){(float)a.x, (float)a.y, (float)a.z};
}

/* As floats, and what rounding it to them lost. */
static inline void skl_split_point(skl_point point, skirl_vec3 *rounded, skirl_vec3 *lost) {
    /* Without `volatile`, GCC 12's vectoriser drops this rounding, and nothing seems lost. */
    volatile skirl_vec3 kept = skl_point_to_vec3(point);
    *rounded = kept;
    *lost = skl_point_offset(point, (skl_point){kept.x, kept.y, kept.z});
}

#endif
