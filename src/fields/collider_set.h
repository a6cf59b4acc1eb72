/* The inside of a world's colliders, for the files of this folder. */
#ifndef SKL_FIELDS_COLLIDER_SET_H
#define SKL_FIELDS_COLLIDER_SET_H

#include "fields/colliders.h"
#include "fields/solids.h"

typedef struct skl_collider {
    skl_motion motion;
    skl_form form;
    uint32_t sensor; /* As SKL_SOLID_CENTRE_ERROR has it. */
    skl_vec4 material;
    uint32_t arrival; /* The low bits of the table's upheavals, with its own. */
    skl_bake *bake;   /* Or NULL. */
    skirl_vec3 scale; /* Of its bake. */
} skl_collider;

struct skl_colliders {
    const skirl_allocator *allocator;
    skl_handles items;
    skl_shelf shelf;
    uint32_t baked_count;
    skl_leaf *leaves; /* Their items are slots. */
    skl_branch *nodes;
    skl_vec4 *rows;
    uint32_t leaf_capacity, node_capacity, row_capacity;
    double area_when_built;
    bool needs_building;
    bool restless; /* The next tick may change the rows. */
    bool sensors_taken[SKIRL_MAX_SENSORS];
    skl_collider_table table;
    float tick_seconds; /* That the table was written for. */
};

/* The rows of a table of so many, of which so many are baked. */
uint32_t skl_collider_rows(uint32_t count, uint32_t baked_count);

/* Writes the table of a set that has been restored, and leaves to the next tick what is due. */
void skl_colliders_rewrite(skl_colliders *colliders);

#endif
