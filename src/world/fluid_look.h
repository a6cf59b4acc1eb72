/* A fluid's look, for drawing. */
#ifndef SKL_WORLD_FLUID_LOOK_H
#define SKL_WORLD_FLUID_LOOK_H

#include "fluid/outline.h"

static inline skirl_fluid_look_desc skl_fluid_look(const skl_fluid_outline *outline) {
    return outline->look.size != 0 ? outline->look : skirl_fluid_look_defaults();
}

#endif
