/* How many particles an emission keeps alive, for pools that size themselves. */
#ifndef SKL_EFFECTS_DEMAND_H
#define SKL_EFFECTS_DEMAND_H

#include "skirl/particles.h"

#define SKL_LEAST_OWN_CAPACITY 16384U

/* Any device holds and draws this many. A pool gets more only by growing, which may fail. */
#define SKL_MOST_FIRST_CAPACITY 1048576U

#define SKL_MOST_OWN_CAPACITY 4194304U

/* The pool that a definition starts with, unless it is a layer with no `max_particles`. */
uint32_t skl_first_capacity(const skirl_particles_desc *desc);

#endif
