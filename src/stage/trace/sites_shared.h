/* Occlusion and lamp shadows are worked out at sites: one pixel in every few, each way. */
#ifndef SKL_STAGE_TRACE_SITES_SHARED_H
#define SKL_STAGE_TRACE_SITES_SHARED_H

#include "base/vector.h"

#define SKL_SITE_BLOCK 4U /* The sites of a block this wide and high share out the directions. */

typedef struct skl_siting {
    float spacing; /* Pixels. */
    float scale;   /* Metres: how far off the camera looks. */
    uint32_t slices;
    uint32_t horizon_taps;
    uint32_t occlusion_steps;
    uint32_t lamp_steps;
    float lamp_spread;
    uint32_t lamp_rays;
} skl_siting;

#endif
