/* Skirl: what particles meet on their way: colliders and wind. */
#ifndef SKIRL_FIELDS_H
#define SKIRL_FIELDS_H

#include "skirl/base.h"

#define SKIRL_MAX_COLLIDERS 65536
#define SKIRL_MAX_SENSORS 256 /* Colliders with feels_forces. */
#define SKIRL_MAX_WINDS 32
#define SKIRL_MAX_HEIGHT_RESOLUTION 2049
#define SKIRL_MAX_DISTANCE_RESOLUTION 256
#define SKIRL_MAX_SURFACE_SAMPLES 25165824 /* In all of a world's surfaces: 96 MiB. */

/* A surface is a shape that is baked once into samples. Any number of colliders can share it, each
 * with its own pose and scale. */

/* Ground: solid from its heights down to `depth` below the lowest of them. */
typedef struct skirl_height_field_desc {
    size_t size;
    /* Samples along x, and along the other level axis. 2 to SKIRL_MAX_HEIGHT_RESOLUTION. 64, 64 */
    uint32_t columns, rows;
    /* Height `column + row * columns`, over a centred square one unit across. Copied. NULL */
    const float *heights;
    /* Instead: this mesh as seen from above, in its own place and size. Where it has a hole, the
     * ground is as low as its lowest point. NULL */
    const skirl_mesh *mesh;
    float depth; /* 1 */
} skirl_height_field_desc;
SKIRL_DEFAULTS(skirl_height_field)

/* Any shape, as signed distances on a grid. What a mesh encloses is solid, and its sheets and thin
 * parts are made two cells thick. A mesh that encloses nothing is a shell. */
typedef struct skirl_distance_field_desc {
    size_t size;
    const skirl_mesh *mesh; /* It keeps its own origin and size. */
    uint32_t resolution; /* Cells along its longest side. 4 to SKIRL_MAX_DISTANCE_RESOLUTION. 64 */
    float thickness;     /* Of a shell, about its triangles. Never less than two cells. 0 */
    bool is_hollow;      /* All of it is a shell, closed or not: a room, or a bottle. false */
} skirl_distance_field_desc;
SKIRL_DEFAULTS(skirl_distance_field)

/* Baking takes time and memory: it is for loading, and not for every frame. */
SKIRL_API skirl_result skirl_height_field_create(skirl_world *world,
                                                 const skirl_height_field_desc *desc,
                                                 skirl_surface *surface);
SKIRL_API skirl_result skirl_distance_field_create(skirl_world *world,
                                                   const skirl_distance_field_desc *desc,
                                                   skirl_surface *surface);

/* The handle goes at once. The samples stay until the last collider that has them goes. */
SKIRL_API skirl_result skirl_surface_destroy(skirl_world *world, skirl_surface surface);

typedef struct skirl_collider_desc {
    size_t size;
    skirl_primitive shape;   /* BOX */
    skirl_vec3 position;     /* {0, 0, 0} */
    skirl_quat rotation;     /* None */
    skirl_vec3 scale;        /* The full size. {1, 1, 1} */
    bool feels_forces;       /* Gather what fluids and rigid bodies do to it. false */
    skirl_material material; /* For bodies; effects have their own. {0.5, 0, 0.3, 0} */
    /* It replaces `shape`. `position` is then that of its origin, about which `scale` multiplies
     * it, and a negative scale mirrors it. None */
    skirl_surface surface;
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

/* The mean force of all fluids on a collider with feels_forces, and their torque about its centre,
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
