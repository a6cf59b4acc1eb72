/* Making the strips of the stock shapes. */
#ifndef SKL_DRAW_STRIPS_H
#define SKL_DRAW_STRIPS_H

#include "draw/shape_shared.h"

#define SKL_MOST_SIDES 96

/* With no `vertices`, it only counts. */
typedef struct skl_strip_builder {
    skl_shape_vertex *vertices;
    uint32_t count;
    uint32_t face, part;
    skirl_quat rotation; /* These two place what is added. */
    skirl_vec3 offset;
} skl_strip_builder;

/* A point of a round shape's outline, from the top down. */
typedef struct skl_outline_point {
    float radius, y;
    float normal_out, normal_y;
    float cap;
} skl_outline_point;

/* shapes.c */

/* `shape` is as shapes.h numbers them. A round one has so many sides. */
void skl_add_shape(skl_strip_builder *mesh, uint32_t shape, uint32_t sides);

/* `count` is even, and the first triangle is clockwise from outside. */
void skl_add_strip(skl_strip_builder *mesh, const skl_shape_vertex *strip, uint32_t count);
void skl_add_band(skl_strip_builder *mesh, skl_outline_point upper, skl_outline_point lower,
                  uint32_t sides);

/* models.c. Each is measured in the radius of its rope, grain or agent. */

void skl_add_tube(skl_strip_builder *mesh, uint32_t sides);
void skl_add_link(skl_strip_builder *mesh, uint32_t sides);
void skl_add_grain(skl_strip_builder *mesh, uint32_t sides);
void skl_add_walker(skl_strip_builder *mesh, uint32_t sides);
void skl_add_bird(skl_strip_builder *mesh, uint32_t sides);

#endif
