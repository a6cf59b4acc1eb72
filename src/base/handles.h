/* A table of items behind generation-checked ids. An item keeps its slot for life, but pointers to
 * items last only until the next one is added. */
#ifndef SKL_BASE_HANDLES_H
#define SKL_BASE_HANDLES_H

#include "skirl/base.h"

/* Part of each id, so that a handle of one kind is never valid as another. Snapshots store
 * these numbers, so add only at the end. */
typedef enum skl_handle_kind {
    SKL_HANDLE_EFFECT = 1,
    SKL_HANDLE_INSTANCE,
    SKL_HANDLE_COLLIDER,
    SKL_HANDLE_WIND,
    SKL_HANDLE_VIEW,
    SKL_HANDLE_EMITTER,
    SKL_HANDLE_FLUID,
    SKL_HANDLE_TAP,
    SKL_HANDLE_BODY,
    SKL_HANDLE_SURFACE,
    SKL_HANDLE_REACTION,
    SKL_HANDLE_GRAB,
    SKL_HANDLE_TEXTURE,
    SKL_HANDLE_MATERIAL,
    SKL_HANDLE_TERRAIN,
    SKL_HANDLE_STAGE_MESH,
    SKL_HANDLE_PROP,
    SKL_HANDLE_LIGHTS
} skl_handle_kind;

typedef struct skl_slot_state {
    uint32_t generation; /* Odd while the slot is in use. */
    uint32_t next_free;  /* One more than the next free slot; 0 ends the list. */
} skl_slot_state;

typedef struct skl_handles {
    const skirl_allocator *allocator;
    skl_handle_kind kind;
    uint32_t salt; /* From where its world keeps the allocator, so no other world takes its ids. */
    size_t item_bytes;
    unsigned char *items;
    skl_slot_state *states;
    uint32_t item_capacity, state_capacity;
    uint32_t slots; /* Every item's slot is below this. */
    uint32_t count;
    uint32_t first_free;
} skl_handles;

skl_handles skl_handles_make(const skirl_allocator *allocator, skl_handle_kind kind,
                             size_t item_bytes);
void skl_handles_free(skl_handles *handles);

/* After this, so many more items can be added without failing. */
bool skl_handles_reserve(skl_handles *handles, uint32_t more);

/* A zeroed item and its id, or NULL if memory is short. */
void *skl_handles_add(skl_handles *handles, uint64_t *id);
void skl_handles_remove(skl_handles *handles, uint32_t slot);

/* The item, or NULL if the id is stale. */
void *skl_handles_find(const skl_handles *handles, uint64_t id);

uint64_t skl_handles_id(const skl_handles *handles, uint32_t slot);

static inline uint32_t skl_handle_slot(uint64_t id) {
    return (uint32_t)id & 0xFFFFFFU;
}

/* The item in a slot that is known to be in use. */
static inline void *skl_handles_item(const skl_handles *handles, uint32_t slot) {
    return handles->items + slot * handles->item_bytes;
}

/* The item in a slot below `slots`, or NULL if that slot is free. */
static inline void *skl_handles_at(const skl_handles *handles, uint32_t slot) {
    return handles->states[slot].generation & 1U ? skl_handles_item(handles, slot) : NULL;
}

#endif
