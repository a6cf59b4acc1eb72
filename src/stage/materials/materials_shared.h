/* What shaders are told of materials. */
#ifndef SKL_STAGE_MATERIALS_MATERIALS_SHARED_H
#define SKL_STAGE_MATERIALS_MATERIALS_SHARED_H

#include "base/vector.h"

#define SKL_STAGE_PLAIN 0U
#define SKL_STAGE_TILES 1U
#define SKL_STAGE_WINDOWS 2U
#define SKL_STAGE_MOTTLED 3U
#define SKL_STAGE_STRIPES 4U
#define SKL_STAGE_BRICKS 5U
#define SKL_STAGE_PLANKS 6U
#define SKL_STAGE_CRATE 7U
#define SKL_STAGE_BRICKWORK 8U
#define SKL_STAGE_STONEWORK 9U
#define SKL_STAGE_SLATES 10U
#define SKL_STAGE_PAVING 11U
#define SKL_STAGE_COBBLES 12U
#define SKL_STAGE_STUCCO 13U
#define SKL_STAGE_TARMAC 14U
#define SKL_STAGE_MARKING 15U
#define SKL_STAGE_FOLIAGE 16U
#define SKL_STAGE_WATER 17U
#define SKL_STAGE_ROOM 18U
#define SKL_STAGE_SHOP 19U

/* What a scene's object adds to the look of its body. */
typedef struct skl_stage_dressing {
    skirl_vec3 pattern_color;
    float pattern_size;
    uint32_t pattern;
    uint32_t is_shadowless;
    uint32_t material; /* The row of its first part; 0 if its look says all. */
    uint32_t padding;
} skl_stage_dressing;

#endif
