/* The bodies' half of their meeting with a fluid. See fields/berth_shared.h. */
#ifndef SKL_BODIES_WET_H
#define SKL_BODIES_WET_H

#include "bodies/bodies.h"
#include "fields/berth.h"

/* The room that they need in a fluid's berth. It is all zeros until one of them could meet it. */
skl_berth_room skl_bodies_room(const skl_bodies *bodies);

/* Compiles the passes below. */
skirl_result skl_bodies_prepare_to_meet(skl_bodies *bodies);

bool skl_bodies_meet_fluids(skl_bodies *bodies);
skl_point skl_bodies_anchor(const skl_bodies *bodies);

/* Once the tick has begun: they soak, take their poses and mark the cells. */
void skl_bodies_enter_fluid(skl_bodies *bodies, skl_shore shore);

/* An exchange: after some of the fluid's substeps they feel it, and after their own they answer. */
void skl_bodies_feel_fluid(skl_bodies *bodies, skl_shore shore);
void skl_bodies_answer_fluid(skl_bodies *bodies, skl_shore shore);

#endif
