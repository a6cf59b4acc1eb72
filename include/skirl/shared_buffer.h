/* Skirl: the shared buffer, which lists the particles of every fluid and body in one plain layout,
 * for the host's own shaders or code. It is filled only when asked for. Effects' particles are not
 * in it. */
#ifndef SKIRL_SHARED_BUFFER_H
#define SKIRL_SHARED_BUFFER_H

#include "skirl/base.h"

typedef enum skirl_shared_type {
    SKIRL_SHARED_CLOTH = 0,  /* Ropes and soft bodies too. */
    SKIRL_SHARED_FLUID = 1,  /* Liquid grains too. */
    SKIRL_SHARED_RIGID = 2,  /* The samples of a rigid body, while it is whole. */
    SKIRL_SHARED_DEBRIS = 3, /* Those of its fragments, and dry grains. */
    SKIRL_SHARED_CROWD = 4
} skirl_shared_type;

/* Three vec4f, 48 bytes, at the drawn moment. A place with no particle has only a type and a phase,
 * so test its radius. */
typedef struct skirl_shared_particle {
    skirl_vec3 position; /* In the host's space, as the radius and the velocity are. */
    float radius;
    skirl_vec3 velocity;
    float mass;     /* kg */
    float type;     /* A skirl_shared_type. */
    float phase;    /* The index of its object's range. */
    float density;  /* kg/m³ */
    float pressure; /* Pa */
} skirl_shared_particle;

/* One object's places. The particle with an id is at `first` + id for all its life. A body that can
 * break has a RIGID range and then a DEBRIS one, and its ids run on through both. */
typedef struct skirl_shared_range {
    size_t size; /* Set this to sizeof before the call. */
    skirl_shared_type type;
    uint32_t first;
    uint32_t count;    /* A fluid's max_particles. */
    skirl_fluid fluid; /* It is a fluid's or... */
    skirl_body body;   /* ...a body's. */
} skirl_shared_range;

/* Ranges follow each other: the fluids' and then the bodies', oldest first. So creating or
 * destroying an object moves those after it. Returns false past the last index. */
SKIRL_API bool skirl_shared_get_range(const skirl_world *world, uint32_t index,
                                      skirl_shared_range *range);

/* The places of all ranges. */
SKIRL_API uint32_t skirl_shared_count(const skirl_world *world);

/* Writes skirl_shared_count particles, and is refused if `capacity` is less. A world that simulates
 * on the GPU gives those of its last capture (see skirl/inspect.h), or SKIRL_PENDING. */
SKIRL_API skirl_result skirl_shared_fill_array(skirl_world *world, skirl_shared_particle *particles,
                                               uint32_t capacity);

/* Makes the GPU buffer, with so many places, in any world that has a device; 0 frees it. This
 * allocates and compiles, so call it while loading. */
SKIRL_API skirl_result skirl_shared_reserve(skirl_world *world, uint32_t capacity);

/* That WGPUBuffer, or NULL. Its usage is Storage, Vertex and CopySrc. The world keeps the
 * reference. Only skirl_shared_reserve and skirl_world_recover replace it. */
SKIRL_API struct WGPUBufferImpl *skirl_shared_buffer(const skirl_world *world);

/* Fills it, with zeros past the last range. In a frame, call it after the step and outside any
 * pass. Outside a frame it submits its own work. */
SKIRL_API skirl_result skirl_shared_fill_buffer(skirl_world *world);

#endif
