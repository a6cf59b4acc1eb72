/* Skirl: rigid bodies, and their breaking. See skirl/bodies.h. */
#ifndef SKIRL_RIGID_H
#define SKIRL_RIGID_H

#include "skirl/bodies.h"

#define SKIRL_MAX_FRAGMENTS 1024 /* Of one body. */

typedef struct skirl_rigid_desc {
    size_t size;
    skirl_primitive shape;  /* A plane is a thin box. BOX */
    const skirl_mesh *mesh; /* In place of the shape. It collides as its convex hull. NULL */
    skirl_vec3 position;    /* {0, 0, 0} */
    skirl_quat rotation;    /* None */
    skirl_vec3 scale;       /* The full size, or a mesh's scale. {1, 1, 1} */
    skirl_vec3 velocity;    /* {0, 0, 0} */
    skirl_vec3 spin;        /* Radians a second about this axis. {0, 0, 0} */

    float mass;              /* kg. 1 */
    float density;           /* kg/m³. Above 0, it gives the mass instead. 0 */
    skirl_material material; /* {0.3, 0, 0.3, 0} */
    float drag;              /* The rate at which it loses its velocity, 1/s. 0 */
    float angular_drag;      /* Likewise, its spin. 0 */
    float wind_response;     /* Scales the wind's drag. Still air has none. 0 to 10. 0 */
    bool is_anchored;        /* It stands still, whatever hits it, until it breaks. false */

    uint32_t fragment_count; /* Voronoi pieces that it breaks into. Under 2 it never does. 0 */
    float break_impulse;     /* N·s of one blow. 10 */
    float fragment_lifetime; /* Seconds until the debris has shrunk away. 0: never. 5 */
    float dust;              /* Scales the dust that breaking raises. 0 to 10. 1 */

    float rolling_resistance; /* As a share of the load. A pair has the greater. 0 to 1. 0.01 */
} skirl_rigid_desc;
SKIRL_DEFAULTS(skirl_rigid)

/* `body` may be NULL. */
SKIRL_API skirl_result skirl_rigid_create(skirl_world *world, const skirl_rigid_desc *desc,
                                          skirl_body *body);

/* Breaks it in the next tick, whatever its break_impulse. */
SKIRL_API skirl_result skirl_rigid_break(skirl_world *world, skirl_body body);

/* A piece at the drawn moment. Piece 0 is the whole body, placed as its desc places it. A
 * fragment's transform carries it from where it lies within the whole. */
typedef struct skirl_transform {
    size_t size; /* Set this to sizeof before the call. */
    skirl_vec3 position;
    skirl_quat rotation;
    skirl_vec3 velocity; /* Of its centre of mass. */
    skirl_vec3 spin;
    float scale; /* 1, falling as debris shrinks away. 0 for a piece that is not there. */
    bool is_asleep;
} skirl_transform;

/* On the GPU it is that of a few frames back, and up to date after skirl_world_wait. */
SKIRL_API skirl_result skirl_rigid_get_transform(skirl_world *world, skirl_body body,
                                                 uint32_t piece, skirl_transform *transform);

/* As skirl_collider_get_force, but of the rigid bodies that hit the collider or rest on it. */
SKIRL_API skirl_result skirl_collider_get_rigid_force(skirl_world *world, skirl_collider collider,
                                                      skirl_vec3 *force, skirl_vec3 *torque);

#endif
