/* Making cloth, ropes and soft bodies, and measuring them, through the public API. */
#ifndef TESTS_BODIES_RIG_H
#define TESTS_BODIES_RIG_H

#include "base/vector.h"
#include "support/particles.h"

#define RIG_GRAVITY 9.81
#define RIG_MOST_PARTICLES 16384

/* 0 substeps leaves the choice to the world. */
skirl_world *rig_world(void **state, uint32_t substeps);

skirl_body rig_cloth(skirl_world *world, const skirl_cloth_desc *desc);
skirl_body rig_rope(skirl_world *world, const skirl_rope_desc *desc);
skirl_body rig_soft(skirl_world *world, const skirl_soft_desc *desc);

/* On the y axis. */
skirl_body rig_rigid(skirl_world *world, skirl_primitive shape, float size, float height,
                     float mass);

/* Its top is at a height of 0. */
skirl_collider rig_floor(skirl_world *world);
skirl_collider rig_ball(skirl_world *world, skirl_vec3 position, float radius);

/* A square grid in still air that does not slow it. */
skirl_cloth_desc rig_sheet(uint32_t across, float size);

/* Turns a sheet to hang from its first row, with its top at a height of 0. `pins` has room for
 * that row. */
void rig_hang(skirl_cloth_desc *desc, skirl_pin *pins);

typedef struct rig_shot {
    uint32_t count;
    skirl_vec3 at[RIG_MOST_PARTICLES];
    skirl_vec3 low, high;
    skirl_vec3 centre, velocity; /* Of its mass. */
    float fastest;
} rig_shot;

/* It lasts until the next call but one. */
const rig_shot *rig_look(skirl_world *world, skirl_body body);

static inline float rig_distance(skirl_vec3 a, skirl_vec3 b) {
    return skl_length(skl_sub(a, b));
}

#endif
