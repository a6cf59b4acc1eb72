/* A tree of boxes, in depth-first order: a node's first child comes straight after it. */
#ifndef SKL_FIELDS_BROAD_PHASE_H
#define SKL_FIELDS_BROAD_PHASE_H

#include "base/vector.h"

typedef struct skl_box {
    skirl_vec3 min, max;
} skl_box;

typedef struct skl_leaf {
    skl_box box;
    uint32_t item;
} skl_leaf;

typedef struct skl_branch {
    skl_box box;
    uint32_t first, count; /* Its leaves. */
} skl_branch;

/* The nodes of a tree or a branch with so many leaves. */
static inline uint32_t skl_tree_nodes(uint32_t leaves) {
    return leaves ? 2 * leaves - 1 : 0;
}

skl_box skl_box_union(skl_box a, skl_box b);

/* Reorders the leaves, and gives each node its own. */
void skl_tree_build(skl_branch *nodes, skl_leaf *leaves, uint32_t count);

/* Fits the nodes' boxes to the leaves'. Returns the sum of their areas, which the cost of a query
 * follows. */
double skl_tree_fit(skl_branch *nodes, const skl_leaf *leaves, uint32_t count);

#endif
