/* What a solver is told in order to write one object's range of the shared buffer. */
#ifndef SKL_FIELDS_EXPORT_SHARED_H
#define SKL_FIELDS_EXPORT_SHARED_H

#include "base/vector.h"

typedef struct skl_export {
    skirl_vec3 origin; /* Of the object's own positions, in the host's space. */
    float rewind;      /* Seconds from the drawn moment to the end of the last tick. */
    skirl_vec3 x;      /* A metre along each of Skirl's axes, in the host's space. */
    float units_per_metre;
    skirl_vec3 y;
    float type_code; /* A skirl_shared_type. */
    skirl_vec3 z;
    float phase;
    uint32_t first;
    uint32_t count;
    skl_vec2 padding;
} skl_export;

#endif
