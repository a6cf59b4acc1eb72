/* Chooses a tier from frame times. */
#ifndef SKL_WORLD_GOVERNOR_H
#define SKL_WORLD_GOVERNOR_H

#include "skirl/world.h"

typedef struct skl_governor {
    float target;       /* Seconds a frame. */
    skirl_tier ceiling; /* Where it began. */

    double window_seconds, window_cost;
    uint32_t window_frames, slow_frames;
    uint32_t slow_windows, roomy_windows; /* In a row. */

    uint32_t trial_windows; /* Left, in which a step down shows that the last step up failed. */
    float cost_before_trial;
    float step_up_factors[SKIRL_TIER_ULTRA + 1]; /* On each tier's cost, as failures have shown. */
} skl_governor;

/* The tier after one more frame at `tier`. */
skirl_tier skl_governor_next(skl_governor *governor, skirl_tier tier, float seconds);

#endif
