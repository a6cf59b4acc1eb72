/* Sets of colliders for the tests of both sweeps. */
#ifndef TESTS_FIELDS_FIXTURE_H
#define TESTS_FIELDS_FIXTURE_H

#include "fields/colliders.h"
#include "support/support.h"

#define TICK_SECONDS (1.0F / 60)
#define PRIMITIVE_COUNT (SKIRL_PRIMITIVE_ICOSAHEDRON + 1)

skl_colliders *new_colliders(void);
uint64_t add_collider(skl_colliders *colliders, skirl_primitive shape, skl_pose pose,
                      skirl_vec3 size);
void move_collider(skl_colliders *colliders, uint64_t id, skl_pose pose);

/* Runs a step of one tick. */
const skl_collider_table *tick_colliders(skl_colliders *colliders);

skl_pose pose_at(double x, double y, double z);
skl_pose pose_turned(skl_point position, skirl_vec3 axis, double degrees);

/* Uniform draws from a sequence that `state` holds. */
float draw_between(uint64_t *state, float min, float max);
skirl_vec3 draw_vec3(uint64_t *state, float min, float max);
skl_pose draw_pose(uint64_t *state, float reach);

#endif
