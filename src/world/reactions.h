/* A world's reactions, and the effects that they set off. */
#ifndef SKL_WORLD_REACTIONS_H
#define SKL_WORLD_REACTIONS_H

#include "archive/archive.h"
#include "bodies/reports/reaction_shared.h"
#include "fields/moment.h"
#include "skirl/reactions.h"

#define SKL_OUTLETS (1 + SKIRL_MAX_REACTING_EFFECTS) /* The first is the dust's. */

/* Reactions with the same effect and scale share one. */
typedef struct skl_world_outlet {
    skirl_instance intake; /* None while it is free. */
    skirl_effect effect;
    float scale;
    uint32_t rule_count;
} skl_world_outlet;

typedef struct skl_reactions {
    skl_handles handles; /* Its items are their bodies' handles. */
    skl_rule *rules;     /* One for each. */
    uint32_t rule_count, rule_capacity;
    skl_world_outlet outlets[SKL_OUTLETS];
    uint64_t pruned_removals; /* Of bodies. */
    uint64_t dusted_version;  /* Of the bodies, when it was last asked... */
    uint32_t dust_room;       /* ...how many bursts of dust they could raise in a tick. */
} skl_reactions;

/* When a body that can raise dust is added. The first finds that effect. */
skirl_result skl_world_open_dust(skirl_world *world);

/* On a new device or back end, with a new spawn queue. A failure ends every reaction. */
skirl_result skl_world_restart_reactions(skirl_world *world);

void skl_world_archive_reactions(skirl_world *world, skl_archive *archive);

/* After the bodies' tick and the whitewater, and before the effects' tick. */
void skl_world_react(skirl_world *world, const skl_moment *moment);

#endif
