/* Numbers on the nodes of a grid, kept only in the bricks that have any. */
#ifndef APPS_EXPORT_FIELD_H
#define APPS_EXPORT_FIELD_H

#include "mesh.h"

#define BRICK_SIDE 8U
#define BRICK_NODES 512U

typedef struct field_node {
    float value;
    uint32_t crossings[3]; /* 1 + the mesh's vertex on its edge along each axis, or 0. */
} field_node;

typedef struct field_brick {
    struct field_brick *next;
    uint32_t corner[3]; /* Its first node. */
    field_node nodes[BRICK_NODES];
} field_brick;

typedef struct sparse_field {
    skirl_vec3 origin;
    float step; /* Metres between nodes. */
    uint32_t bricks_along[3];
    field_brick **table;
    field_brick *bricks;
} sparse_field;

/* Covers a box, with a longer step if the table would be too large. */
bool field_create(sparse_field *field, skirl_vec3 min, skirl_vec3 max, float step);
void field_destroy(sparse_field *field);

/* NULL if its brick has not been made. */
field_node *field_find(const sparse_field *field, uint32_t x, uint32_t y, uint32_t z);

/* NULL if memory has run out. */
field_node *field_make(sparse_field *field, uint32_t x, uint32_t y, uint32_t z);

/* Where a brick's node is in the grid. */
void field_locate(const field_brick *brick, uint32_t index, uint32_t *place);

/* contour.c. Adds a closed surface round the nodes whose values are above `level`, which is above
 * 0. All neighbours of those nodes must have been made. */
void field_contour(const sparse_field *field, float level, triangle_mesh *mesh);

#endif
