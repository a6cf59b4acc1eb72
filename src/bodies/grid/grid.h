/* The one neighbour grid: free particles, pieces and agents, sorted by cell. grid.wgsl is the twin
 * of its queries. */
#ifndef SKL_BODIES_GRID_H
#define SKL_BODIES_GRID_H

#include "bodies/place.h"
#include "bodies/state.h"

/* Before a body is added: makes room for its items, and compiles. */
skirl_result skl_fit_grid(skl_bodies *bodies, const skl_body *body);

/* Lays out the tick's layers for the bodies that there are. */
void skl_plan_grid(skl_bodies *bodies);

/* No plan for so many items, of any sizes, has more. */
uint64_t skl_most_cells(uint32_t particles, uint32_t pieces);

/* Sorts the items where they are now. Agents are left out unless it is `with_agents`. Within a
 * cell they are in any order, which no result may depend on. */
void skl_build_grid(skl_bodies *bodies, bool with_agents);

/* The first layer of the class that takes items so large, or failing that its last. */
static inline uint32_t skl_layer_for(const skl_grid_plan *plan, uint32_t item_class, float radius) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < plan->layer_count; i++) {
        if (plan->layers[i].item_class == item_class) {
            found = i;
            if (radius <= plan->layers[i].radius) {
                break;
            }
        }
    }
    return found;
}

/* A walk through the entries of one layer whose centres are in a box. Each comes once. */
typedef struct skl_grid_walk {
    const skl_grid_layer *layer;
    skl_box box;
    int32_t low[3], high[3]; /* Cells. */
    int32_t x, y, z;         /* The row that it is in, and where its next stretch begins. */
    uint32_t entry, end;
} skl_grid_walk;

static inline int32_t skl_cell_along(const skl_grid_layer *layer, float position) {
    return (int32_t)floorf(skl_clamp(position * layer->cells_per_metre, -1.0e9F, 1.0e9F));
}

static inline uint32_t skl_cell_number(const skl_grid_layer *layer, int32_t x, int32_t y,
                                       int32_t z) {
    return ((uint32_t)x + (uint32_t)y * layer->stride_y + (uint32_t)z * layer->stride_z) &
           layer->cell_mask;
}

/* A box of more than SKL_WIDEST_WALK cells a side is cut down about its centre. */
static inline skl_grid_walk skl_walk_grid(const skl_grid_layer *layer, skirl_vec3 centre,
                                          skirl_vec3 reach) {
    float most = (SKL_WIDEST_WALK / 2) / layer->cells_per_metre;
    reach = (skirl_vec3){skl_min(reach.x, most), skl_min(reach.y, most), skl_min(reach.z, most)};
    skl_box box = {skl_sub(centre, reach), skl_add(centre, reach)};
    skl_grid_walk walk = {layer,
                          box,
                          {skl_cell_along(layer, box.min.x), skl_cell_along(layer, box.min.y),
                           skl_cell_along(layer, box.min.z)},
                          {skl_cell_along(layer, box.max.x), skl_cell_along(layer, box.max.y),
                           skl_cell_along(layer, box.max.z)}};
    walk.x = walk.low[0];
    walk.y = walk.low[1];
    walk.z = walk.low[2];
    return walk;
}

/* A row's cells lie side by side, unless it crosses the end of the table. */
static inline bool skl_next_stretch(const uint32_t *cells, skl_grid_walk *walk) {
    if (walk->x > walk->high[0]) {
        walk->x = walk->low[0];
        walk->z += walk->y == walk->high[1];
        walk->y = walk->y == walk->high[1] ? walk->low[1] : walk->y + 1;
    }
    if (walk->z > walk->high[2]) {
        return false;
    }
    const skl_grid_layer *layer = walk->layer;
    uint32_t first = skl_cell_number(layer, walk->x, walk->y, walk->z);
    uint32_t count = skl_min_u32((uint32_t)(walk->high[0] - walk->x), layer->cell_mask - first) + 1;
    walk->x += (int32_t)count;
    walk->entry = cells[layer->first_cell + first];
    walk->end = cells[layer->first_cell + first + count];
    return true;
}

/* A stretch also has entries from far away, which a walk could meet twice. This rules that out. */
static inline bool skl_is_in_row(const skl_grid_walk *walk, skirl_vec3 position) {
    return skl_cell_along(walk->layer, position.y) == walk->y &&
           skl_cell_along(walk->layer, position.z) == walk->z;
}

/* The least distance between two items in so many seconds, if they keep their velocities. */
static inline float skl_nearest_approach(skirl_vec3 span, skirl_vec3 drift, float seconds) {
    float soonest = -skl_dot(span, drift) / skl_max(skl_dot(drift, drift), 1.0e-12F);
    return skl_length(skl_add_scaled(span, drift, skl_clamp(soonest, 0, seconds)));
}

/* NULL after the last. */
static inline const skl_entry *skl_next_entry(const skl_arrays *at, skl_grid_walk *walk) {
    do {
        while (walk->entry < walk->end) {
            const skl_entry *entry = &at->entries[walk->entry++];
            if (skl_least(skl_sub(entry->position, walk->box.min)) >= 0 &&
                skl_least(skl_sub(walk->box.max, entry->position)) >= 0 &&
                skl_is_in_row(walk, entry->position)) {
                return entry;
            }
        }
    } while (skl_next_stretch(at->cells, walk));
    return NULL;
}

#endif
