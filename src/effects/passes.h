/* A tick on the CPU. */
#ifndef SKL_EFFECTS_PASSES_H
#define SKL_EFFECTS_PASSES_H

#include "effects/effects.h"
#include "effects/marks.h"

/* Runs every pass of the work, and brings the systems' tallies and the events up to date. */
void skl_run_passes(skl_effects *effects, skl_engine engine, const skl_work *work);

#endif
