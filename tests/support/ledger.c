#include "support/support.h"

#include <stdlib.h>

static void *allocate(size_t bytes, void *user) {
    test_ledger *ledger = user;
    if (++ledger->allocations == ledger->failing) {
        return NULL;
    }
    ledger->blocks++;
    return malloc(bytes);
}

static void release(void *memory, void *user) {
    test_ledger *ledger = user;
    ledger->blocks--;
    free(memory);
}

skirl_allocator test_counting_allocator(test_ledger *ledger) {
    return (skirl_allocator){allocate, release, ledger};
}
