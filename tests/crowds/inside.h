/* Looking inside the solver, on either back end. */
#ifndef TESTS_CROWDS_INSIDE_H
#define TESTS_CROWDS_INSIDE_H

#include "bodies/state.h"
#include "support/particles.h"
#include "world/world.h"

/* A copy of a whole array, as it is now. The caller frees it. */
void *test_copy_array(skirl_world *world, skl_array_id array);

#endif
