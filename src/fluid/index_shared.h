/* The GPU solver's two buffers of words. The index is what a sort makes and a substep only reads;
 * the ledger is what a substep counts. */
#ifndef SKL_FLUID_INDEX_SHARED_H
#define SKL_FLUID_INDEX_SHARED_H

#include "fluid/tick_shared.h"

/* The index begins with the totals of the last three sorts, and zeros for the next. */
#define SKL_SORTS_KEPT 4U
#define SKL_TOTAL_PARTICLES 0U /* With those born or gone since. */
#define SKL_TOTAL_BLOCKS 1U
#define SKL_TOTAL_PAGES 2U /* Asked for, so perhaps more than there are. */
#define SKL_TOTAL_WORDS 4U

/* The words of a wet block. */
#define SKL_WET_BLOCK 0U /* Its coordinates, of SKL_BLOCK_BITS each. */
#define SKL_WET_FIRST 1U
#define SKL_WET_COUNT 2U
#define SKL_WET_FIRST_NODE 3U
#define SKL_WET_END_NODE 4U
#define SKL_WET_WORDS 5U
#define SKL_BLOCK_BITS 10U

#define SKL_SPARSE_BIT 0x80000000U /* In a block's first slot: it is not crowded. */

#define SKL_FLUID_THREADS 256U /* In a workgroup of the sort. */
#define SKL_REACTION_WORDS 3072U

/* A substep, and where in the index it finds each array. Those in twos take turns by sort. */
typedef struct skl_turn {
    skl_substep substep;
    uint32_t totals;
    uint32_t earlier_totals;
    uint32_t next_totals;
    uint32_t stale_totals; /* Of the sort before the earlier one. */
    uint32_t spent_totals; /* Of the sort whose pages the grid to be cleared has. */
    uint32_t ids;          /* By slot. */
    uint32_t earlier_ids;
    uint32_t table;      /* Each page's place in a grid. */
    uint32_t read_table; /* The earlier one, just after a sort. */
    uint32_t owners;     /* The page in each such place. */
    uint32_t counts;     /* Of each block's particles. Zeros between sorts. */
    uint32_t firsts;     /* Each wet block's first slot. */
    uint32_t wet;
    uint32_t most; /* No id or slot from this one on has been used. */
} skl_turn;

/* The jobs of allot.wgsl, a row of workgroups each. There is one for each page of a tile. */
#define SKL_ALLOT_COLLIDERS 0U
#define SKL_ALLOT_SLOTS 1U
#define SKL_ALLOT_PAGES 2U
#define SKL_ALLOT_JOBS 10U /* With one for each page of a tile. */

#endif
