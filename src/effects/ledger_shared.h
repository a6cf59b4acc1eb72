/* What the GPU solver keeps for the CPU to read back. The buffer holds a skl_ledger_head, a
 * skl_account for each pool's slot, and then the events. */
#ifndef SKL_EFFECTS_LEDGER_SHARED_H
#define SKL_EFFECTS_LEDGER_SHARED_H

#include "base/vector.h"

#define SKL_LEDGER_EVENTS 8192U

typedef struct skl_ledger_head {
    uint32_t event_count; /* Since the last report, with those that found no room. */
    uint32_t first_event; /* Of the latest tick. */
    uint32_t padding[2];
} skl_ledger_head;

/* The two halves of a skl_tally's fields. */
typedef struct skl_split_tally {
    skl_uvec4 low;
    skl_uvec4 high;
} skl_split_tally;

typedef struct skl_account {
    skl_split_tally own;
    skl_split_tally all; /* With those of the slot's earlier pools. */
    uint32_t serial;
    uint32_t live;
    uint32_t padding[2];
} skl_account;

typedef struct skl_ledger_event {
    skirl_vec3 position;
    uint32_t mark;
    skirl_vec3 velocity;
    uint32_t tick;
    skl_uvec4 ids; /* The halves of its instance's, then of its effect's. */
} skl_ledger_event;

#endif
