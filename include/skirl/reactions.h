/* Skirl: effects that bodies' events set off, in the same tick and with no round trip to the host.
 */
#ifndef SKIRL_REACTIONS_H
#define SKIRL_REACTIONS_H

#include "skirl/world.h"

#define SKIRL_MAX_REACTIONS 16384 /* In one world... */
#define SKIRL_MAX_REACTING_EFFECTS                                                                 \
    64 /* ...with so many pairs of effect and scale between them.                                  \
        */

typedef struct skirl_reaction {
    uint64_t id;
} skirl_reaction;

typedef struct skirl_reaction_desc {
    size_t size;
    skirl_event_type event; /* BODY_IMPACT, SLIDE, TEAR or BREAK. BODY_IMPACT */
    skirl_body body;        /* Whose events, on either side of them. None: any body's */
    skirl_effect effect;    /* Each event gives one burst of each of its parts. Required. */
    float least_impulse;    /* N·s. Weaker events give nothing. 0 */
    float scale;            /* Of the effect. 1 */
} skirl_reaction_desc;
SKIRL_DEFAULTS(skirl_reaction)

/* `reaction` may be NULL. It goes with its body or its effect. The effect's +Y is turned to the
 * event's normal, and a part with no burst count gives a quarter of a second of its rate. An event
 * gives one burst, however many reactions with the same effect and scale it suits. */
SKIRL_API skirl_result skirl_reaction_create(skirl_world *world, const skirl_reaction_desc *desc,
                                             skirl_reaction *reaction);
SKIRL_API skirl_result skirl_reaction_destroy(skirl_world *world, skirl_reaction reaction);

#endif
