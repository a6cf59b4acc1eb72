/* A world on the CPU, a camera and lists. */
#ifndef TESTS_DRAW_LISTS_RIG_H
#define TESTS_DRAW_LISTS_RIG_H

#include "base/alloc.h"
#include "base/vector.h"
#include "support/particles.h"

#define EYE_METRES 10.0F
#define NEAR_METRES 1.0F
#define FAR_METRES 100.0F
#define ORIGIN ((skirl_vec3){0, 0, 0})

typedef struct test_rig {
    skirl_world *world;
    skirl_lists *lists;
    skirl_lists_frame_desc frame;
} test_rig;

/* From EYE_METRES along +z toward the origin, 90° wide and high, on 1000 × 1000 pixels. */
skirl_lists_frame_desc rig_frame(void);

skirl_lists_desc rig_room(void);

/* Either desc may be NULL. */
test_rig rig_start(const skirl_world_desc *world, const skirl_lists_desc *room);
void rig_stop(test_rig *rig);

/* Also checks what holds for all lists: that every number is finite, that the draws cover each
 * array once and in order, and that every index has a vertex. */
const skirl_lists *rig_fill(test_rig *rig);

/* One particle for each metre travelled, a ribbon, and no sprites. */
skirl_particles_desc trail_desc(void);

/* Plays every form and look round the origin, with two trails, and runs for half a second.
 * Positions go through `to_host`, unless it is NULL. */
void play_everything(skirl_world *world, skirl_vec3 (*to_host)(skirl_vec3 position));

#define assert_at(position, ...)                                                                   \
    assert_near(skl_length(skl_sub(position, (skirl_vec3){__VA_ARGS__})), 0, 1.0e-4)

#endif
