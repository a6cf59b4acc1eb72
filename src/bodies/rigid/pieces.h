/* The rigid pieces' part of a tick. */
#ifndef SKL_BODIES_PIECES_H
#define SKL_BODIES_PIECES_H

#include "bodies/state.h"

extern const skl_body_pass *const skl_piece_passes[];

/* As a tick begins, before any search: blasts, waking and breaking. */
void skl_begin_pieces(skl_bodies *bodies);

/* At the start of each round, after the grid is built and free particles have searched it. */
void skl_search_pieces(skl_bodies *bodies);

/* Solves their pairs, adds what particles have put in their sums, and moves them. */
void skl_step_pieces(skl_bodies *bodies);

/* As a tick ends: sleep, notices, poses, and their samples' `shown`. */
void skl_finish_pieces(skl_bodies *bodies);

/* The mean force of all pieces on a sensor, and their torque about its centre, in the last tick
 * that has been polled. */
void skl_get_piece_force(const skl_bodies *bodies, uint32_t sensor, skirl_vec3 *force,
                         skirl_vec3 *torque);

/* It breaks in the next tick, unless it has. */
skirl_result skl_break_body(skl_bodies *bodies, skirl_body handle);

#endif
