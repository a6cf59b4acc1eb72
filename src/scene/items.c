/* Reading a block's items into structs, as its own keys or as a trait's. */
#include "scene/reader.h"

void skl_remember_modules(skl_block *block, const skl_target *targets) {
    for (size_t i = 0; i < SKL_MAX_MODULES && targets->module; i++) {
        if (!block->modules[i]) {
            block->modules[i] = targets++->module;
        }
    }
}

void skl_read_items(skl_reader *reader, skl_block *block, const skl_target *targets) {
    skl_remember_modules(block, targets);
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        item->is_read =
            item->is_read || skl_read_key(reader->document, targets, item->node->key, item->node);
    }
}

const skl_node *skl_find_trait(const skl_block *block, const char *names) {
    for (const skl_item *item = block->items; item < block->items + block->count; item++) {
        if (item->node->kind == SKL_NODE_TRAIT && skl_node_is(item->node, names)) {
            return item->node;
        }
    }
    return NULL;
}

/* A pair with the trait's name holds its settings too: that is what `Object.trait.key=1` makes. */
void skl_read_trait(skl_reader *reader, skl_block *block, const skl_trait *trait,
                    const skl_target *targets) {
    skl_remember_modules(block, targets);
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        bool is_pair_of_keys = node->kind == SKL_NODE_BLOCK && node->is_pair;
        if ((node->kind == SKL_NODE_TRAIT || is_pair_of_keys) && skl_node_is(node, trait->names)) {
            skl_read_keys(reader->document, targets, node);
            item->is_read = true;
        } else if (node->key && (trait->is_own || node->kind != SKL_NODE_TRAIT) &&
                   (!item->is_read || skl_node_is(node, trait->shared))) {
            size_t prefix = trait->prefix ? skl_starts_with(node->key, trait->prefix) : 0;
            item->is_read |= skl_read_key(reader->document, targets, node->key + prefix, node);
        }
    }
}

static const skl_node *find_text(const skl_node *node, const char *text) {
    const skl_node *found = node->text == text ? node : NULL;
    for (const skl_node *child = node->first; child && !found; child = child->next) {
        found = find_text(child, text);
    }
    return found;
}

uint32_t skl_place_of_text(const skl_block *block, const char *text) {
    for (uint32_t i = 0; text && i < block->count; i++) {
        const skl_node *found = find_text(block->items[i].node, text);
        if (found) {
            return found->value_place;
        }
    }
    return block->node->place;
}

uint32_t skl_place_of_key(const skl_block *block, const char *trait, const char *keys,
                          uint32_t fallback) {
    uint32_t place = fallback;
    for (const skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        place = skl_node_is(node, keys) ? node->value_place : place;
        const skl_node *child = skl_node_is(node, trait) ? node->first : NULL;
        for (; child; child = child->next) {
            place = skl_node_is(child, keys) ? child->value_place : place;
        }
    }
    return place;
}

void *skl_add_limited(skl_reader *reader, const skl_block *block, skl_list *list, size_t bytes,
                      uint32_t limit, const char *things) {
    if (list->count == limit) {
        skl_reject(reader->document, block->node->place, "too-many",
                   "the scene has more %s than the limit of %u", things, limit);
        reader->has_stopped = true;
        return NULL;
    }
    return skl_list_add(reader->store, list, bytes);
}
