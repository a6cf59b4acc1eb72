/* The density constraints of liquid grains. */
#ifndef SKL_BODIES_DENSITY_H
#define SKL_BODIES_DENSITY_H

#include "bodies/state.h"

extern const skl_body_pass skl_liquid_search_pass;
extern const skl_body_pass *const skl_liquid_passes[];

/* At the start of each round, after the grid is built. */
void skl_search_liquids(skl_bodies *bodies);

/* In each substep, after forces and before contacts. */
void skl_solve_liquids(skl_bodies *bodies);

#endif
