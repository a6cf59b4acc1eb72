/* The parts of an agent's steering. Each has a twin in WGSL. */
#ifndef SKL_BODIES_CROWD_STEER_H
#define SKL_BODIES_CROWD_STEER_H

#include "bodies/grid/grid.h"

/* An agent as the tick begins. */
typedef struct skl_steerer {
    const skl_body_work *work;
    const skl_crowd_law *law;
    skl_span crowd;
    uint32_t item;
    uint32_t party; /* Its seed. */
    skirl_vec3 position;
    skirl_vec3 velocity; /* That it means to have. A walker's is level. */
    float radius;
    float speed; /* That it likes. */
} skl_steerer;

static inline skirl_vec3 skl_level(skirl_vec3 vector) {
    return (skirl_vec3){vector.x, 0, vector.z};
}

static inline skirl_vec3 skl_right_of(skirl_vec3 way) {
    return (skirl_vec3){-way.z, 0, way.x};
}

/* crowd_steer.c */

/* For the agents among a group of the grid's entries, from the first agent on. */
void skl_steer_agents(const skl_body_work *work, uint32_t group);

/* crowd_neighbours.c */

typedef struct skl_company {
    skirl_vec3 urge;    /* To part from them and step round them, in the agent's own speeds. */
    skirl_vec3 pull;    /* Of alignment and cohesion, with their weights, in m/s. */
    float presence;     /* Of its own crowd: from 0 when it is alone, to 1. */
    skirl_vec3 overlap; /* The move that would end any. */
    float share;        /* Of its step, that takes it into nobody. */
    float headway;      /* From 0 when its way is barred, to 1. */
} skl_company;

/* `calm` runs from 0 on the way to 1 on arrival. */
skl_company skl_meet_neighbours(const skl_steerer *self, skirl_vec3 way, float calm);

/* crowd_obstacles.c */

typedef struct skl_agent_ray {
    skirl_vec3 way;
    float length;
} skl_agent_ray;

typedef struct skl_agent_hit {
    uint32_t obstacle; /* A solid's row, or a piece as the grid names it. 0 for none. */
    float distance;
    skl_nearness near;
} skl_agent_hit;

#define SKL_RAY_AHEAD 0U
#define SKL_RAY_INWARD 1U
#define SKL_RAY_DOWN 2U
#define SKL_RAYS 3U

typedef struct skl_survey {
    skl_agent_hit hits[SKL_RAYS];
    float gap;   /* To the nearest thing that could bar its way. */
    float share; /* Of its step, that takes its centre through no surface. */
} skl_survey;

/* Rays start at a flier's centre, or a radius above a walker's. One of no length is not cast. */
skl_survey skl_survey_obstacles(const skl_steerer *self, const skl_agent_ray rays[SKL_RAYS]);

/* Whether a point, from the agent, is inside the obstacle. */
bool skl_obstacle_holds(const skl_steerer *self, uint32_t obstacle, skirl_vec3 offset);

/* The nearest move to this one that ends clear of the obstacles. */
skirl_vec3 skl_keep_clear(const skl_steerer *self, skirl_vec3 move);

#endif
