/* Skirl: what particles meet on their way: colliders and wind. */
#ifndef SKIRL_FIELDS_H
#define SKIRL_FIELDS_H

#include "skirl/base.h"

#define SKIRL_MAX_COLLIDERS 65536
#define SKIRL_MAX_SENSORS 256 /* Colliders with feels_fluid. */
#define SKIRL_MAX_WINDS 32

typedef struct skirl_collider_desc {
    size_t size;
    skirl_primitive shape; /* BOX */
    skirl_vec3 position;   /* {0, 0, 0} */
    skirl_quat rotation;   /* None */
    skirl_vec3 scale;      /* The full size. {1, 1, 1} */
    bool feels_fluid;      /* Gather what fluids do to it, for skirl_collider_get_force. false */
} skirl_collider_desc;
SKIRL_DEFAULTS(skirl_collider)

SKIRL_API skirl_result skirl_collider_create(skirl_world *world, const skirl_collider_desc *desc,
                                             skirl_collider *collider);

/* Where it is at the end of the next step. It pushes particles on its way there. */
SKIRL_API skirl_result skirl_collider_move(skirl_world *world, skirl_collider collider,
                                           skirl_vec3 position, skirl_quat rotation);
SKIRL_API skirl_result skirl_collider_teleport(skirl_world *world, skirl_collider collider,
                                               skirl_vec3 position, skirl_quat rotation);
SKIRL_API skirl_result skirl_collider_destroy(skirl_world *world, skirl_collider collider);

/* The mean force of all fluids on a collider with feels_fluid, and their torque about its centre,
 * over the last tick; on the GPU, a tick a few frames back. They are in newtons and newton metres,
 * along the host's axes. Either may be NULL. */
SKIRL_API skirl_result skirl_collider_get_force(skirl_world *world, skirl_collider collider,
                                                skirl_vec3 *force, skirl_vec3 *torque);

/* A ball of moving air, at full strength out to 0.7 of its radius. Zones add up. */
typedef struct skirl_wind_desc {
    size_t size;
    skirl_vec3 position;  /* {0, 0, 0} */
    skirl_vec3 direction; /* {1, 0, 0} */
    float strength;       /* Speed. 5 */
    float radius;         /* 100 */
    float turbulence;     /* Eddies, as a share of the speed. 0.3 */
    float gust_frequency; /* Hz. 0 */
    float gust_strength;  /* The speed that a gust adds at its peak. 0 */
} skirl_wind_desc;
SKIRL_DEFAULTS(skirl_wind)

SKIRL_API skirl_result skirl_wind_create(skirl_world *world, const skirl_wind_desc *desc,
                                         skirl_wind *wind);
SKIRL_API skirl_result skirl_wind_set(skirl_world *world, skirl_wind wind,
                                      const skirl_wind_desc *desc);
SKIRL_API skirl_result skirl_wind_destroy(skirl_world *world, skirl_wind wind);

#endif
