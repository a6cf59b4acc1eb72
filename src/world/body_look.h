/* A body's look, for drawing. */
#ifndef SKL_WORLD_BODY_LOOK_H
#define SKL_WORLD_BODY_LOOK_H

#include "bodies/state.h"

static inline skirl_body_look_desc skl_body_look(const skl_body_item *item) {
    return item->look.size != 0 ? item->look : skirl_body_look_defaults();
}

#endif
