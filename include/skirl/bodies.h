/* Skirl: what all bodies have in common. A body is anything that the XPBD solver moves: cloth, a
 * rope or a soft body (flexible.h), a rigid body (rigid.h), a crowd (crowd.h) or grains (grains.h).
 *
 * Positions, sizes and velocities are in the host's space, and so are their defaults, which suit
 * metres with Y up. Everything else is in SI units. Creating a body allocates, and the first of its
 * kind compiles pipelines. A call takes effect in the next tick. */
#ifndef SKIRL_BODIES_H
#define SKIRL_BODIES_H

#include "skirl/base.h"

#define SKIRL_MAX_BODIES 65536            /* In one world... */
#define SKIRL_MAX_BODY_PARTICLES 8388608U /* ...with so many particles between them. */

typedef enum skirl_body_kind {
    SKIRL_BODY_CLOTH = 1,
    SKIRL_BODY_ROPE,
    SKIRL_BODY_SOFT,
    SKIRL_BODY_GRAINS,
    SKIRL_BODY_RIGID,
    SKIRL_BODY_CROWD
} skirl_body_kind;

/* What was pinned to it falls. */
SKIRL_API skirl_result skirl_body_destroy(skirl_world *world, skirl_body body);

typedef struct skirl_body_info {
    size_t size; /* Set this to sizeof before the call. */
    skirl_body_kind kind;
    uint32_t particles;
    uint32_t pieces; /* Of a rigid body: itself, and the fragments that it can break into. */
    uint32_t constraints;
    float mass;        /* kg, when dry. */
    uint32_t substeps; /* What it needs in a tick. All bodies get the most that any needs. */
} skirl_body_info;

SKIRL_API skirl_result skirl_body_get_info(skirl_world *world, skirl_body body,
                                           skirl_body_info *info);

/* "cloth", "rope", "soft", "grains", "rigid" or "crowd". */
SKIRL_API const char *skirl_body_kind_name(skirl_body_kind kind);

/* Kicks the particles and rigid pieces of all bodies within a ball, and wakes them: fully out to
 * half the radius, and not at all at the edge. */
typedef struct skirl_blast_desc {
    size_t size;
    skirl_vec3 position; /* {0, 0, 0} */
    float radius;        /* 1 */
    skirl_vec3 velocity; /* Added to theirs. {0, 0, 0} */
    float outward;       /* A speed away from the centre. Negative pulls. 0 */
    skirl_body body;     /* Only this one. None */
} skirl_blast_desc;
SKIRL_DEFAULTS(skirl_blast)

#define SKIRL_MAX_BLASTS 16 /* Before one tick. */

SKIRL_API skirl_result skirl_bodies_blast(skirl_world *world, const skirl_blast_desc *desc);

/* A hand, such as a mouse's, that takes hold of a body and pulls it. In the next tick it closes on
 * whatever is nearest: cloth, a rope, a soft body, some grains or a rigid piece. If nothing is
 * within reach it stays empty, which is no error. It pulls only so hard and so fast, so it may be
 * moved anywhere at any speed. */
typedef struct skirl_grab {
    uint64_t id;
} skirl_grab;

typedef struct skirl_grab_desc {
    size_t size;
    skirl_vec3 position; /* {0, 0, 0} */
    float reach;         /* It takes nothing that is further than this. 0.25 */
    float radius;        /* It holds the particles within this of the nearest one. 0.05 */
    float max_speed;     /* At which it pulls. Up to 100 m/s. 8 */
    float strength;      /* Its greatest force, in m/s² of all that it holds. Up to 10000. 60 */
    skirl_body body;     /* Only this one. None */
} skirl_grab_desc;
SKIRL_DEFAULTS(skirl_grab)

#define SKIRL_MAX_GRABS 16 /* In one world. */

SKIRL_API skirl_result skirl_grab_create(skirl_world *world, const skirl_grab_desc *desc,
                                         skirl_grab *grab);

/* Where the hand is at the end of the next step. What it holds keeps its offset from it. */
SKIRL_API skirl_result skirl_grab_move(skirl_world *world, skirl_grab grab, skirl_vec3 position);

/* Lets go. The body keeps its speed, so it can be thrown. */
SKIRL_API skirl_result skirl_grab_destroy(skirl_world *world, skirl_grab grab);

#endif
