#include "text/store.h"

#include "base/alloc.h"

#include <string.h>

#ifndef SKL_CHUNK_BYTES /* A test makes it 0. */
#define SKL_CHUNK_BYTES 32768U
#endif
#define FIRST_CAPACITY 8U

typedef struct skl_chunk {
    struct skl_chunk *older;
    size_t used;
    size_t capacity;
    double bytes[];
} skl_chunk;

typedef struct skl_table_slot {
    const char *name;
    void *value;
} skl_table_slot;

static skl_chunk *chunk_with_room(skl_store *store, size_t bytes) {
    skl_chunk *newest = store->chunks;
    if (newest && bytes <= newest->capacity - newest->used) {
        return newest;
    }
    size_t capacity = bytes > SKL_CHUNK_BYTES ? bytes : SKL_CHUNK_BYTES;
    skl_chunk *chunk = skl_alloc(&store->allocator, 1, sizeof *chunk + capacity);
    if (chunk) {
        chunk->older = newest;
        chunk->capacity = capacity;
        store->chunks = chunk;
    }
    return chunk;
}

void *skl_store_take(skl_store *store, size_t count, size_t item_bytes) {
    bool fits = count <= SIZE_MAX / 2 / item_bytes;
    size_t bytes = (count * item_bytes + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    skl_chunk *chunk = fits ? chunk_with_room(store, bytes) : NULL;
    if (!chunk) {
        store->is_exhausted = true;
        return NULL;
    }
    chunk->used += bytes;
    return (char *)chunk->bytes + chunk->used - bytes;
}

char *skl_store_text(skl_store *store, const char *text, size_t length) {
    char *copy = skl_store_take(store, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void skl_store_free(skl_store *store) {
    while (store->chunks) {
        skl_chunk *chunk = store->chunks;
        store->chunks = chunk->older;
        skl_free(&store->allocator, chunk);
    }
}

bool skl_list_push(skl_store *store, skl_list *list, void *item) {
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity ? list->capacity * 2 : FIRST_CAPACITY;
        void **items = skl_store_take(store, capacity, sizeof(void *));
        if (!items) {
            return false;
        }
        for (uint32_t i = 0; i < list->count; i++) {
            items[i] = list->items[i];
        }
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = item;
    return true;
}

void *skl_list_add(skl_store *store, skl_list *list, size_t item_bytes) {
    void *item = skl_store_take(store, 1, item_bytes);
    return item && skl_list_push(store, list, item) ? item : NULL;
}

/* FNV-1a, then linear probing. */
static skl_table_slot *slot_of(const skl_table *table, const char *name) {
    uint32_t hash = 2166136261U;
    for (const char *letter = name; *letter; letter++) {
        hash = (hash ^ (unsigned char)*letter) * 16777619U;
    }
    for (hash ^= hash >> 16;; hash++) {
        skl_table_slot *slot = &table->slots[hash & (table->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0) {
            return slot;
        }
    }
}

static bool grow_table(skl_store *store, skl_table *table) {
    skl_table larger = {.count = table->count};
    larger.capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY;
    larger.slots = skl_store_take(store, larger.capacity, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].name) {
            *slot_of(&larger, table->slots[i].name) = table->slots[i];
        }
    }
    *table = larger;
    return true;
}

void *skl_table_find(const skl_table *table, const char *name) {
    return table->capacity ? slot_of(table, name)->value : NULL;
}

void skl_table_set(skl_store *store, skl_table *table, const char *name, void *value) {
    if (table->count >= table->capacity / 2 && !grow_table(store, table)) {
        return;
    }
    skl_table_slot *slot = slot_of(table, name);
    table->count += !slot->name;
    *slot = (skl_table_slot){name, value};
}
