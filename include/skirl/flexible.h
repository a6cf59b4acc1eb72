/* Skirl: bodies that bend: cloth, ropes and chains, and soft bodies. See skirl/bodies.h. */
#ifndef SKIRL_FLEXIBLE_H
#define SKIRL_FLEXIBLE_H

#include "skirl/bodies.h"

#define SKIRL_MAX_CLOTH_RESOLUTION 1024
#define SKIRL_MAX_ROPE_SEGMENTS 4096
#define SKIRL_MAX_SOFT_RESOLUTION 64
#define SKIRL_MAX_PINS 65535 /* Of one body. */

/* Holds a vertex where it starts, relative to a collider, to a rigid body, or with neither to the
 * frame that skirl_body_move_pins moves. A rigid body is pulled in its turn. */
typedef struct skirl_pin {
    uint32_t vertex;
    skirl_collider collider;
    skirl_body body;
} skirl_pin;

typedef struct skirl_cloth_desc {
    size_t size;
    /* A grid is a unit square in XZ. Vertex `column + row * columns` has u along x and v along z.
     * A mesh replaces it. */
    uint32_t columns, rows; /* Vertices, from 2. 32, 32 */
    const skirl_mesh *mesh; /* NULL */
    skirl_vec3 position;    /* {0, 0, 0} */
    skirl_quat rotation;    /* None */
    skirl_vec3 scale;       /* {1, 1, 1} */
    skirl_vec3 velocity;    /* {0, 0, 0} */
    const skirl_pin *pins;  /* Copied. NULL */
    uint32_t pin_count;

    float mass;    /* kg, in all. 1 */
    float density; /* kg/m³ of its fibres. Soaked, it sinks in anything lighter. 1500 */
    /* 0 to 1. A hanging metre stretches at its top by 0.3 (1 - stiffness)⁴. 0.8 */
    float stiffness;
    /* 0 to 1: from silk to card. Twice so many metres, over an edge, droop by 43°. 0.05 */
    float bending;
    float damping;           /* The share of its flapping that a sixtieth of a second takes. 0.01 */
    float wind_response;     /* Scales the lift and drag of air, still or not. 0 to 10. 0.5 */
    float tear_force;        /* Newtons that one thread, an edge of its mesh, bears. 0: any */
    float thickness;         /* 0: 0.7 of the distance between vertices, up to 8 cm */
    float absorbency;        /* The share of itself that it soaks in a second. 0 is waterproof. 1 */
    bool self_collision;     /* false */
    bool meets_bodies;       /* Else it meets only colliders and fluids, and costs less. true */
    skirl_material material; /* {0.5, 0, 0, 0} */
} skirl_cloth_desc;
SKIRL_DEFAULTS(skirl_cloth)

/* In each of these, `body` may be NULL. */
SKIRL_API skirl_result skirl_cloth_create(skirl_world *world, const skirl_cloth_desc *desc,
                                          skirl_body *body);

typedef struct skirl_rope_desc {
    size_t size;
    skirl_vec3 start, end; /* Of vertices 0 and `segments`. {0, 0, 0}, {0, -1, 0} */
    /* It starts with a sag if this is more than from start to end, and is never less. 0 */
    float length;
    uint32_t segments;     /* 20 */
    float radius;          /* 0.02 */
    skirl_vec3 velocity;   /* {0, 0, 0} */
    const skirl_pin *pins; /* Copied. NULL */
    uint32_t pin_count;

    float mass;      /* kg, in all. 0: from its size and density */
    float density;   /* kg/m³. 0: 1200, or 7800 for a chain */
    float stiffness; /* As cloth's. Pins never let a load stretch it more than its weight. 0.9 */
    float bending;   /* As cloth's. A chain has none. 0.05 */
    float damping;   /* 0.01 */
    float wind_response;     /* 0.5 */
    float break_force;       /* N. 0: any */
    bool is_chain;           /* Each segment is a link. false */
    bool self_collision;     /* false */
    bool meets_bodies;       /* true */
    skirl_material material; /* {0.5, 0, 0, 0} */
} skirl_rope_desc;
SKIRL_DEFAULTS(skirl_rope)

SKIRL_API skirl_result skirl_rope_create(skirl_world *world, const skirl_rope_desc *desc,
                                         skirl_body *body);

typedef struct skirl_soft_desc {
    size_t size;
    skirl_primitive shape;  /* Any but a plane. SPHERE */
    uint32_t resolution;    /* Vertices across the shape, from 3. 10 */
    const skirl_mesh *mesh; /* In place of the shape. NULL */
    skirl_vec3 position;    /* {0, 0, 0} */
    skirl_quat rotation;    /* None */
    skirl_vec3 scale;       /* {1, 1, 1} */
    skirl_vec3 velocity;    /* {0, 0, 0} */
    const skirl_pin *pins;  /* Copied. NULL */
    uint32_t pin_count;

    float mass;                /* kg. 1 */
    float stiffness;           /* 0 to 1: from a slack bag through jelly to rubber. 0.5 */
    float damping;             /* The share of its wobble that a sixtieth of a second takes. 0.05 */
    float pressure;            /* The volume that it tends to, over its shape's. 0.1 to 10. 1 */
    float volume_conservation; /* 0 to 1. 0.9 */
    float tear_strain;         /* Its skin tears where it stretches by this share. 0: never */
    bool meets_bodies;         /* true */
    skirl_material material;   /* {0.5, 0, 0, 0} */
} skirl_soft_desc;
SKIRL_DEFAULTS(skirl_soft)

SKIRL_API skirl_result skirl_soft_create(skirl_world *world, const skirl_soft_desc *desc,
                                         skirl_body *body);

/* Where the frame of the body's plain pins is at the end of the next step. It starts at the desc's
 * position and rotation; a rope's starts at `start`, with no rotation. */
SKIRL_API skirl_result skirl_body_move_pins(skirl_world *world, skirl_body body,
                                            skirl_vec3 position, skirl_quat rotation);

/* Puts that frame there at once. If it holds the body's first fixed pin, the body jumps with it, as
 * one does with a teleported collider. */
SKIRL_API skirl_result skirl_body_teleport_pins(skirl_world *world, skirl_body body,
                                                skirl_vec3 position, skirl_quat rotation);

/* Lets go of so many pins from `first`, in the order of the desc, or of as many as there are. */
SKIRL_API skirl_result skirl_body_release_pins(skirl_world *world, skirl_body body, uint32_t first,
                                               uint32_t count);

#endif
