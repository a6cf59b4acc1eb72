#include "field.h"

#include <stdlib.h>

#define MOST_BRICKS 3.0e7 /* The table's pages cost nothing until they are touched. */
#define COARSENING 1.1F

bool field_create(sparse_field *field, skirl_vec3 min, skirl_vec3 max, float step) {
    const float extents[] = {max.x - min.x, max.y - min.y, max.z - min.z};
    *field = (sparse_field){min, step};
    for (;;) {
        double bricks = 1;
        for (int axis = 0; axis < 3; axis++) {
            field->bricks_along[axis] = (uint32_t)(extents[axis] / field->step) / BRICK_SIDE + 2;
            bricks *= field->bricks_along[axis];
        }
        if (bricks <= MOST_BRICKS) {
            field->table = calloc((size_t)bricks, sizeof(field_brick *));
            return field->table != NULL;
        }
        field->step *= COARSENING;
    }
}

void field_destroy(sparse_field *field) {
    while (field->bricks) {
        field_brick *next = field->bricks->next;
        free(field->bricks);
        field->bricks = next;
    }
    free(field->table);
}

static field_brick **slot_of(const sparse_field *field, uint32_t x, uint32_t y, uint32_t z) {
    size_t row = (size_t)(z / BRICK_SIDE) * field->bricks_along[1] + y / BRICK_SIDE;
    return &field->table[row * field->bricks_along[0] + x / BRICK_SIDE];
}

field_node *field_find(const sparse_field *field, uint32_t x, uint32_t y, uint32_t z) {
    field_brick *brick = *slot_of(field, x, y, z);
    uint32_t index = (z % BRICK_SIDE * BRICK_SIDE + y % BRICK_SIDE) * BRICK_SIDE + x % BRICK_SIDE;
    return brick ? &brick->nodes[index] : NULL;
}

field_node *field_make(sparse_field *field, uint32_t x, uint32_t y, uint32_t z) {
    field_brick **slot = slot_of(field, x, y, z);
    if (!*slot) {
        field_brick *brick = calloc(1, sizeof *brick);
        if (!brick) {
            return NULL;
        }
        brick->next = field->bricks;
        brick->corner[0] = x - x % BRICK_SIDE;
        brick->corner[1] = y - y % BRICK_SIDE;
        brick->corner[2] = z - z % BRICK_SIDE;
        field->bricks = *slot = brick;
    }
    return field_find(field, x, y, z);
}

void field_locate(const field_brick *brick, uint32_t index, uint32_t *place) {
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = brick->corner[axis] + index % BRICK_SIDE;
        index /= BRICK_SIDE;
    }
}
