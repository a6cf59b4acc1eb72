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

/* A strain is a density over the rest density, less 1. The series keeps small ones precise. */
static inline float skl_strain_pressure(skl_pressure_law law, float strain) {
    float curved = skl_clamp(strain, 0, law.knee);
    float tait = curved * (1 + curved * (2 + curved * (2 + curved * (1 + curved * 0.2F))));
    float square = (1 + curved) * (1 + curved);
    return law.modulus * (tait + square * square * skl_max(strain - law.knee, 0));
}

static inline float skl_pressure_at(skl_pressure_law law, float density) {
    float strain = density - 1;
    return strain > 0 ? skl_strain_pressure(law, strain)
                      : skl_max(law.modulus * strain, -law.tension);
}

#endif
