/* What the passes of the radix sort share with C (see sort.h). */
#ifndef SKL_GPU_SORT_SHARED_H
#define SKL_GPU_SORT_SHARED_H

#include "base/vector.h"

#define SKL_SORT_DIGIT_BITS 8U
#define SKL_SORT_DIGITS 256U
#define SKL_SORT_MAX_CHUNKS 1024U
#define SKL_SORT_FEW_CHUNKS 64U   /* With no more, summing them in each workgroup saves a pass. */
#define SKL_SORT_DROP 0xFFFFFFFFU /* An item with this key is left out of the sorted list. */

typedef struct skl_sort_params {
    uint32_t shift; /* Of this pass's digit. */
    uint32_t chunks;
    skl_vec2 padding;
} skl_sort_params;

#endif
