/* The journal, in which the GPU keeps events until a report takes them to the host. */
#ifndef SKL_BODIES_JOURNAL_SHARED_H
#define SKL_BODIES_JOURNAL_SHARED_H

#include "bodies/reports/notice_shared.h"

#define SKL_JOURNAL_ENTRIES 8192U
#define SKL_HAPPENINGS 4U      /* From SKL_NOTICE_IMPACT on. */
#define SKL_NOTICE_CHUNKS 256U /* The most workgroups that gather notices. */

/* A notice with the names of its bodies, whose slots may have new owners by the time it is read. */
typedef struct skl_journal_entry {
    skl_notice notice; /* It has the material of a body that it met too. */
    skl_uvec4 handles; /* The low and high halves of its body's, and of a body that it met. */
    uint32_t material;
    uint32_t tick;      /* The low halves of its number... */
    uint32_t upheavals; /* ...and of the colliders' count. */
    uint32_t padding;
} skl_journal_entry;

/* The entries follow it. */
typedef struct skl_journal_head {
    uint32_t count;    /* With those that found no room. */
    uint32_t earlier;  /* That count, before the last tick. */
    uint32_t gathered; /* In the last tick. */
    uint32_t padding;
    skl_atomic tallies[SKL_HAPPENINGS]; /* Of all notices so far. They wrap. */
    uint32_t sums[SKL_NOTICE_CHUNKS];
} skl_journal_head;

typedef struct skl_harvest {
    skirl_vec3 anchor; /* The solver's, from where it was when the journal was begun. */
    uint32_t notice_end;
    uint32_t chunks;
    uint32_t tick;
    uint32_t upheavals;
    uint32_t starts_afresh; /* The journal has been reported. */
} skl_harvest;

#endif
