/* Reading the bodies' events, and the effects that they set off. */
#ifndef TESTS_BODY_EVENTS_FIXTURE_H
#define TESTS_BODY_EVENTS_FIXTURE_H

#include "skirl/reactions.h"
#include "skirl/rigid.h"
#include "support/particles.h"

#define EVENT_QUEUE 8192
#define GROUND_MATERIAL 99
#define BALL_RADIUS 0.25F

/* Its top is at y = 0, and it has no restitution. */
skirl_collider add_ground(skirl_world *world, float friction);
skirl_rigid_desc ball_at(skirl_vec3 position);
skirl_body add_rigid(skirl_world *world, skirl_rigid_desc desc);

typedef struct event_list {
    skirl_event at[EVENT_QUEUE];
    uint32_t count;
} event_list;

/* Waits for the GPU, and takes every event. The list lasts until the next call. */
const event_list *take_events(skirl_world *world);

uint32_t count_events(const event_list *events, skirl_event_type type);

/* Fails if there is none. */
skirl_event first_event(const event_list *events, skirl_event_type type);

skirl_reaction_desc reaction_to(skirl_event_type event, skirl_effect effect);
skirl_reaction add_reaction(skirl_world *world, skirl_reaction_desc desc);
skirl_summary summary_of(skirl_world *world, skirl_effect effect);

/* A GPU world on a device of its own, which takes at most so many workgroups in a dispatch. With 0
 * it takes the usual number. */
skirl_world *world_with_own_device(uint32_t max_groups);

#define assert_vec3(value, x_, y_, z_, tolerance)                                                  \
    (assert_near((value).x, x_, tolerance), assert_near((value).y, y_, tolerance),                 \
     assert_near((value).z, z_, tolerance))

#endif
