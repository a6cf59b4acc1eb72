/* Shapes that are baked into samples on a grid. All is in Skirl's own axes, and in metres. */
#ifndef SKL_FIELDS_BAKE_H
#define SKL_FIELDS_BAKE_H

#include "base/mesh.h"
#include "fields/broad_phase.h"

/* The grid is centred on the box. Samples run along x, then z, then y, and fill whole rows of the
 * collider table. A height field has one layer, of heights from the box's centre; a distance field
 * has signed distances. Both are in cells. */
typedef struct skl_samples {
    uint32_t form; /* SKL_FORM_HEIGHTS or SKL_FORM_DISTANCES */
    uint32_t counts[3];
    float *values;
    skirl_vec3 centre, half_size; /* Of a box that holds all of the solid. */
    skirl_vec3 cell;              /* Negative along an axis that the samples run against. */
    skl_vec2 steepest;            /* The greatest step between heights, along x and along z. */
    float thickness;              /* Of a distance field's thickest part. */
    float curvature;              /* Per metre: the mean over its surface, apart from edges. */
} skl_samples;

static inline uint32_t skl_sample_count(const skl_samples *samples) {
    return samples->counts[0] * samples->counts[1] * samples->counts[2];
}

static inline uint32_t skl_sample_rows(const skl_samples *samples) {
    return skl_divide_up(skl_sample_count(samples), 4);
}

/* Where a bake gets its memory, and how many samples the world still has room for. */
typedef struct skl_oven {
    const skirl_allocator *allocator;
    uint32_t room;
    skirl_error *error;
} skl_oven;

/* In each of these, free `samples->values` whatever the result. */

/* `heights` lie over a centred square. `unit` is its sides, and the length of a unit of height. */
skirl_result skl_bake_heights(const skl_oven *oven, const float *heights, uint32_t columns,
                              uint32_t rows, skirl_vec3 unit, float depth, skl_samples *samples);
skirl_result skl_bake_top(const skl_oven *oven, const skl_mesh *mesh, uint32_t columns,
                          uint32_t rows, float depth, skl_samples *samples);
skirl_result skl_bake_distances(const skl_oven *oven, const skl_mesh *mesh, uint32_t resolution,
                                float thickness, bool is_hollow, skl_samples *samples);

/* What those share. */

/* Gives samples that have their counts as many zeros. */
skirl_result skl_reserve_samples(const skl_oven *oven, skl_samples *samples);

skl_box skl_mesh_box(const skl_mesh *mesh);

/* The time of a bake follows the cells that its triangles cover. This refuses a mesh that covers
 * too many. A `per_metre` of 0 flattens it along that axis. */
skirl_result skl_check_coverage(const skl_oven *oven, const skl_mesh *mesh, skirl_vec3 per_metre);

#endif
