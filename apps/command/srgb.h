/* Linear values as the bytes of a file. */
#ifndef APPS_SRGB_H
#define APPS_SRGB_H

#include <math.h>
#include <stdint.h>

static inline uint8_t unit_byte(float value) {
    return (uint8_t)lroundf(fminf(fmaxf(value, 0), 1) * UINT8_MAX);
}

/* IEC 61966-2-1. */
static inline float to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

static inline float from_srgb(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

static inline uint8_t srgb_byte(float linear) {
    return unit_byte(to_srgb(linear));
}

#endif
