/* How far the bodies have come since the frame before.
 *
 * A texture has a pair of texels for each particle, in rows from its top, and for each rigid piece,
 * in rows from its bottom. The first has the travel in metres, and an agent's earlier phase. The
 * second has an agent's earlier heading and speed, or a piece's earlier rotation. */
#ifndef SKL_STAGE_FIGURES_TRAVEL_SHARED_H
#define SKL_STAGE_FIGURES_TRAVEL_SHARED_H

#include "base/vector.h"

#define SKL_TRAVELS_IN_A_ROW 2048U

typedef struct skl_stage_travels {
    uint32_t particles;
    uint32_t pieces;
    float fraction;     /* As in skl_figure_batch. */
    float ticks;        /* Since the frame before. */
    uint32_t has_marks; /* They are of that frame, and of the same bodies. */
    uint32_t padding_0;
    skl_vec2 padding_1;
} skl_stage_travels;

/* Where a particle or a piece was drawn. It is zeros if that was not there. */
typedef struct skl_stage_mark {
    skl_vec4 place; /* With an agent's phase. */
    skl_vec4 turn;  /* A heading and 1 more than a speed, or a rotation. */
} skl_stage_mark;

#endif
