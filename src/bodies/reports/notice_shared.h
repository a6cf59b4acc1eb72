/* What happened to bodies in a tick. */
#ifndef SKL_BODIES_NOTICE_SHARED_H
#define SKL_BODIES_NOTICE_SHARED_H

#include "base/vector.h"

/* These are skirl_event_type's own. */
#define SKL_NOTICE_NONE 0U
#define SKL_NOTICE_IMPACT 4U
#define SKL_NOTICE_SLIDE 5U
#define SKL_NOTICE_TEAR 6U
#define SKL_NOTICE_BREAK 7U

/* What it met is a body's slot, or a collider's with the first bit, or else the second. */
#define SKL_MET_COLLIDER 0x80000000U
#define SKL_MET_NOTHING 0xFFFFFFFFU

/* Each place for one has a single writer, so they are gathered in the same order every time. The
 * gathering at the end of a tick empties them. */
typedef struct skl_notice {
    skirl_vec3 position; /* In the solver's frame. */
    uint32_t happening;
    skirl_vec3 velocity; /* The body's, relative to what it met. */
    float impulse;
    skirl_vec3 normal; /* Out of what it met. */
    float size;        /* The radius of the piece or particle. */
    uint32_t body;
    uint32_t piece;
    uint32_t met;
    uint32_t met_material;
} skl_notice;

#endif
