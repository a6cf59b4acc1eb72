/* Hands that pull bodies. What each holds is found and kept where the bodies are simulated, so the
 * host never learns it. */
#ifndef SKL_BODIES_GRABS_H
#define SKL_BODIES_GRABS_H

#include "bodies/state.h"

/* What the host keeps for a grab. Its slot is its index in SKL_HANDS and SKL_GRASPS. */
typedef struct skl_grab {
    skirl_grab_desc desc;
    skl_motion motion;
    uint32_t ticks; /* That it has seen, up to 2. It closes in the first. */
} skl_grab;

/* Each is given a grab's slot. Closing is also given the end of the particles. */
extern const skl_body_pass skl_close_pass, skl_pull_pass;
extern const skl_body_pass *const skl_grab_passes[];

/* As a tick begins, and in each substep. */
void skl_close_grabs(skl_bodies *bodies);
void skl_pull_grabs(skl_bodies *bodies);

void skl_end_grabs_step(skl_bodies *bodies);
void skl_shift_grabs(skl_bodies *bodies, skl_point origin);

#endif
