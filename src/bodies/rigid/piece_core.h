/* A core: the convex solid that a rounding grows into a piece or a collider. piece_core.wgsl is its
 * twin. */
#ifndef SKL_BODIES_PIECE_CORE_H
#define SKL_BODIES_PIECE_CORE_H

#include "bodies/rigid/piece.h"
#include "bodies/rigid/piece_rules_shared.h"

/* It is placed from the centre of a pair's owner, along the solver's axes. */
typedef struct skl_core {
    uint32_t kind;
    skirl_vec3 centre;
    skirl_quat rotation;
    skirl_vec3 size; /* The half size of a box or a drum. */
    float rounding;
    float scale; /* Of its hull rows. */
    const skl_vec4 *rows;
    uint32_t plane_count, sample_count;
} skl_core;

/* A flat side of a core, or a line or a point. */
typedef struct skl_side {
    skirl_vec3 normal;
    uint32_t count;
    skirl_vec3 corners[SKL_FACE_CORNERS]; /* In order, either way round. */
} skl_side;

/* Where two cores are nearest. */
typedef struct skl_closest {
    skirl_vec3 normal; /* From the second to the first... */
    float separation;  /* ...and how far apart they are along it. */
    skirl_vec3 point, other_point;
} skl_closest;

/* piece_core.c */

skirl_vec3 skl_core_size(skirl_vec3 half_size, float rounding);
skl_core skl_core_of(const skl_arrays *at, const skl_piece *piece, skirl_vec3 centre);

/* In the core's own frame, as is `toward`. A drum's first two lie farthest that way, so that it
 * rolls. A box or a drum has SKL_PLAIN_SAMPLES, of which some may be the same. */
skirl_vec3 skl_core_sample(const skl_core *core, uint32_t index, skirl_vec3 toward);

/* Its farthest point in a direction, and the side that faces that way. */
skirl_vec3 skl_core_support(const skl_core *core, skirl_vec3 toward);
void skl_core_side(const skl_core *core, skirl_vec3 toward, skl_side *side);

static inline float skl_separation(const skl_core *core, const skl_core *other, skirl_vec3 normal) {
    return skl_dot(normal, skl_sub(skl_core_support(core, skl_scale(normal, -1)),
                                   skl_core_support(other, normal)));
}

/* piece_closest.c */

/* The first core moves by `travel`, and `guess` is a unit vector. They are followed no further once
 * they are `enough` apart, and then the points mean nothing. For cores that are fast and do meet,
 * it gives the `lead`: how far the first has gone by then. */
skl_closest skl_find_closest(const skl_core *core, const skl_core *other, skirl_vec3 travel,
                             skirl_vec3 guess, float enough, skirl_vec3 *lead);

#endif
