/* Finding the row for each key, through modules and shortcuts, and noting keys that have none. */
#include "schema/read.h"

#include <stdio.h>
#include <string.h>

static void read_row(skl_document *document, const skl_row *row, const skl_node *node,
                     char *fields);

static const skl_row *find_key(const skl_row *module, const char *key) {
    const skl_row *row = skl_find_row(module->rows, key);
    for (const skl_shortcut *cut = module->shortcuts; !row && cut && cut->names; cut++) {
        if (skl_names_have(cut->names, key)) {
            row = skl_find_row(skl_find_row(module->rows, cut->module)->rows, cut->key);
        }
    }
    return row;
}

bool skl_read_key(skl_document *document, const skl_target *targets, const char *key,
                  const skl_node *node) {
    bool is_handler = node->kind == SKL_NODE_CODE && !node->is_pair;
    for (; key && !is_handler && targets->module; targets++) {
        const skl_row *row = find_key(targets->module, key);
        if (row) {
            read_row(document, row, node, targets->fields);
            return true;
        }
    }
    return false;
}

static bool is_plain_value(const skl_node *node) {
    return !node->key && (node->kind == SKL_NODE_TEXT || node->kind == SKL_NODE_LIST);
}

/* A trait's first setting needs no key: `@effect("fire")`. */
void skl_read_keys(skl_document *document, const skl_target *targets, const skl_node *parent) {
    for (const skl_node *child = parent->first; child; child = child->next) {
        if (parent->kind == SKL_NODE_TRAIT && child == parent->first && is_plain_value(child)) {
            read_row(document, targets->module->rows, child, targets->fields);
        } else if (!skl_read_key(document, targets, child->key, child)) {
            skl_note_skipped(document, targets, parent, child, false);
        }
    }
}

static bool has_keys(const skl_row *module, const skl_node *node) {
    skl_type type = module->rows->type;
    bool is_one_value =
        node->first && ((type == SKL_VECTOR && skl_node_is(node->first, "x y z")) ||
                        (type == SKL_COLOR && skl_node_is(node->first, "r g b red green blue")));
    return node->kind == SKL_NODE_TRAIT || (node->kind == SKL_NODE_BLOCK && !is_one_value);
}

static void read_module(skl_document *document, const skl_row *module, const skl_node *node,
                        char *fields) {
    const skl_row *first = module->rows;
    if (module->flags & SKL_SWITCHED) {
        *(bool *)(fields + first->offset) = true;
        bool is_truth =
            node->kind == SKL_NODE_TEXT && skl_names_have("true false yes no on off 0", node->text);
        first += !is_truth;
    }
    if (!has_keys(module, node)) {
        read_row(document, first, node, fields);
        return;
    }
    bool takes_name = first->type == SKL_CHOICE || first->type == SKL_NAME;
    if (node->kind == SKL_NODE_BLOCK && node->text && takes_name) {
        skl_node name = *node;
        name.kind = SKL_NODE_TEXT;
        read_row(document, first, &name, fields);
    }
    skl_read_keys(document, (skl_target[]){{module, fields}, {0}}, node);
}

/* An override changes the last block instead of adding one. */
static void read_repeat(skl_document *document, const skl_row *module, const skl_node *node,
                        char *fields) {
    uint32_t *count = (uint32_t *)(void *)(fields + module->count_offset);
    bool adds = *count == 0 || !skl_is_override(document, node->place);
    if (adds && *count == module->repeats) {
        skl_reject(document, node->place, "too-many", "there are more %.*s than the limit of %u",
                   skl_name_length(module->names), module->names, module->repeats);
        return;
    }
    *count += adds;
    read_module(document, module, node, fields + (*count - 1) * module->stride);
}

static void read_row(skl_document *document, const skl_row *row, const skl_node *node,
                     char *fields) {
    if (row->type != SKL_MODULE) {
        skl_read_value(document, row, node, fields);
    } else if (row->repeats == 0) {
        read_module(document, row, node, fields);
    } else if (node->kind != SKL_NODE_LIST) {
        read_repeat(document, row, node, fields);
    } else {
        for (const skl_node *child = node->first; child; child = child->next) {
            read_repeat(document, row, child, fields);
        }
    }
}

static skl_nearest nearest_key(const skl_target *targets, const char *key) {
    skl_nearest nearest = {.wanted = key};
    for (; targets->module; targets++) {
        for (const skl_row *row = targets->module->rows; row->names; row++) {
            skl_nearest_offer_list(&nearest, row->names);
        }
        for (const skl_shortcut *cut = targets->module->shortcuts; cut && cut->names; cut++) {
            skl_nearest_offer_list(&nearest, cut->names);
        }
    }
    return nearest;
}

static bool is_foreign(const skl_target *targets, const char *key) {
    while (targets->module && !skl_names_have(targets->module->skipped, key)) {
        targets++;
    }
    return targets->module != NULL;
}

static void note_key(skl_document *document, const skl_target *targets, const skl_node *owner,
                     const skl_node *item, bool is_open) {
    if (is_foreign(targets, item->key)) {
        skl_note_once(document, item->place, "skipped-key", "`%.60s` has no effect in Skirl",
                      item->key);
        return;
    }
    char holder[64];
    (void)snprintf(holder, sizeof holder, "%s%.60s", owner->kind == SKL_NODE_TRAIT ? "@" : "",
                   owner->key ? owner->key : "{ }");
    char topic[128];
    (void)snprintf(topic, sizeof topic, "%s %.60s", is_open ? "" : holder, item->key);
    if (!skl_wants_note(document, item->place, topic, true)) {
        return;
    }
    skl_nearest nearest = nearest_key(targets, item->key);
    /* HoloScript's `state` is no slip for `static`. */
    bool is_slip = skl_nearest_is_close(&nearest) && !skl_node_is(item, "state");
    if (is_open && !is_slip && !skl_is_override(document, item->place)) {
        skl_note(document, item->place, item->is_pair ? "skipped-key" : "skipped-block",
                 item->is_pair ? "the key `%.60s` is skipped" : "`%.60s` blocks are skipped",
                 item->key);
        return;
    }
    skl_note(document, item->place, "unknown-key",
             skl_nearest_is_alike(&nearest)
                 ? "`%s` has no key `%.60s`; the nearest is `%s`"
                 : "`%s` has no key `%.60s`, nor one like it (the nearest is `%s`)",
             holder, item->key, nearest.name);
}

void skl_note_skipped(skl_document *document, const skl_target *targets, const skl_node *owner,
                      const skl_node *item, bool is_open) {
    if (item->kind == SKL_NODE_TRAIT) {
        skl_note_once(document, item->place, "skipped-trait", "the trait `@%.60s` is skipped",
                      item->text);
    } else if (item->key && skl_starts_with(item->key, "on_")) {
        skl_note_once(document, item->place, "skipped-handler", "event handlers are skipped");
    } else if (!item->key || (item->kind == SKL_NODE_CODE && !item->is_pair)) {
        skl_note_once(document, item->place, "skipped-logic", "logic and statements are skipped");
    } else {
        note_key(document, targets, owner, item, is_open);
    }
}
