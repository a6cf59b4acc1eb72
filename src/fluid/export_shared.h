#ifndef SKL_FLUID_EXPORT_SHARED_H
#define SKL_FLUID_EXPORT_SHARED_H

#include "fields/export_shared.h"

#define SKL_EXPORT_THREADS 256U

/* All that makes particles of the shared buffer from a fluid's drops. */
typedef struct skl_fluid_export {
    skl_export to;
    float radius;
    float mass;
    float rest_density;
    uint32_t most; /* No drop from this one on may be read. */
    skl_vec4 law;  /* The fields of a skl_pressure_law. */
} skl_fluid_export;

#endif
