/* The primitives and the bodies' models as triangle strips, the round ones at several levels of
 * detail. Each strip has an even length and repeated ends, so copies of it can follow each other.
 */
#ifndef SKL_DRAW_SHAPES_H
#define SKL_DRAW_SHAPES_H

#include "draw/shape_shared.h"
#include "gpu/record.h"

#define SKL_PRIMITIVES (SKIRL_PRIMITIVE_ICOSAHEDRON + 1)
#define SKL_SHAPE_DETAILS 6

/* A shape is a skirl_primitive, or one of these. */
enum {
    SKL_SHAPE_TUBE = SKL_PRIMITIVES,
    SKL_SHAPE_LINK,
    SKL_SHAPE_GRAIN,
    SKL_SHAPE_WALKER,
    SKL_SHAPE_BIRD,
    SKL_SHAPES
};

typedef struct skl_strip {
    uint32_t first, count;
} skl_strip;

typedef struct skl_shapes {
    WGPUBuffer vertices;
    skl_strip strips[SKL_SHAPES][SKL_SHAPE_DETAILS]; /* Empty past a shape's last detail. */
} skl_shapes;

skirl_result skl_shapes_create(skl_gpu *gpu, const skirl_allocator *allocator, skirl_error *error,
                               skl_shapes *shapes);

/* The least detail at which a primitive's curve of that radius has no visible corners. */
uint32_t skl_shape_detail(skirl_primitive shape, float radius_pixels);

/* How a primitive's strip takes a full size. */
typedef struct skl_shape_fit {
    skirl_vec3 scale;
    float cap_offset;
    float bevel; /* The radius to which a box's edges seem rounded. */
} skl_shape_fit;

skl_shape_fit skl_fit_shape(skirl_primitive shape, skirl_vec3 size);

#endif
