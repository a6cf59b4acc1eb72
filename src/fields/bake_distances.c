/* Distance fields. The band round the mesh is exact, but that parts too thin for the grid are
 * thickened; the rest follows from it. Lengths are in cells. */
#include "fields/bake.h"

#include "base/alloc.h"
#include "fields/band.h"
#include "fields/collider_shared.h"

#include <float.h>

/* Half of the thinnest part. The spline blunts its middle by up to half a cell. */
#define LEAST_HALF_THICKNESS 1.0F
#define BLUNTING 0.375F /* By so much on average, the deepest sample misses the middle. */

#define LEAST_DEPTH 0.5F /* A mesh with no sample so far inside it is all shell. */
#define MARGIN 3.0F      /* Round the box: the thickening, and what the spline reads. */
#define UNKNOWN 1.0e6F

/* The first of the eight samples round a place that is within the grid. */
static uint32_t corner_of(const skl_band *band, skirl_vec3 place) {
    return (uint32_t)place.x + (uint32_t)place.y * band->strides[1] +
           (uint32_t)place.z * band->strides[2];
}

static float distance_at(const skl_band *band, skirl_vec3 place) {
    const float *first = band->distances + corner_of(band, place);
    float lines[4];
    for (uint32_t i = 0; i < 4; i++) {
        const float *line = first + (i / 2 * band->strides[1] + i % 2 * band->strides[2]);
        lines[i] = skl_mix(line[0], line[1], place.x - floorf(place.x));
    }
    float along = place.z - floorf(place.z);
    return skl_mix(skl_mix(lines[0], lines[1], along), skl_mix(lines[2], lines[3], along),
                   place.y - floorf(place.y));
}

/* How far the surface must move out at a point, for its part to be thick enough: there is open air
 * on both sides of a thin one. The short probe finds a sheet close beside something else. */
static float thickening_at(const skl_band *band, skirl_vec3 point, skirl_vec3 normal) {
    static const float probes[] = {0.7F, 2 * LEAST_HALF_THICKNESS};
    float openness = 0;
    for (size_t i = 0; i < SKL_COUNT(probes); i++) {
        float air = skl_min(distance_at(band, skl_add_scaled(point, normal, probes[i])),
                            distance_at(band, skl_add_scaled(point, normal, -probes[i])));
        openness = skl_max(openness, air / probes[i]);
    }
    return LEAST_HALF_THICKNESS * skl_min(openness, 1);
}

/* Where parts of a mesh overlap, their faces within each other are no surface. A true one has a
 * sample outside it close by, even where it runs through the samples themselves. */
static bool is_buried(const skl_band *band, skirl_vec3 point) {
    const uint8_t *first =
        band->marks + corner_of(band, skl_sub(point, (skirl_vec3){0.5F, 0.5F, 0.5F}));
    uint32_t marks = 0;
    for (uint32_t i = 0; i < 27; i++) {
        marks |= first[i % 3 + i / 3 % 3 * band->strides[1] + i / 9 * band->strides[2]];
    }
    return !(marks & SKL_OUTSIDE);
}

/* Thickening can bring a neighbour's facet nearer than a sample's own. */
static float outside_distance(const skl_band *band, uint32_t sample, float *thickening) {
    skirl_vec3 place = skl_band_place(band, sample);
    float least = band->distances[sample];
    for (uint32_t way = 0; way < 7; way++) {
        uint32_t stride = way ? band->strides[(way - 1) / 2] : 0;
        uint32_t other = way % 2 ? sample + stride : sample - stride;
        uint32_t facet = other < band->count ? band->nearest[other] : SKL_NO_FACET;
        if (facet == SKL_NO_FACET || (way > 0 && facet == band->nearest[sample])) {
            continue;
        }
        skirl_vec3 point = skl_nearest_on_facet(&band->facets[facet], place);
        float own = thickening_at(band, point, band->facets[facet].normal);
        least = skl_min(least, skl_length(skl_sub(point, place)) - own);
        *thickening = skl_max(*thickening, own);
    }
    return least;
}

/* Returns the most that it thickened any part. */
static float settle_solid(skl_band *band, float *values) {
    float thickening = 0;
    for (uint32_t i = 0; i < band->count; i++) {
        values[i] = band->marks[i] & SKL_OUTSIDE ? UNKNOWN : -UNKNOWN;
        if (band->nearest[i] == SKL_NO_FACET) {
            continue;
        }
        if (band->marks[i] & SKL_OUTSIDE) {
            values[i] = outside_distance(band, i, &thickening);
        } else {
            const skl_facet *facet = &band->facets[band->nearest[i]];
            skirl_vec3 point = skl_nearest_on_facet(facet, skl_band_place(band, i));
            if (is_buried(band, point)) {
                continue;
            }
            values[i] = band->distances[i] - thickening_at(band, point, facet->normal);
        }
        band->marks[i] |= SKL_SETTLED;
    }
    return thickening;
}

static void settle_shell(skl_band *band, float *values) {
    for (uint32_t i = 0; i < band->count; i++) {
        bool is_near = band->nearest[i] != SKL_NO_FACET;
        values[i] = is_near ? fabsf(band->distances[i]) : UNKNOWN;
        band->marks[i] = is_near ? SKL_OUTSIDE | SKL_SETTLED : SKL_OUTSIDE;
    }
}

/* The distance at which a front arrives, from the earlier neighbour along each axis (Zhao, "A fast
 * sweeping method for Eikonal equations", 2005). */
static float arrival(skirl_vec3 from) {
    float first = skl_least(from);
    float second = skl_clamp(from.z, skl_min(from.x, from.y), skl_max(from.x, from.y)) - first;
    float third = skl_peak(from) - first;
    if (second >= 1) {
        return first + 1;
    }
    float of_two = (second + sqrtf(2 - second * second)) / 2;
    if (third >= of_two) {
        return first + of_two;
    }
    float sum = second + third;
    return first + (sum + sqrtf(sum * sum - 3 * (second * second + third * third - 1))) / 3;
}

static void advance_front(const skl_band *band, float *values, const uint32_t at[3]) {
    uint32_t sample = at[0] + at[1] * band->strides[1] + at[2] * band->strides[2];
    if (band->marks[sample] & SKL_SETTLED) {
        return;
    }
    float side = band->marks[sample] & SKL_OUTSIDE ? 1.0F : -1.0F;
    float from[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t stride = band->strides[axis];
        float before = at[axis] > 0 ? side * values[sample - stride] : UNKNOWN;
        float after = at[axis] + 1 < band->counts[axis] ? side * values[sample + stride] : UNKNOWN;
        from[axis] = skl_min(before, after);
    }
    float distance = skl_max(arrival((skirl_vec3){from[0], from[1], from[2]}), 0);
    values[sample] = side * skl_min(side * values[sample], distance);
}

static void sweep_towards(const skl_band *band, float *values, uint32_t corner) {
    const uint32_t *counts = band->counts;
    for (uint32_t y = 0; y < counts[1]; y++) {
        for (uint32_t z = 0; z < counts[2]; z++) {
            uint32_t at[] = {0, corner & 2U ? counts[1] - 1 - y : y,
                             corner & 4U ? counts[2] - 1 - z : z};
            for (uint32_t x = 0; x < counts[0]; x++) {
                at[0] = corner & 1U ? counts[0] - 1 - x : x;
                advance_front(band, values, at);
            }
        }
    }
}

/* A front goes in a straight line, so one sweep towards each corner finds them all. */
static void spread_from_band(const skl_band *band, float *values) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        sweep_towards(band, values, corner);
    }
}

static float least_of(const float *values, uint32_t count) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        least = skl_min(least, values[i]);
    }
    return least;
}

/* The Laplacian of a distance is twice the mean curvature. Nothing counts as sharper than the
 * largest ball within, so that a box is flat in spite of its edges. */
static float mean_curvature(const skl_band *band, const float *values, float thickness) {
    float sharpest = 2 / thickness;
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = band->strides[1]; i < band->count - band->strides[1]; i++) {
        if (values[i] < -0.5F || values[i] >= 0.5F) {
            continue;
        }
        float laplacian = 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            uint32_t stride = band->strides[axis];
            laplacian += values[i - stride] + values[i + stride] - 2 * values[i];
        }
        sum += skl_clamp(laplacian / 2, -sharpest, sharpest);
        count++;
    }
    return skl_max((float)(sum / skl_max_u32(count, 1)), 0);
}

static void fill_from(skl_band *band, float half_shell, bool is_hollow, skl_samples *samples) {
    float *values = samples->values;
    float growth = half_shell;
    if (is_hollow || least_of(band->distances, band->count) > -LEAST_DEPTH) {
        settle_shell(band, values);
        spread_from_band(band, values);
        for (uint32_t i = 0; i < band->count; i++) {
            values[i] -= half_shell;
        }
        samples->thickness = 2 * half_shell * samples->cell.x;
    } else {
        growth = settle_solid(band, values);
        spread_from_band(band, values);
        samples->thickness = 2 * (BLUNTING - least_of(values, band->count)) * samples->cell.x;
    }
    float cell = samples->cell.x;
    samples->curvature = mean_curvature(band, values, samples->thickness / cell) / cell;
    samples->half_size = skl_add_scaled(samples->half_size, samples->cell, growth);
}

skirl_result skl_bake_distances(const skl_oven *oven, const skl_mesh *mesh, uint32_t resolution,
                                float thickness, bool is_hollow, skl_samples *samples) {
    skl_box box = skl_mesh_box(mesh);
    skirl_vec3 size = skl_sub(box.max, box.min);
    float cell = (skl_peak(size) + thickness) / (float)resolution;
    *samples = (skl_samples){.form = SKL_FORM_DISTANCES,
                             .centre = skl_mix3(box.min, box.max, 0.5F),
                             .half_size = skl_scale(size, 0.5F),
                             .cell = {cell, cell, cell}};
    const float sides[] = {size.x, size.y, size.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        samples->counts[axis] = (uint32_t)((sides[axis] + thickness) / cell + 2 * MARGIN + 1.99F);
    }
    SKL_TRY(skl_check_coverage(oven, mesh, (skirl_vec3){1 / cell, 1 / cell, 1 / cell}));
    SKL_TRY(skl_reserve_samples(oven, samples));
    skl_band band;
    skirl_result result = skl_band_make(oven, mesh, samples, &band);
    if (result == SKIRL_OK) {
        fill_from(&band, skl_max(thickness / cell / 2, LEAST_HALF_THICKNESS), is_hollow, samples);
    }
    skl_band_free(oven->allocator, &band);
    return result;
}
