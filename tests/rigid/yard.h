/* Making rigid bodies and measuring them, through the public API. */
#ifndef TESTS_RIGID_YARD_H
#define TESTS_RIGID_YARD_H

#include "base/vector.h"
#include "support/particles.h"

#define YARD_GRAVITY 9.81
#define YARD_DEGREE 0.017453292519943295

typedef struct yard_suite {
    const struct CMUnitTest *tests;
    size_t count;
} yard_suite;

extern const yard_suite motion_suite, rest_suite, breaking_suite, company_suite, input_suite;

/* 0 substeps leaves the choice to the world. */
skirl_world *yard_world(void **state, uint32_t substeps);
skirl_world *yard_weightless_world(void **state);

/* Its top is at a height of 0. It has a friction of 0.5, and leaves bouncing to what hits it. */
skirl_collider_desc yard_floor_desc(void);
skirl_collider yard_floor(skirl_world *world);
skirl_collider yard_collider(skirl_world *world, const skirl_collider_desc *desc);

/* A kilogram with the floor's material, and no resistance to rolling. */
skirl_rigid_desc yard_desc(skirl_primitive shape, skirl_vec3 position, float size);
skirl_body yard_add(skirl_world *world, const skirl_rigid_desc *desc);

/* These wait for the GPU first. */
skirl_transform yard_piece(skirl_world *world, skirl_body body, uint32_t piece);
skirl_transform yard_look(skirl_world *world, skirl_body body);

typedef struct yard_events {
    uint32_t count;
    double impulse; /* Of them all. */
    skirl_event first;
} yard_events;

/* Empties the queue, and sums up its events of one type. */
yard_events yard_take_events(skirl_world *world, skirl_event_type type);

skirl_quat yard_turn(skirl_vec3 axis, double degrees);

static inline float yard_distance(skirl_vec3 a, skirl_vec3 b) {
    return skl_length(skl_sub(a, b));
}

#endif
