/* Memory that is freed all at once, and a table of names in it. */
#ifndef SKL_TEXT_STORE_H
#define SKL_TEXT_STORE_H

#include "skirl/base.h"

typedef struct skl_store {
    skirl_allocator allocator;
    struct skl_chunk *chunks;
    bool is_exhausted; /* An allocation has failed, so whatever was built is incomplete. */
} skl_store;

/* Zeroed memory for `count` items, or NULL. */
void *skl_store_take(skl_store *store, size_t count, size_t item_bytes);

/* A zero-terminated copy, or NULL. */
char *skl_store_text(skl_store *store, const char *text, size_t length);

void skl_store_free(skl_store *store);

/* Items that stay where they are as more are added. Zero is an empty list. */
typedef struct skl_list {
    void **items;
    uint32_t count;
    uint32_t capacity;
} skl_list;

bool skl_list_push(skl_store *store, skl_list *list, void *item);

/* Pushes a new zeroed item and returns it, or NULL. */
void *skl_list_add(skl_store *store, skl_list *list, size_t item_bytes);

/* From names to pointers. Zero is an empty table. */
typedef struct skl_table {
    struct skl_table_slot *slots;
    uint32_t count;
    uint32_t capacity;
} skl_table;

void *skl_table_find(const skl_table *table, const char *name);

/* The name is not copied. A newer value replaces an older one. */
void skl_table_set(skl_store *store, skl_table *table, const char *name, void *value);

#endif
