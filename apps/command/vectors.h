/* Arithmetic on the public vectors. */
#ifndef APPS_VECTORS_H
#define APPS_VECTORS_H

#include "skirl/base.h"

#include <math.h>

#define PI 3.14159265F

static const skirl_vec3 diagonal = {1, 1, 1};

static inline skirl_vec3 times(skirl_vec3 v, float factor) {
    return (skirl_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline skirl_vec3 moved(skirl_vec3 from, skirl_vec3 direction, float distance) {
    return (skirl_vec3){from.x + direction.x * distance, from.y + direction.y * distance,
                        from.z + direction.z * distance};
}

static inline skirl_vec3 between(skirl_vec3 from, skirl_vec3 to) {
    return moved(to, from, -1);
}

static inline skirl_vec3 lesser(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)};
}

static inline skirl_vec3 greater(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)};
}

static inline float dot(skirl_vec3 a, skirl_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline skirl_vec3 cross(skirl_vec3 a, skirl_vec3 b) {
    return (skirl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float length_of(skirl_vec3 v) {
    return sqrtf(dot(v, v));
}

/* Up, if it has no direction. */
static inline skirl_vec3 unit(skirl_vec3 v) {
    float length = length_of(v);
    return length > 0 ? times(v, 1 / length) : (skirl_vec3){0, 1, 0};
}

static inline skirl_vec3 rotated(skirl_vec3 v, skirl_quat rotation) {
    skirl_vec3 axis = {rotation.x, rotation.y, rotation.z};
    return moved(v, cross(axis, moved(cross(axis, v), v, rotation.w)), 2);
}

static inline skirl_vec3 narrowed(const double *point) {
    return (skirl_vec3){(float)point[0], (float)point[1], (float)point[2]};
}

#endif
