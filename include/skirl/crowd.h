/* Skirl: crowds that walk, and flocks that fly. See skirl/bodies.h. */
#ifndef SKIRL_CROWD_H
#define SKIRL_CROWD_H

#include "skirl/bodies.h"

typedef enum skirl_crowd_mode {
    SKIRL_CROWD_GROUND, /* On the colliders below it, or with none at the height where it starts. */
    SKIRL_CROWD_FLOCK
} skirl_crowd_mode;

typedef struct skirl_crowd_desc {
    size_t size;
    skirl_crowd_mode mode; /* GROUND */
    uint32_t agent_count;  /* 1000 */
    /* They start spread over this box, clear of the colliders. If it is too small they take the
     * room that they need. */
    skirl_vec3 position;         /* {0, 0, 0} */
    skirl_quat rotation;         /* None */
    skirl_vec3 scale;            /* {1, 1, 1} */
    const skirl_vec3 *positions; /* In place of the box: agent_count, which are copied. NULL */

    float speed;            /* That they like. 1.5 */
    float avoidance_radius; /* Nearer agents are neighbours. 1 */
    float agent_radius;     /* Of an agent's own body. 0: a quarter of avoidance_radius */
    bool has_goal;          /* Else they roam near where they start. false */
    skirl_vec3 goal;        /* {0, 0, 0} */
    /* Each from 0 to 100. */
    float goal_weight;       /* 1 */
    float separation_weight; /* 1.5 */
    float alignment_weight;  /* 1 */
    float cohesion_weight;   /* 0.8 */
} skirl_crowd_desc;
SKIRL_DEFAULTS(skirl_crowd)

/* `body` may be NULL. */
SKIRL_API skirl_result skirl_crowd_create(skirl_world *world, const skirl_crowd_desc *desc,
                                          skirl_body *body);

/* NULL lets them roam. */
SKIRL_API skirl_result skirl_crowd_set_goal(skirl_world *world, skirl_body body,
                                            const skirl_vec3 *goal);

#endif
