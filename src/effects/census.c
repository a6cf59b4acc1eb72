#include "effects/census.h"

#include <stddef.h>

/* Births within this share of a life count as one cohort, which overstates a steady pool by it. */
#define COHORTS_PER_LIFE 8

/* The cohort that goes at that tick, or an empty one, or else the last to go. */
static struct skl_cohort *cohort_for(skl_census *census, uint64_t gone_at) {
    struct skl_cohort *chosen = census->cohorts;
    for (size_t i = 0; i < SKL_COHORTS; i++) {
        struct skl_cohort *cohort = &census->cohorts[i];
        if (cohort->gone_at == gone_at) {
            return cohort;
        }
        if (chosen->count > 0 && (cohort->count == 0 || cohort->gone_at > chosen->gone_at)) {
            chosen = cohort;
        }
    }
    return chosen;
}

uint64_t skl_census_update(skl_census *census, uint64_t now, uint64_t births, uint64_t life_ticks) {
    uint64_t total = births;
    for (size_t i = 0; i < SKL_COHORTS; i++) {
        if (census->cohorts[i].gone_at <= now) {
            census->cohorts[i] = (struct skl_cohort){0, 0};
        }
        total += census->cohorts[i].count;
    }
    if (births > 0) {
        uint64_t span = life_ticks / COHORTS_PER_LIFE + 1;
        uint64_t gone_at = ((now + life_ticks) / span + 1) * span;
        struct skl_cohort *cohort = cohort_for(census, gone_at);
        cohort->count += births;
        cohort->gone_at = gone_at > cohort->gone_at ? gone_at : cohort->gone_at;
    }
    return total;
}
