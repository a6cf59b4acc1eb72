/* Skirl: loose particles in the XPBD solver: a position-based liquid for small splashes, and sand.
 * They need no tank. For a body of water use skirl/fluid.h. See skirl/bodies.h. */
#ifndef SKIRL_GRAINS_H
#define SKIRL_GRAINS_H

#include "skirl/bodies.h"

typedef enum skirl_grains_type {
    SKIRL_GRAINS_LIQUID, /* Density constraints keep its volume. */
    SKIRL_GRAINS_SAND    /* Its grains collide with friction, and heap up. */
} skirl_grains_type;

typedef struct skirl_grains_desc {
    size_t size;
    skirl_grains_type type;  /* LIQUID */
    uint32_t particle_count; /* Exactly so many fill the shape. 2000 */
    skirl_primitive shape;   /* Any but a plane. BOX */
    skirl_vec3 position;     /* {0, 0, 0} */
    skirl_quat rotation;     /* None */
    skirl_vec3 scale;        /* The full size. {1, 1, 1} */
    skirl_vec3 velocity;     /* {0, 0, 0} */

    float density;   /* kg/m³. 0: 1000, or 1600 for sand */
    float viscosity; /* Of a liquid, from 0 for water to 1 for syrup. 0.05 */
    float cohesion;  /* Of a liquid: how strongly it beads. 0 to 1. 0.1 */
    /* Sand's friction is also the slope of its heaps. A liquid ignores it. {0.6, 0, 0, 0} */
    skirl_material material;
} skirl_grains_desc;
SKIRL_DEFAULTS(skirl_grains)

/* `body` may be NULL. */
SKIRL_API skirl_result skirl_grains_create(skirl_world *world, const skirl_grains_desc *desc,
                                           skirl_body *body);

#endif
