/* Which notices set off which effects. */
#ifndef SKL_BODIES_REACTION_SHARED_H
#define SKL_BODIES_REACTION_SHARED_H

#include "base/vector.h"

/* A rule's key is its outlet's number, shifted, and a body's slot. Rules are sorted by it. */
#define SKL_OUTLET_SHIFT 24U
#define SKL_EVERY_BODY 0xFFFFFFU

typedef struct skl_rule {
    uint32_t key;
    uint32_t happening;
    float least_impulse;
    uint32_t reaction; /* The slot of its handle. */
} skl_rule;

/* This outlet has no rules: it takes the dust of whatever breaks. */
#define SKL_DUST_OUTLET 0U

/* An effect that notices set off, with its run of bursts in this tick. */
typedef struct skl_outlet {
    uint32_t number;
    uint32_t run;
    uint32_t first;
    uint32_t room;
    uint32_t seed;       /* Of this outlet and this tick. */
    uint32_t rule_count; /* Of all outlets. */
} skl_outlet;

/* Dust rises from a body's fragments: from each, but within these bounds. */
#define SKL_LEAST_DUST_BURSTS 8.0F
#define SKL_MOST_DUST_BURSTS 32.0F

#endif
