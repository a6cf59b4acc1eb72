/* What shaders are told of the bodies that they draw. */
#ifndef SKL_DRAW_FIGURE_SHARED_H
#define SKL_DRAW_FIGURE_SHARED_H

#include "base/vector.h"

/* A body is drawn in one of these forms, as a list of items. A primitive that can break has two. */
#define SKL_FIGURE_SKIN 0U   /* Triangles that follow particles. */
#define SKL_FIGURE_PIECES 1U /* Triangles that follow rigid pieces. */
#define SKL_FIGURE_PRIMITIVE 2U
#define SKL_FIGURE_ROPE 3U
#define SKL_FIGURE_CHAIN 4U
#define SKL_FIGURE_GRAINS 5U
#define SKL_FIGURE_WALKERS 6U
#define SKL_FIGURE_BIRDS 7U
#define SKL_FIGURE_FORMS 8U

#define SKL_FIGURE_IS_CLOTH 1U
#define SKL_FIGURE_IS_LIQUID 2U

/* Shaders read a skin's vertices and a shape's as words, whose first ten agree. */
#define SKL_SKIN_VERTEX_WORDS 10U
#define SKL_SHAPE_VERTEX_WORDS 12U

/* One body in one form. */
typedef struct skl_figure {
    skirl_color color;
    skirl_vec3 second_color;
    float variety;
    skirl_vec3 glow;
    float roughness;
    /* A primitive's scale; a mesh's breadth and thickness; a rope's radius, the length of a
     * segment, and its own. */
    skirl_vec3 size;
    float cap_offset;
    skirl_vec3 axis; /* The way that a rope ran when it was made. */
    float bevel;
    skl_vec2 stripes;
    float metallic;
    uint32_t flags;
    uint32_t first_item;  /* Among those of its draw. */
    uint32_t first_owner; /* Its first particle, or piece. */
    uint32_t first_face;
    uint32_t slot;
    uint32_t vertex_word; /* Where its skin is among all skins. */
    uint32_t triangle_word;
    uint32_t cuts; /* Each side of a skin's triangles is cut into so many. */
    uint32_t seed;
    skirl_vec3 half_size; /* Of a primitive, whole or broken. */
    float padding;
} skl_figure;

/* One draw, of all the figures that have one form and shape. */
typedef struct skl_figure_batch {
    skirl_vec3 origin; /* Of the solver's frame, from the eye. */
    float fraction;
    uint32_t first_figure;
    uint32_t figure_count;
    uint32_t first_vertex; /* Of its shape's strip. */
    uint32_t item_vertices;
    uint32_t reverses; /* 1 turns the winding round. */
    uint32_t shows_back;
    uint32_t padding_0;
    uint32_t padding_1;
} skl_figure_batch;

#endif
