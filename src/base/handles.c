#include "base/handles.h"

#include "base/alloc.h"
#include "base/random.h"

#include <string.h>

#define MAX_SLOTS (1U << 24)

skl_handles skl_handles_make(const skirl_allocator *allocator, skl_handle_kind kind,
                             size_t item_bytes) {
    uint64_t address = (uintptr_t)allocator;
    return (skl_handles){.allocator = allocator,
                         .salt = skl_hash_pair((uint32_t)address, (uint32_t)(address >> 32)),
                         .kind = kind,
                         .item_bytes = item_bytes};
}

void skl_handles_free(skl_handles *handles) {
    skl_free(handles->allocator, handles->items);
    skl_free(handles->allocator, handles->states);
    *handles = skl_handles_make(handles->allocator, handles->kind, handles->item_bytes);
}

bool skl_handles_reserve(skl_handles *handles, uint32_t more) {
    size_t count = (size_t)handles->count + more;
    return count <= MAX_SLOTS &&
           skl_reserve(handles->allocator, &handles->items, &handles->item_capacity, count,
                       handles->item_bytes) &&
           SKL_RESERVE(handles->allocator, handles->states, handles->state_capacity, count);
}

void *skl_handles_add(skl_handles *handles, uint64_t *id) {
    if (!skl_handles_reserve(handles, 1)) {
        return NULL;
    }
    uint32_t slot = handles->slots;
    if (handles->first_free) {
        slot = handles->first_free - 1;
        handles->first_free = handles->states[slot].next_free;
    } else {
        handles->slots++;
    }
    handles->count++;
    handles->states[slot].generation++;
    *id = skl_handles_id(handles, slot);
    return memset(handles->items + slot * handles->item_bytes, 0, handles->item_bytes);
}

void skl_handles_remove(skl_handles *handles, uint32_t slot) {
    handles->states[slot].generation++;
    handles->states[slot].next_free = handles->first_free;
    handles->first_free = slot + 1;
    handles->count--;
}

uint64_t skl_handles_id(const skl_handles *handles, uint32_t slot) {
    return (uint64_t)(handles->states[slot].generation ^ handles->salt) << 32 |
           (uint64_t)handles->kind << 24 | slot;
}

void *skl_handles_find(const skl_handles *handles, uint64_t id) {
    uint32_t slot = skl_handle_slot(id);
    bool current = slot < handles->slots && skl_handles_id(handles, slot) == id;
    return current ? skl_handles_at(handles, slot) : NULL;
}
