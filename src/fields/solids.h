/* Reading the collider table: walking its tree, and how near a point is to one of its solids.
 * solids.wgsl is its twin. */
#ifndef SKL_FIELDS_SOLIDS_H
#define SKL_FIELDS_SOLIDS_H

#include "fields/broad_phase.h"
#include "fields/sampled.h"

static inline skirl_vec3 skl_row_vector(skl_vec4 row) {
    return (skirl_vec3){row.x, row.y, row.z};
}

static inline skl_vec4 skl_row_of(skirl_vec3 v, float w) {
    return (skl_vec4){v.x, v.y, v.z, w};
}

static inline skirl_vec3 skl_magnitudes(skirl_vec3 v) {
    return (skirl_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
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

/* Of a primitive's least side, or of a baked solid's thickest part. */
static inline float skl_solid_thickness(const skl_vec4 *solid) {
    return skl_is_sampled(solid) ? skl_solid_grid(solid)[SKL_GRID_HALF_SIZE].w
                                 : 2 * skl_least(skl_solid_form(solid).half_size);
}

/* Per metre, over all of it. Edges do not count, and a cylinder's ends are flat, so a disc hardly
 * counts as curved. */
static inline float skl_solid_curvature(const skl_vec4 *solid) {
    if (skl_is_sampled(solid)) {
        return skl_solid_grid(solid)[SKL_GRID_PER_METRE].w;
    }
    skl_form form = skl_solid_form(solid);
    skirl_vec3 half = form.half_size;
    float radius = (half.x + half.z) / 2;
    float curvature = form.straight > 0 ? 0.5F * form.straight / (radius * (form.straight + radius))
                                        : 3 / (half.x + half.y + half.z);
    return form.kind == SKL_FORM_BOX ? 0 : curvature;
}

/* For a point in the solid's own frame. */
static inline skl_surface skl_solid_surface(const skl_vec4 *solid, skirl_vec3 point) {
    skl_form form = skl_solid_form(solid);
    return skl_is_sampled(solid) ? skl_sampled_surface(solid, point, 0)
                                 : skl_surface_near(&form, point, 0, (skirl_vec3){0, 0, 0});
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
