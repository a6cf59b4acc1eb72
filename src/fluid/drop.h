/* Reading a drop. drop.wgsl is its twin. */
#ifndef SKL_FLUID_DROP_H
#define SKL_FLUID_DROP_H

#include "fluid/drop_shared.h"

#define SKL_MARK_STEPS 65535.0F

static inline float skl_drop_foam(const skl_drop *drop) {
    return (float)(drop->marks & 0xFFFFU) / SKL_MARK_STEPS;
}

static inline float skl_drop_cover(const skl_drop *drop) {
    return (float)(drop->marks >> 16) / SKL_MARK_STEPS;
}

static inline float skl_pressure_at(skl_pressure_law law, float density) {
    float curved = skl_clamp(density, 1, law.knee);
    float fourth = curved * curved * (curved * curved);
    float straight = skl_max(density - law.knee, 0);
    return law.modulus * ((fourth * curved - 1) * 0.2F + fourth * straight);
}

#endif
