/* Height fields. A border of one sample carries each slope on, so the spline keeps it to the edge.
 */
#include "fields/bake.h"

#include "fields/collider_shared.h"

#include <float.h>

#define NO_HEIGHT (-FLT_MAX)
#define EDGE_SLACK 0.01F    /* Cells. So that rounding leaves no sample between two triangles. */
#define LEAST_WIDTH 1.0e-6F /* Of a mesh seen from above, as a share of its size. */

/* A cell is as high as the depth, so that a sweep cannot stride over the ground; but a sweep has
 * only so many strides. */
#define MOST_CELLS_HIGH 256.0F

static float *height_at(const skl_samples *samples, uint32_t column, uint32_t row) {
    return samples->values + (size_t)(row + 1) * samples->counts[0] + column + 1;
}

static skirl_result begin(const skl_oven *oven, uint32_t columns, uint32_t rows, skirl_vec3 size,
                          skl_samples *samples) {
    *samples =
        (skl_samples){.form = SKL_FORM_HEIGHTS,
                      .counts = {columns + 2, 1, rows + 2},
                      .half_size = {fabsf(size.x) / 2, 0, fabsf(size.z) / 2},
                      .cell = {size.x / (float)(columns - 1), 1, size.z / (float)(rows - 1)}};
    return skl_reserve_samples(oven, samples);
}

static void carry_on(float *line, size_t stride, size_t count) {
    line[0] = 2 * line[stride] - line[2 * stride];
    line[(count - 1) * stride] = 2 * line[(count - 2) * stride] - line[(count - 3) * stride];
}

/* Takes heights in metres, of which those that are missing become the lowest. */
static void finish(skl_samples *samples, float lowest, float highest, float depth) {
    size_t width = samples->counts[0];
    size_t length = samples->counts[2];
    samples->half_size.y = (highest - lowest + depth) / 2;
    samples->centre.y = highest - samples->half_size.y;
    samples->cell.y = skl_max(depth, (highest - lowest) / MOST_CELLS_HIGH);
    float *values = samples->values;
    for (size_t i = 0; i < width * length; i++) {
        values[i] = (skl_max(values[i], lowest) - samples->centre.y) / samples->cell.y;
    }
    for (size_t row = 0; row < length; row++) {
        carry_on(values + row * width, 1, width);
    }
    for (size_t column = 0; column < width; column++) {
        carry_on(values + column, width, length);
    }
    skl_vec2 *steepest = &samples->steepest;
    for (size_t row = 1; row < length; row++) {
        for (size_t i = row * width + 1; i < (row + 1) * width; i++) {
            steepest->x = skl_max(steepest->x, fabsf(values[i] - values[i - 1]));
            steepest->y = skl_max(steepest->y, fabsf(values[i] - values[i - width]));
        }
    }
}

skirl_result skl_bake_heights(const skl_oven *oven, const float *heights, uint32_t columns,
                              uint32_t rows, skirl_vec3 unit, float depth, skl_samples *samples) {
    SKL_TRY(begin(oven, columns, rows, unit, samples));
    float lowest = FLT_MAX;
    float highest = -FLT_MAX;
    for (uint32_t i = 0; i < columns * rows; i++) {
        if (!(fabsf(heights[i]) <= SKL_MAX_MAGNITUDE)) {
            return SKL_FAIL(oven->error, SKIRL_ERROR_INVALID,
                            "heights[%u] is %g; it must be from -%g to %g", i, heights[i],
                            SKL_MAX_MAGNITUDE, SKL_MAX_MAGNITUDE);
        }
        float height = heights[i] * unit.y;
        *height_at(samples, i % columns, i / columns) = height;
        lowest = skl_min(lowest, height);
        highest = skl_max(highest, height);
    }
    finish(samples, lowest, highest, depth);
    return SKIRL_OK;
}

/* The samples from `low` to `high` along a line of `count`. The end is after the last. */
typedef struct run {
    uint32_t first, end;
} run;

static run run_between(float low, float high, uint32_t count) {
    return (run){(uint32_t)skl_max(ceilf(low - EDGE_SLACK), 0),
                 skl_min_u32((uint32_t)(high + EDGE_SLACK + 1), count)};
}

/* Corners have x and z in cells, and are in the order of z. */
static void raise_row(skl_samples *samples, const skirl_vec3 corners[3], uint32_t row) {
    float z = skl_clamp((float)row, corners[0].z, corners[2].z);
    const skirl_vec3 *bent =
        z < corners[1].z || corners[1].z == corners[2].z ? corners : corners + 1;
    skirl_vec3 a = skl_mix3(corners[0], corners[2],
                            (z - corners[0].z) / skl_max(corners[2].z - corners[0].z, FLT_MIN));
    skirl_vec3 b =
        skl_mix3(bent[0], bent[1], (z - bent[0].z) / skl_max(bent[1].z - bent[0].z, FLT_MIN));
    run columns = run_between(skl_min(a.x, b.x), skl_max(a.x, b.x), samples->counts[0] - 2);
    for (uint32_t column = columns.first; column < columns.end; column++) {
        float own = fabsf(b.x - a.x) < EDGE_SLACK
                        ? skl_max(a.y, b.y)
                        : skl_mix(a.y, b.y, skl_clamp(((float)column - a.x) / (b.x - a.x), 0, 1));
        float *height = height_at(samples, column, row);
        *height = skl_max(*height, own);
    }
}

static void raise_triangle(skl_samples *samples, const skl_mesh *mesh, uint32_t triangle,
                           skirl_vec3 least) {
    skirl_vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        skirl_vec3 point = mesh->points[skl_corner_point(mesh, triangle, i)];
        skirl_vec3 corner = {(point.x - least.x) / samples->cell.x, point.y,
                             (point.z - least.z) / samples->cell.z};
        uint32_t at = i;
        for (; at > 0 && corners[at - 1].z > corner.z; at--) {
            corners[at] = corners[at - 1];
        }
        corners[at] = corner;
    }
    run rows = run_between(corners[0].z, corners[2].z, samples->counts[2] - 2);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        raise_row(samples, corners, row);
    }
}

skirl_result skl_bake_top(const skl_oven *oven, const skl_mesh *mesh, uint32_t columns,
                          uint32_t rows, float depth, skl_samples *samples) {
    skl_box box = skl_mesh_box(mesh);
    skirl_vec3 size = skl_sub(box.max, box.min);
    if (skl_min(size.x, size.z) < LEAST_WIDTH * skl_peak(size)) {
        return SKL_FAIL(oven->error, SKIRL_ERROR_INVALID, "mesh has no area as seen from above");
    }
    SKL_TRY(begin(oven, columns, rows, size, samples));
    SKL_TRY(
        skl_check_coverage(oven, mesh, (skirl_vec3){1 / samples->cell.x, 0, 1 / samples->cell.z}));
    for (uint32_t i = 0; i < skl_sample_count(samples); i++) {
        samples->values[i] = NO_HEIGHT;
    }
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        raise_triangle(samples, mesh, i, box.min);
    }
    samples->centre = skl_mix3(box.min, box.max, 0.5F);
    finish(samples, box.min.y, box.max.y, depth);
    return SKIRL_OK;
}
