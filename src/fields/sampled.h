/* How far a ball is from a solid that is baked into samples, in the solid's own frame.
 * sampled.wgsl is its twin. */
#ifndef SKL_FIELDS_SAMPLED_H
#define SKL_FIELDS_SAMPLED_H

#include "fields/collider_shared.h"
#include "fields/shelf.h"
#include "fields/surface.h"

/* Writes the SKL_GRID_ROWS rows of a bake at that scale. */
void skl_write_grid(skl_vec4 *grid, const skl_bake *bake, skirl_vec3 scale);

/* The gap is right near the surface and an estimate further off. The solid need not be convex, so
 * it is no bound. */
skl_surface skl_sampled_surface(const skl_vec4 *solid, skirl_vec3 centre, float radius);

static inline bool skl_is_sampled(const skl_vec4 *solid) {
    return solid[SKL_SOLID_CENTRE].w >= SKL_FORM_HEIGHTS;
}

static inline const skl_vec4 *skl_solid_grid(const skl_vec4 *solid) {
    return solid + (uint32_t)solid[SKL_SOLID_NAME].y;
}

#endif
