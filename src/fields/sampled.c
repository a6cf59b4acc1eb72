/* Samples are read through a quadratic B-spline. It keeps a plane exact and never overshoots, and
 * its normals are continuous, which those of a linear blend are not. */
#include "fields/sampled.h"

#include "fields/solids.h"

#include <string.h>

static const skirl_vec3 up = {0, 1, 0};

void skl_write_grid(skl_vec4 *grid, const skl_bake *bake, skirl_vec3 scale) {
    const skl_samples *samples = &bake->samples;
    skirl_vec3 cell = skl_mul(samples->cell, scale);
    skirl_vec3 size = skl_magnitudes(scale);
    skirl_vec3 half = skl_mul(samples->half_size, size);
    float sureness = skl_least(size) / skl_peak(size);
    float thickness = samples->thickness * skl_least(size);
    float curvature = 3 * samples->curvature / (size.x + size.y + size.z);
    if (samples->form == SKL_FORM_HEIGHTS) {
        skirl_vec3 steepest = {samples->steepest.x * cell.y / cell.x, 1,
                               samples->steepest.y * cell.y / cell.z};
        sureness = 1 / skl_length(steepest);
        thickness = 2 * skl_least(half);
    }
    const uint32_t *counts = samples->counts;
    grid[SKL_GRID_CENTRE] = skl_row_of(skl_mul(samples->centre, scale), sureness);
    grid[SKL_GRID_HALF_SIZE] = skl_row_of(half, thickness);
    grid[SKL_GRID_PER_METRE] = (skl_vec4){1 / cell.x, 1 / cell.y, 1 / cell.z, curvature};
    grid[SKL_GRID_COUNTS] = (skl_vec4){(float)counts[0], (float)counts[1], (float)counts[2],
                                       (float)bake->rows_from_end};
    memcpy(grid + SKL_GRID_ADDRESS, (const void *)&samples->values, sizeof samples->values);
}

/* Along one axis: the first of three samples, and their weights in the value and in its slope. */
typedef struct taps {
    uint32_t first;
    skirl_vec3 weights, slopes;
} taps;

static taps taps_at(float place) {
    uint32_t nearest = (uint32_t)(place + 0.5F);
    float past = place - (float)nearest;
    float before = 0.5F - past;
    float after = 0.5F + past;
    return (taps){nearest - 1,
                  {0.5F * before * before, 0.75F - past * past, 0.5F * after * after},
                  {-before, -2 * past, after}};
}

/* The value in one layer, as y, between its slopes along x and z. */
static skirl_vec3 blend_layer(const float *layer, size_t width, const taps *x, const taps *z) {
    const float *first = layer + z->first * width + x->first;
    skirl_vec3 lines[3];
    for (size_t i = 0; i < 3; i++) {
        lines[i] = (skirl_vec3){first[i], first[width + i], first[2 * width + i]};
    }
    skirl_vec3 values = {skl_dot(lines[0], z->weights), skl_dot(lines[1], z->weights),
                         skl_dot(lines[2], z->weights)};
    skirl_vec3 slopes = {skl_dot(lines[0], z->slopes), skl_dot(lines[1], z->slopes),
                         skl_dot(lines[2], z->slopes)};
    return (skirl_vec3){skl_dot(values, x->slopes), skl_dot(values, x->weights),
                        skl_dot(slopes, x->weights)};
}

/* A point in cells from the first sample, and the nearest place at which the spline can be read. */
typedef struct site {
    skirl_vec3 place, within;
    const float *values;
    size_t width;
} site;

static site site_of(const skl_vec4 *grid, skirl_vec3 from_centre) {
    skirl_vec3 last = skl_sub(skl_row_vector(grid[SKL_GRID_COUNTS]), (skirl_vec3){1, 1, 1});
    skirl_vec3 place =
        skl_add_scaled(skl_mul(from_centre, skl_row_vector(grid[SKL_GRID_PER_METRE])), last, 0.5F);
    site made = {place,
                 {skl_clamp(place.x, 1, last.x - 1), skl_clamp(place.y, 1, last.y - 1),
                  skl_clamp(place.z, 1, last.z - 1)},
                 .width = (size_t)grid[SKL_GRID_COUNTS].x};
    memcpy((void *)&made.values, grid + SKL_GRID_ADDRESS, sizeof made.values);
    return made;
}

static skl_surface plane_below(const skl_vec4 *grid, skirl_vec3 from_centre) {
    site at = site_of(grid, from_centre);
    taps x = taps_at(at.within.x);
    taps z = taps_at(at.within.z);
    skirl_vec3 ground = blend_layer(at.values, at.width, &x, &z);
    skirl_vec3 gradient = {-ground.x, 1, -ground.z};
    return skl_tangent_plane(at.place.y - ground.y,
                             skl_mul(gradient, skl_row_vector(grid[SKL_GRID_PER_METRE])));
}

/* The plane of a cliff goes on above its top, where there is no wall. So it looks again, at the
 * ground below the nearest point of that plane. */
static skl_surface height_surface(const skl_vec4 *grid, skirl_vec3 from_centre) {
    skl_surface first = plane_below(grid, from_centre);
    float back = skl_max(first.gap, 0);
    skl_surface second = plane_below(grid, skl_add_scaled(from_centre, first.normal, -back));
    second.gap += back * skl_dot(first.normal, second.normal);
    return skl_further(first, second);
}

/* Beyond the grid, it is the way from the surface to the grid's edge, and on from there. The law
 * of cosines gives its length even midway between two parts, where the gradient is short. */
static skl_surface distance_surface(const skl_vec4 *grid, skirl_vec3 from_centre) {
    site at = site_of(grid, from_centre);
    taps x = taps_at(at.within.x);
    taps y = taps_at(at.within.y);
    taps z = taps_at(at.within.z);
    size_t area = at.width * (size_t)grid[SKL_GRID_COUNTS].z;
    skirl_vec3 layers[3];
    for (size_t i = 0; i < 3; i++) {
        layers[i] = blend_layer(at.values + (y.first + i) * area, at.width, &x, &z);
    }
    skirl_vec3 values = {layers[0].y, layers[1].y, layers[2].y};
    skirl_vec3 gradient = {skl_dot((skirl_vec3){layers[0].x, layers[1].x, layers[2].x}, y.weights),
                           skl_dot(values, y.slopes),
                           skl_dot((skirl_vec3){layers[0].z, layers[1].z, layers[2].z}, y.weights)};
    float value = skl_dot(values, y.weights);
    skirl_vec3 outward = skl_normalize(gradient, up);
    skirl_vec3 beyond = skl_sub(at.place, at.within);
    if (skl_dot(beyond, beyond) > 0) {
        skirl_vec3 to_edge = skl_scale(gradient, value / skl_max(skl_length(gradient), 1));
        skirl_vec3 away = skl_add(to_edge, beyond);
        value = sqrtf(skl_max(value * value + skl_dot(beyond, skl_add(away, to_edge)), 0));
        outward = skl_normalize(away, up);
    }
    return skl_tangent_plane(value, skl_mul(outward, skl_row_vector(grid[SKL_GRID_PER_METRE])));
}

/* Its box gives a height field its sides and its floor. */
skl_surface skl_sampled_surface(const skl_vec4 *solid, skirl_vec3 centre, float radius) {
    const skl_vec4 *grid = skl_solid_grid(solid);
    skirl_vec3 from_centre = skl_sub(centre, skl_row_vector(grid[SKL_GRID_CENTRE]));
    skl_surface own = solid[SKL_SOLID_CENTRE].w == SKL_FORM_HEIGHTS
                          ? height_surface(grid, from_centre)
                          : distance_surface(grid, from_centre);
    own = skl_further(own, skl_box_surface(skl_row_vector(grid[SKL_GRID_HALF_SIZE]), from_centre));
    own.gap -= radius;
    return own;
}
