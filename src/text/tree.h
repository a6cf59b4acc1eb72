/* HoloScript as a tree. An expression is kept only as a place. */
#ifndef SKL_TEXT_TREE_H
#define SKL_TEXT_TREE_H

#include "text/document.h"

typedef enum skl_node_kind {
    SKL_NODE_TEXT,   /* A string, a bare word, or a number with its unit. */
    SKL_NODE_LIST,   /* [ ] */
    SKL_NODE_BLOCK,  /* key [name] { }, or key: { }. Its header's traits are its first children. */
    SKL_NODE_TRAIT,  /* Its text is its name as written. */
    SKL_NODE_SPREAD, /* ...name, or using name. */
    SKL_NODE_CODE    /* An expression, a statement, or a handler with its body as children. */
} skl_node_kind;

typedef struct skl_node {
    skl_node_kind kind;
    bool is_pair;         /* It was written as `key: value`. */
    uint32_t place;       /* Of its key, if it has one. */
    uint32_t value_place; /* Of its value, or of a block's name. */
    const char *key;      /* In snake_case. NULL for a value that stands alone. */
    const char *text;     /* A value, or a name. May be NULL. */
    struct skl_node *first;
    struct skl_node *next;
} skl_node;

/* The items from a place up to the next zero, as the children of a block. NULL after an error. */
skl_node *skl_parse(skl_document *document, uint32_t place);

bool skl_node_is(const skl_node *node, const char *keys);
uint32_t skl_count_children(const skl_node *node);

#endif
