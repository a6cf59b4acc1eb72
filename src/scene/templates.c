/* Templates, and the items that a block has once they are worked in. */
#include "scene/variation.h"

#include <string.h>

#define MAX_COMPARED_NAMES 1000U
#define LETTERS_IN_A_VALUE 32

typedef enum check_state { UNCHECKED, BEING_CHECKED, CHECKED } check_state;

typedef struct skl_template {
    const skl_node *node;
    uint32_t size; /* Its values, at any depth. */
    check_state state;
    uint32_t visit;
} skl_template;

/* Within one block, a trait's own settings win over those beside it, and overrides win over both.
 */
typedef enum item_rank { RANK_BESIDE, RANK_TRAIT, RANK_OVERRIDE, RANK_COUNT } item_rank;

static bool is_definition(const skl_node *node, const char *keywords) {
    return node->kind == SKL_NODE_BLOCK && !node->is_pair && node->text &&
           skl_node_is(node, keywords);
}

/* Returns the node's size in values. A long key or text counts as many. */
static uint32_t gather(skl_reader *reader, const skl_node *node) {
    size_t letters = (node->key ? strlen(node->key) : 0) + (node->text ? strlen(node->text) : 0);
    uint32_t size = 1 + (uint32_t)(letters / LETTERS_IN_A_VALUE);
    for (const skl_node *child = node->first; child; child = child->next) {
        size += gather(reader, child);
    }
    bool is_material = is_definition(node, "material pbr_material");
    if (!is_material && !is_definition(node, "template")) {
        return size;
    }
    skl_template *template = skl_list_add(reader->store, &reader->template_list, sizeof *template);
    if (template) {
        *template = (skl_template){.node = node, .size = size};
        skl_table_set(reader->store, is_material ? &reader->materials : &reader->templates,
                      node->text, template);
    }
    return size;
}

static void reject_depth(skl_reader *reader, const skl_node *spread) {
    skl_reject(reader->document, spread->place, "too-deep",
               "templates are nested past the limit of %d", SKIRL_MAX_SCENE_NESTING);
    reader->has_stopped = true;
}

static void check_template(skl_reader *reader, skl_template *template, uint32_t depth);

/* An object within a template may use one too. */
static void check_uses(skl_reader *reader, const skl_node *block, const char *user,
                       uint32_t depth) {
    for (const skl_node *child = block->first; child && !reader->has_stopped; child = child->next) {
        if (skl_is_scene_block(child)) {
            check_uses(reader, child, user, depth + 1);
        }
        skl_template *used =
            child->kind == SKL_NODE_SPREAD ? skl_table_find(&reader->templates, child->text) : NULL;
        if (used && used->state == BEING_CHECKED) {
            skl_reject(reader->document, child->place, "template-cycle",
                       "templates use each other in a cycle: \"%.60s\" uses \"%.60s\", which leads "
                       "back to it",
                       user, child->text);
            reader->has_stopped = true;
        } else if (used && depth >= SKIRL_MAX_SCENE_NESTING) {
            reject_depth(reader, child);
        } else if (used) {
            check_template(reader, used, depth + 1);
        }
    }
}

static void check_template(skl_reader *reader, skl_template *template, uint32_t depth) {
    if (template->state == UNCHECKED) {
        template->state = BEING_CHECKED;
        check_uses(reader, template->node, template->node->text, depth);
        template->state = CHECKED;
    }
}

void skl_gather_templates(skl_reader *reader, const skl_node *root) {
    gather(reader, root);
    for (uint32_t i = 0; i < reader->template_list.count; i++) {
        check_template(reader, reader->template_list.items[i], 0);
    }
}

static void note_unknown_template(skl_reader *reader, const skl_node *spread, const char *name) {
    if (!skl_wants_note(reader->document, spread->place, name, true)) {
        return;
    }
    skl_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < reader->template_list.count && i < MAX_COMPARED_NAMES; i++) {
        const skl_template *template = reader->template_list.items[i];
        skl_nearest_offer(&nearest, template->node->text);
    }
    skl_note(reader->document, spread->value_place, "unknown-template",
             nearest.name[0] ? "no template is named \"%.60s\"; the nearest is \"%s\""
                             : "no template is named \"%.60s\"%s",
             name, nearest.name);
}

bool skl_afford(skl_reader *reader, uint32_t values, uint32_t place) {
    if (values > SKL_MAX_EXPANDED - reader->expanded) {
        skl_reject(reader->document, place, "too-large",
                   "templates and paths expand to more values than the limit of %u",
                   SKL_MAX_EXPANDED);
        reader->has_stopped = true;
        return false;
    }
    reader->expanded += values;
    return true;
}

const skl_node *skl_find_material(skl_reader *reader, const char *name) {
    const skl_template *material = skl_table_find(&reader->materials, name);
    bool is_usable = material && skl_afford(reader, material->size, material->node->place);
    return is_usable ? material->node : NULL;
}

static item_rank rank_of(const skl_reader *reader, const skl_node *item) {
    if (skl_is_override(reader->document, item->place)) {
        return RANK_OVERRIDE;
    }
    return item->kind == SKL_NODE_TRAIT ? RANK_TRAIT : RANK_BESIDE;
}

static void add_own_items(const skl_reader *reader, const skl_node *node, skl_block *block) {
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (const skl_node *child = node->first; child; child = child->next) {
            if (child->kind == SKL_NODE_SPREAD || rank_of(reader, child) != (item_rank)rank) {
                continue;
            }
            if (block->items) {
                block->items[block->count].node = child;
            }
            block->count++;
        }
    }
}

/* `using $kind` names a variable of the blocks round this one. */
static const char *name_used(skl_reader *reader, const skl_block *block, const skl_node *spread) {
    skl_value value = {0};
    char key[64];
    bool is_found =
        *spread->text == '$' && block->parent &&
        skl_find_variable(reader, block->parent, skl_as_key(spread->text + 1, key, sizeof key),
                          spread->value_place, &value);
    return is_found && value.node && value.node->text ? value.node->text : spread->text;
}

/* While the block has no array, this only counts. Each template is taken once. */
static void add_items(skl_reader *reader, const skl_node *node, skl_block *block, uint32_t depth) {
    for (const skl_node *child = node->first; child && !reader->has_stopped; child = child->next) {
        if (child->kind != SKL_NODE_SPREAD) {
            continue;
        }
        const char *name = name_used(reader, block, child);
        skl_template *used = skl_table_find(&reader->templates, name);
        if (!used) {
            note_unknown_template(reader, child, name);
        } else if (depth == SKIRL_MAX_SCENE_NESTING) {
            reject_depth(reader, child);
        } else if (used->visit != reader->visit &&
                   (block->items || skl_afford(reader, used->size, block->node->place))) {
            used->visit = reader->visit;
            add_items(reader, used->node, block, depth + 1);
        }
    }
    add_own_items(reader, node, block);
}

bool skl_gather_items(skl_reader *reader, skl_block *block) {
    reader->visit++;
    add_items(reader, block->node, block, 0);
    block->items = skl_store_take(reader->store, block->count, sizeof *block->items);
    block->count = 0;
    if (!block->items || reader->has_stopped) {
        return false;
    }
    reader->visit++;
    add_items(reader, block->node, block, 0);
    return true;
}
