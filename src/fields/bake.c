#include "fields/bake.h"

#include "base/alloc.h"
#include "skirl/fields.h"

#define MOST_COVERED_CELLS 67108864.0

skirl_result skl_reserve_samples(const skl_oven *oven, skl_samples *samples) {
    if (skl_sample_count(samples) > oven->room) {
        return SKL_FAIL(oven->error, SKIRL_ERROR_LIMIT,
                        "the surface needs %u samples, and %u are left of a world's %d",
                        skl_sample_count(samples), oven->room, SKIRL_MAX_SURFACE_SAMPLES);
    }
    samples->values = skl_alloc(oven->allocator, skl_sample_rows(samples), sizeof(skl_vec4));
    return samples->values ? SKIRL_OK : SKL_OUT_OF_MEMORY(oven->error, "a surface");
}

skl_box skl_mesh_box(const skl_mesh *mesh) {
    skl_box box = {mesh->points[0], mesh->points[0]};
    for (uint32_t i = 1; i < mesh->point_count; i++) {
        box = skl_box_union(box, (skl_box){mesh->points[i], mesh->points[i]});
    }
    return box;
}

/* A triangle covers its area, and the cells along its sides. */
skirl_result skl_check_coverage(const skl_oven *oven, const skl_mesh *mesh, skirl_vec3 per_metre) {
    double cells = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        skirl_vec3 first = mesh->points[skl_corner_point(mesh, i, 0)];
        skirl_vec3 sides[2];
        for (uint32_t side = 0; side < 2; side++) {
            skirl_vec3 other = mesh->points[skl_corner_point(mesh, i, side + 1)];
            sides[side] = skl_mul(skl_sub(other, first), per_metre);
        }
        cells += skl_length(skl_cross(sides[0], sides[1])) / 2 +
                 skl_max(skl_length(sides[0]), skl_length(sides[1]));
    }
    if (cells > MOST_COVERED_CELLS) {
        return SKL_FAIL(oven->error, SKIRL_ERROR_LIMIT,
                        "mesh has triangles that cover %.0f cells at this resolution; the limit is "
                        "%.0f",
                        cells, MOST_COVERED_CELLS);
    }
    return SKIRL_OK;
}
