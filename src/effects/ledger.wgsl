#include "effects/ledger_shared.h"
#include "effects/tick_shared.h"

struct Ledger {
    head: skl_ledger_head,
    accounts: array<skl_account, SKL_MAX_POOLS>,
    events: array<skl_ledger_event, SKL_LEDGER_EVENTS>,
}
