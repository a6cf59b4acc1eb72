/* Reading and writing a berth. berth.wgsl is its twin. */
#ifndef SKL_FIELDS_BERTH_H
#define SKL_FIELDS_BERTH_H

#include "fields/berth_shared.h"
#include "fields/solids.h"

#include <string.h>

typedef struct skl_berth {
    skl_basin basin;
    uint32_t words[];
} skl_berth;

/* What a berth must have room for. */
typedef struct skl_berth_room {
    uint32_t vertices, faces, pieces, planes;
} skl_berth_room;

/* A fluid as it stands between two substeps. Each is memory on the CPU, and else a WGPUBuffer. */
typedef struct skl_shore {
    void *berth, *nodes, *table;
    uint32_t table_start; /* A word. */
} skl_shore;

static inline skl_vec4 skl_berth_row(const skl_berth *berth, uint32_t at) {
    skl_vec4 row;
    memcpy(&row, berth->words + at, sizeof row);
    return row;
}

static inline skirl_vec3 skl_berth_vector(const skl_berth *berth, uint32_t at) {
    return skl_row_vector(skl_berth_row(berth, at));
}

static inline void skl_set_berth_row(skl_berth *berth, uint32_t at, skirl_vec3 vector, float last) {
    memcpy(berth->words + at, &(skl_vec4){vector.x, vector.y, vector.z, last}, sizeof(skl_vec4));
}

/* The first word of a cell's marks. */
static inline uint32_t skl_marks_at(const skl_basin *basin, uint32_t x, uint32_t y, uint32_t z) {
    skl_uvec4 bits = basin->mark_bits;
    uint32_t layer = z & ((1U << bits.z) - 1);
    uint32_t row = layer << bits.y | (y & ((1U << bits.y) - 1));
    return SKL_MARK_KINDS * (row << bits.x | (x & ((1U << bits.x) - 1)));
}

/* A piece's surface, near a point that is so far from its centre. */
static inline skl_surface skl_berthed_surface(const skl_berth *berth, uint32_t piece,
                                              skirl_vec3 lever) {
    skirl_quat rotation = skl_row_rotation(skl_berth_row(berth, piece + SKL_BERTH_ROTATION));
    float scale = skl_berth_row(berth, piece + SKL_BERTH_SPIN).w;
    skl_vec4 planes = skl_berth_row(berth, piece + SKL_BERTH_PLANES);
    skirl_vec3 point = skl_scale(skl_rotate(skl_quat_inverse(rotation), lever), 1 / scale);
    skl_surface surface = {{0, 1, 0}, -1.0e9F};
    if (planes.y == 0) {
        skl_vec4 size = skl_berth_row(berth, piece + SKL_BERTH_HALF_SIZE);
        skl_vec4 centre = skl_berth_row(berth, piece + SKL_BERTH_FORM);
        surface = skl_surface_near(&(skl_form){(uint32_t)centre.w, skl_row_vector(size), size.w},
                                   skl_sub(point, skl_row_vector(centre)), 0, (skirl_vec3){0});
    }
    for (uint32_t i = 0; i < (uint32_t)planes.y; i++) {
        skl_vec4 plane = skl_berth_row(berth, berth->basin.planes + 4 * ((uint32_t)planes.x + i));
        float gap = skl_dot(skl_row_vector(plane), point) - plane.w;
        surface = gap > surface.gap ? (skl_surface){skl_row_vector(plane), gap} : surface;
    }
    return (skl_surface){skl_rotate(rotation, surface.normal), surface.gap * scale};
}

#endif
