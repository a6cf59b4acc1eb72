/* The contacts between the grains of one body of sand. */
#ifndef SKL_BODIES_GRAIN_SAND_H
#define SKL_BODIES_GRAIN_SAND_H

#include "bodies/state.h"

extern const skl_body_pass *const skl_sand_passes[];

/* At the start of each round, after the grid is built. */
void skl_search_sand(skl_bodies *bodies);

/* In each substep, after forces. */
void skl_solve_sand(skl_bodies *bodies);

#endif
