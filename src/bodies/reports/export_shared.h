/* What makes the bodies' places in the shared buffer. */
#ifndef SKL_BODIES_EXPORT_SHARED_H
#define SKL_BODIES_EXPORT_SHARED_H

#include "fields/export_shared.h"

#define SKL_RANGES_PER_BODY 2U /* At most. */

typedef struct skl_body_range {
    uint32_t end;       /* Of its places, which follow the last range's. */
    uint32_t particle;  /* Its first, among the world's. */
    uint32_t type_code; /* A skirl_shared_type. */
    uint32_t body;
} skl_body_range;

typedef struct skl_body_export {
    skl_export to; /* For all ranges, with the phase of the first. */
    float fraction;
    uint32_t range_count;
    uint32_t strider_type; /* Its particles have a stride in place of a pressure. */
    uint32_t padding;
} skl_body_export;

#endif
