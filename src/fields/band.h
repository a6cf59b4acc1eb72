/* The samples of a distance field that lie near its mesh, and so have exact distances. Lengths are
 * in cells, and a sample's place is its numbers along x, y and z. */
#ifndef SKL_FIELDS_BAND_H
#define SKL_FIELDS_BAND_H

#include "fields/bake.h"

/* It takes in the thinnest shell, and what the spline reads round that. */
#define SKL_BAND_CELLS 3.0F
#define SKL_NO_FACET UINT32_MAX

/* A sample's marks. The first three are that a triangle cuts its edge to the next along an axis. */
#define SKL_CUT_ALONG(axis) (1U << (axis))
#define SKL_ON_SURFACE 8U
#define SKL_OUTSIDE 16U
#define SKL_SETTLED 32U /* Its distance is final. */

typedef struct skl_facet {
    skirl_vec3 corners[3];
    skirl_vec3 normal;
} skl_facet;

typedef struct skl_band {
    uint32_t counts[3], strides[3];
    uint32_t count;
    skl_facet *facets;
    float *distances;  /* Never over SKL_BAND_CELLS. */
    uint32_t *nearest; /* A facet, or SKL_NO_FACET. */
    uint8_t *marks;
} skl_band;

static inline skirl_vec3 skl_band_place(const skl_band *band, uint32_t sample) {
    uint32_t line = sample / band->counts[0];
    uint32_t layer = line / band->counts[2];
    return (skirl_vec3){(float)(sample % band->counts[0]), (float)layer,
                        (float)(line % band->counts[2])};
}

skirl_vec3 skl_nearest_on_facet(const skl_facet *facet, skirl_vec3 place);

/* Finds the distances, marks what is outside, and makes the rest negative. The grid's border must
 * be clear of the mesh. Free the band whatever the result. */
skirl_result skl_band_make(const skl_oven *oven, const skl_mesh *mesh, const skl_samples *grid,
                           skl_band *band);
void skl_band_free(const skirl_allocator *allocator, skl_band *band);

#endif
