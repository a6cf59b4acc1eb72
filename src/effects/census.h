/* An upper bound on a pool's particles, from its births alone. It lets the work on the GPU follow
 * the live particles, though no count is ever read back in time. */
#ifndef SKL_EFFECTS_CENSUS_H
#define SKL_EFFECTS_CENSUS_H

#include <stdint.h>

#define SKL_COHORTS 12

typedef struct skl_census {
    struct skl_cohort {
        uint64_t gone_at; /* A tick. */
        uint64_t count;
    } cohorts[SKL_COHORTS];
} skl_census;

/* Notes births in the tick `now` that are gone within `life_ticks`. Returns the bound after it. */
uint64_t skl_census_update(skl_census *census, uint64_t now, uint64_t births, uint64_t life_ticks);

#endif
