/* Which fluids throw whitewater, in a snapshot. */
#ifndef SKL_WORLD_WHITEWATER_H
#define SKL_WORLD_WHITEWATER_H

#include "archive/archive.h"

/* After the fluids and the effects. */
void skl_world_archive_whitewater(skirl_world *world, skl_archive *archive);

#endif
