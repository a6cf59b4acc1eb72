/* Crowds: how one is built, and their part of a tick. All is in Skirl's own axes and units. */
#ifndef SKL_BODIES_CROWDS_H
#define SKL_BODIES_CROWDS_H

#include "bodies/state.h"
#include "skirl/crowd.h"

/* crowd_build.c */

/* Gives the blueprint its agents. If the desc has `positions`, the caller then writes each as its
 * rest's position, from the pose's and in the world's axes. */
skirl_result skl_begin_crowd(skl_blueprint *blueprint, const skirl_crowd_desc *desc);
skirl_result skl_finish_crowd(skl_blueprint *blueprint, const skirl_crowd_desc *desc,
                              const skl_collider_table *colliders);

/* crowds.c */

extern const skl_body_pass *const skl_crowd_passes[];

/* For a crowd that has just been added, with its pose's position: puts its home in the solver's
 * frame. */
skirl_result skl_house_crowd(skl_bodies *bodies, skirl_body handle, skl_point position);

/* NULL for none. */
skirl_result skl_set_crowd_goal(skl_bodies *bodies, skirl_body handle, const skl_point *goal);

/* Once a tick, when the grid has just been built with the agents: steers, moves and shows them. */
void skl_step_crowds(skl_bodies *bodies);

#endif
