/* Building sand and liquids. */
#ifndef SKL_BODIES_GRAINS_H
#define SKL_BODIES_GRAINS_H

#include "bodies/blueprint.h"
#include "fields/colliders.h"
#include "skirl/grains.h"

/* The desc has been checked, and is in Skirl's own axes and units. */
skirl_result skl_build_grains(skl_blueprint *blueprint, const skirl_grains_desc *desc,
                              const skl_collider_table *colliders, skirl_vec3 gravity);

#endif
