/* Reading the collider table: walking its tree, and how near a point is to one of its solids.
 * solids.wgsl is its twin. */
#ifndef SKL_FIELDS_SOLIDS_H
#define SKL_FIELDS_SOLIDS_H

#include "fields/broad_phase.h"
#include "fields/collider_shared.h"
#include "fields/surface.h"

static inline skirl_vec3 skl_row_vector(skl_vec4 row) {
    return (skirl_vec3){row.x, row.y, row.z};
}

static inline skirl_quat skl_row_rotation(skl_vec4 row) {
    return (skirl_quat){row.x, row.y, row.z, row.w};
}

static inline uint32_t skl_nodes_end(const skl_vec4 *rows) {
    return (uint32_t)rows[0].x;
}

/* The next leaf from `node` up to `end` that overlaps a box, or NULL. It leaves `node` after that
 * leaf. */
static inline const skl_vec4 *skl_next_leaf(const skl_vec4 *rows, uint32_t *node, uint32_t end,
                                            skirl_vec3 min, skirl_vec3 max) {
    while (*node < end) {
        const skl_vec4 *corners = rows + *node;
        bool apart = min.y > corners[1].y || min.x > corners[1].x || min.z > corners[1].z ||
                     max.y < corners[0].y || max.x < corners[0].x || max.z < corners[0].z;
        *node = apart ? (uint32_t)corners[0].w : *node + SKL_NODE_ROWS;
        if (!apart && corners[1].w > 0) {
            return corners;
        }
    }
    return NULL;
}

static inline const skl_vec4 *skl_leaf_solid(const skl_vec4 *rows, const skl_vec4 *leaf) {
    return rows + (uint32_t)leaf[1].w;
}

static inline skl_form skl_solid_form(const skl_vec4 *solid) {
    skl_vec4 size = solid[SKL_SOLID_HALF_SIZE];
    return (skl_form){(uint32_t)solid[SKL_SOLID_CENTRE].w, skl_row_vector(size), size.w};
}

static inline skirl_vec3 skl_from_centre(const skl_vec4 *solid, skirl_vec3 origin,
                                         skirl_vec3 offset) {
    skirl_vec3 near_origin = skl_sub(origin, skl_row_vector(solid[SKL_SOLID_CENTRE]));
    return skl_add(skl_sub(near_origin, skl_row_vector(solid[SKL_SOLID_CENTRE_ERROR])), offset);
}

/* Rows of the tree. A walk through them finds all that a whole walk would. */
typedef struct skl_node_span {
    uint32_t first, end;
} skl_node_span;

/* The span from the first leaf that overlaps a box to the last. It is empty if none does. */
skl_node_span skl_nodes_within(const skl_vec4 *rows, skl_box box);

/* Radians a second, in this tick. */
skirl_vec3 skl_solid_spin(const skl_vec4 *solid);

typedef struct skl_nearness {
    skirl_vec3 normal;
    float gap;           /* Below 0 inside. A convex solid lies wholly behind this plane. */
    skirl_vec3 velocity; /* Of the solid, at the point. */
    skirl_vec3 lever;    /* From its centre to the point. */
} skl_nearness;

/* At `share` of the way through the tick. */
skl_nearness skl_solid_near(const skl_vec4 *solid, skirl_vec3 origin, skirl_vec3 offset,
                            float share);

/* No point within the box, of any solid, moves faster than this. */
float skl_fastest_solid(const skl_vec4 *rows, skl_box box);

#endif
