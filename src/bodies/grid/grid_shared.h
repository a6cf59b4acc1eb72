/* The neighbour grid. */
#ifndef SKL_BODIES_GRID_SHARED_H
#define SKL_BODIES_GRID_SHARED_H

#include "base/vector.h"

#define SKL_GRID_LAYERS 32U
#define SKL_WIDEST_WALK 12.0F /* Cells. A layer has more than this in its table. */
#define SKL_CHUNK_CELLS 4096U /* That one workgroup sums. */

/* A layer holds items of one class and of about one size. */
#define SKL_CLASS_PARTICLES 0U /* Free ones, of bodies that meet bodies or themselves. */
#define SKL_CLASS_PIECES 1U
#define SKL_CLASS_AGENTS 2U

#define SKL_PIECE_ITEM 0x80000000U /* Else an item is a particle. */

typedef struct skl_entry {
    skirl_vec3 position;
    float radius;
    skirl_vec3 velocity;
    uint32_t item;
} skl_entry;

typedef struct skl_grid_layer {
    uint32_t item_class;
    float radius; /* No item of it has more. */
    float cells_per_metre;
    uint32_t first_cell;
    uint32_t cell_mask; /* Space wraps round its table of cells, as these strides lay it out. */
    uint32_t stride_y;
    uint32_t stride_z;
    uint32_t padding;
} skl_grid_layer;

/* Within a class, layers go from the smallest radius to the largest. */
typedef struct skl_grid_plan {
    skl_grid_layer layers[SKL_GRID_LAYERS];
    uint32_t layer_count;
    uint32_t cell_count;
    uint32_t filed_flags; /* A body of free particles is in the grid if it has any of these. */
    uint32_t padding;
} skl_grid_plan;

#endif
