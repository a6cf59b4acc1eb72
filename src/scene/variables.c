/* A block's variables, and its items with their formulas worked out. What reads an item then finds
 * a plain value, at the formula's place. */
#include "scene/variation.h"

#include "base/random.h"

#include <stdio.h>
#include <string.h>

#define NAMES_IN_A_VALUE 16U
#define DECIMALS 1.0e9
#define CHANCE_TRAITS "chance if"
/* A mesh is shared by all that take it from one place. */
#define FIXED_KEYS "vertices positions triangles faces indices uvs heights sections"

typedef enum variable_state { UNWORKED, BEING_WORKED, WORKED, FAILED } variable_state;

typedef struct skl_variable {
    const char *name;
    const skl_node *said;
    const skl_block *block;
    struct skl_variable *outer; /* Said before it, in its block or in one round that. */
    variable_state state;
    skl_value value;
} skl_variable;

static const skl_row chance_rows[] = {{"chance", SKL_NUMBER, 0,
                                       "0 leaves it out, and 1 or more keeps it.", 0, 1.0e9,
                                       .flags = SKL_MAY_BE_TRUTH | SKL_NO_DEFAULT},
                                      {0}};

static const skl_row chance_module = {
    "@chance @if", SKL_MODULE,
    .help = "The chance that a block, or each of its `instances`, is made at all.",
    .rows = chance_rows};

void skl_describe_chance(skl_page *page) {
    skl_describe(page, &chance_module, &(float){1});
}

uint32_t skl_seed_with_name(uint32_t seed, const char *name) {
    for (; name && *name; name++) {
        seed = (seed ^ (unsigned char)*name) * 16777619U;
    }
    return skl_hash(seed);
}

bool skl_go_deeper(skl_reader *reader, uint32_t place) {
    if (reader->formula_depth >= SKIRL_MAX_SCENE_NESTING && !reader->has_stopped) {
        skl_reject(reader->document, place, "too-deep",
                   "with their variables, formulas are nested past the limit of %d",
                   SKIRL_MAX_SCENE_NESTING);
        reader->has_stopped = true;
    }
    reader->formula_depth += !reader->has_stopped;
    return !reader->has_stopped;
}

static void define(skl_reader *reader, skl_block *block, skl_variable variable) {
    skl_variable *kept = skl_store_take(reader->store, 1, sizeof *kept);
    if (kept) {
        variable.block = block;
        variable.outer = block->variables;
        *kept = variable;
        block->variables = kept;
    }
}

void skl_define_number(skl_reader *reader, skl_block *block, const char *name, double number) {
    define(reader, block, (skl_variable){name, .state = WORKED, .value = {number}});
}

static bool has_own(const skl_block *block, const char *name) {
    const skl_variable *variable = block->variables;
    while (variable && variable->block == block && strcmp(variable->name, name) != 0) {
        variable = variable->outer;
    }
    return variable && variable->block == block;
}

/* An override may leave out the `$`, which a shell would eat. */
void skl_define_variables(skl_reader *reader, skl_block *block) {
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        if (node->is_pair &&
            (*node->key == '$' ||
             (skl_is_override(reader->document, node->place) && has_own(block, node->key)))) {
            define(reader, block, (skl_variable){node->key + (*node->key == '$'), node});
            item->is_read = true;
        }
    }
}

static bool is_formula(const skl_reader *reader, const skl_node *node) {
    char first = reader->document->text[node->value_place];
    if (node->kind == SKL_NODE_CODE) {
        return node->is_pair || !node->key;
    }
    return node->kind == SKL_NODE_LIST ? first == '(' : node->kind == SKL_NODE_TEXT && first == '$';
}

/* The locale has no say in it. */
static const char *number_text(skl_store *store, double number) {
    char text[48];
    double scaled = floor(fabs(number) * DECIMALS + 0.5);
    if (!(scaled < 0x1p63)) {
        int length = snprintf(text, sizeof text, "%.0e", number);
        return skl_store_text(store, text, (size_t)length);
    }
    char *start = text + sizeof text;
    uint64_t digits = (uint64_t)scaled;
    for (uint64_t unit = 1; unit <= (uint64_t)DECIMALS || digits > 0; digits /= 10) {
        if (unit == (uint64_t)DECIMALS && start < text + sizeof text) {
            *--start = '.';
        }
        if (digits % 10 > 0 || unit >= (uint64_t)DECIMALS || start < text + sizeof text) {
            *--start = (char)('0' + digits % 10);
        }
        unit *= unit <= (uint64_t)DECIMALS ? 10 : 1;
    }
    start[-1] = '-';
    start -= number < 0;
    return skl_store_text(store, start, (size_t)(text + sizeof text - start));
}

static bool is_fixed(const skl_node *node) {
    if (node->kind == SKL_NODE_BLOCK) {
        return skl_is_scene_block(node) || (!node->is_pair && node->text &&
                                            skl_node_is(node, "template material pbr_material"));
    }
    return node->kind == SKL_NODE_CODE || skl_node_is(node, FIXED_KEYS);
}

static skl_node *copy_of(skl_reader *reader, const skl_node *node) {
    skl_node *copy = skl_store_take(reader->store, 1, sizeof *copy);
    if (copy) {
        *copy = *node;
    }
    return copy;
}

/* Lists of variables that are lists could double at each step. */
static bool afford_children(skl_reader *reader, const skl_node *node, uint32_t place) {
    const skl_node *child = node ? node->first : NULL;
    while (child && skl_afford(reader, 1, place) && afford_children(reader, child, place)) {
        child = child->next;
    }
    return !child;
}

/* NULL if it has no formula. A block within it is varied when its own turn comes. */
static skl_node *varied(skl_reader *reader, const skl_block *block, const skl_node *node,
                        skl_draws *draws) {
    skl_node *copy = NULL;
    skl_value value;
    if (is_formula(reader, node) && skl_evaluate(reader, block, node->value_place, draws, &value)) {
        copy = copy_of(reader, node);
        const char *text = value.node ? value.node->text : number_text(reader->store, value.number);
        if (!copy || reader->store->is_exhausted ||
            !afford_children(reader, value.node, node->value_place)) {
            return NULL;
        }
        copy->kind = value.node ? value.node->kind : SKL_NODE_TEXT;
        copy->first = value.node ? value.node->first : NULL;
        copy->text = text;
        return copy;
    }
    skl_node **tail = NULL;
    const skl_node *unchanged = node->first;
    for (const skl_node *child = node->first && !is_fixed(node) ? node->first : NULL;
         child && !reader->has_stopped && skl_afford(reader, 1, child->place);
         child = child->next) {
        skl_node *changed = varied(reader, block, child, draws);
        if (changed && !copy && (copy = copy_of(reader, node)) != NULL) {
            tail = &copy->first;
        }
        for (; changed && tail && unchanged != child->next; unchanged = unchanged->next) {
            *tail = unchanged == child ? changed : copy_of(reader, unchanged);
            tail = *tail ? &(*tail)->next : NULL;
        }
    }
    return copy;
}

static void work_out(skl_reader *reader, skl_variable *variable) {
    const skl_node *said = variable->said;
    skl_draws draws = {skl_seed_with_name(variable->block->seed + 1, variable->name)};
    variable->state = BEING_WORKED;
    if (is_formula(reader, said)) {
        bool is_known =
            skl_evaluate(reader, variable->block, said->value_place, &draws, &variable->value);
        variable->state = is_known ? WORKED : FAILED;
        if (!is_known && !reader->has_stopped) {
            skl_note_once(reader->document, said->value_place, "expression",
                          "`$%.60s` needs a value or a formula", variable->name);
        }
        return;
    }
    bool is_bare = !strchr("\"'`", reader->document->text[said->value_place]);
    const char *unit = said->kind == SKL_NODE_TEXT && is_bare
                           ? skl_parse_number(said->text, &variable->value.number)
                           : NULL;
    if (!unit || *unit) {
        const skl_node *changed = varied(reader, variable->block, said, &draws);
        variable->value.node = changed ? changed : said;
    }
    variable->state = WORKED;
}

/* One that is being worked out is passed over, so `$x: $x + 1` builds on the `$x` before it. */
bool skl_find_variable(skl_reader *reader, const skl_block *block, const char *name, uint32_t place,
                       skl_value *value) {
    skl_variable *variable = block->variables;
    uint32_t passed = 0;
    for (; variable && (variable->state == BEING_WORKED || *variable->name != *name ||
                        strcmp(variable->name, name) != 0);
         passed++) {
        variable = variable->outer;
    }
    if (reader->has_stopped || !skl_afford(reader, passed / NAMES_IN_A_VALUE, place)) {
        return false;
    }
    if (!variable && skl_wants_note(reader->document, place, name, true)) {
        skl_nearest nearest = {.wanted = name};
        skl_nearest_offer(&nearest, "index");
        for (const skl_variable *other = block->variables; other; other = other->outer) {
            skl_nearest_offer(&nearest, other->name);
        }
        skl_note(reader->document, place, "unknown-variable",
                 "there is no `$%.60s` here; the nearest is `$%s`", name, nearest.name);
    }
    if (variable && variable->state == UNWORKED) {
        work_out(reader, variable);
    }
    *value = variable ? variable->value : (skl_value){0};
    return variable && variable->state == WORKED;
}

void skl_vary_items(skl_reader *reader, skl_block *block, const char *keys) {
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        bool is_plain = !node->first && !is_formula(reader, node);
        if (!item->is_read && !is_plain && node->key && (!keys || skl_node_is(node, keys))) {
            skl_draws draws = {skl_seed_with_name(block->seed, node->key)};
            const skl_node *changed = varied(reader, block, node, &draws);
            item->node = changed ? changed : node;
        }
    }
}

bool skl_is_chosen(skl_reader *reader, skl_block *block) {
    float chance = 1;
    for (skl_item *item = block->items; item < block->items + block->count && chance > 0; item++) {
        const skl_node *node = item->node;
        bool may_be =
            node->kind == SKL_NODE_TRAIT || skl_is_override(reader->document, node->place);
        if (!may_be || !skl_node_is(node, CHANCE_TRAITS)) {
            continue;
        }
        skl_draws draws = {skl_seed_with_name(block->seed, node->key)};
        const skl_node *changed = varied(reader, block, node, &draws);
        float factor = 1;
        skl_read_value(reader->document, chance_rows, changed ? changed : node, &factor);
        chance *= skl_min(factor, 1);
        item->is_read = true;
    }
    return skl_random(block->seed, 0) < chance;
}
