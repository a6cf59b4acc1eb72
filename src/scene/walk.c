/* The walk over a scene's blocks. */
#include "scene/variation.h"

#include "base/alloc.h"
#include "base/random.h"
#include "effects/definition_read.h"

#include <limits.h>
#include <string.h>

#define COPIED_KEYWORDS                                                                            \
    SKL_OBJECT_KEYWORDS " " SKL_SHAPE_KEYWORDS " group spatial_group " SKL_LIGHT_KEYWORDS

typedef struct block_kind {
    const char *keywords;
    void (*read)(skl_reader *reader, skl_block *block);
    bool may_be_pair; /* `light: { }` is a light, but `object: { }` is only data. */
} block_kind;

static const block_kind kinds[] = {
    {SKL_OBJECT_KEYWORDS, skl_read_object, false},
    {SKL_GROUP_KEYWORDS, skl_read_group, false},
    {SKL_PARTICLES_KEYWORDS, skl_read_particles, true},
    {"effect", skl_read_effect_group, false},
    {"cue", skl_read_cue, true},
    {"reaction", skl_read_reaction, true},
    {SKL_LIGHT_KEYWORDS, skl_read_light, true},
    {"camera", skl_read_camera, false},
    {"wind_zone", skl_read_wind_zone, false},
    {SKL_ENVIRONMENT_KEYWORDS, skl_read_environment, true},
};

static const block_kind shape_kind = {SKL_SHAPE_KEYWORDS, skl_read_object, false};
static const block_kind world_kind = {"world environment", skl_read_world, false};
static const block_kind physics_kind = {"physics", skl_read_physics, true};

static const block_kind *kind_of(const skl_node *node) {
    bool is_named = node->kind == SKL_NODE_BLOCK && !node->is_pair && node->text;
    if (is_named && skl_node_is(node, shape_kind.keywords)) {
        return &shape_kind;
    }
    for (size_t i = 0; node->kind == SKL_NODE_BLOCK && i < SKL_COUNT(kinds); i++) {
        if (skl_node_is(node, kinds[i].keywords) && (kinds[i].may_be_pair || !node->is_pair)) {
            return &kinds[i];
        }
    }
    return NULL;
}

static bool has_key(const skl_node *node, const char *key) {
    const skl_node *child = node->first;
    while (child && !skl_node_is(child, key)) {
        child = child->next;
    }
    return child != NULL;
}

/* `@world { }` and `physics { }` are about the whole scene only where no object holds them. */
static const block_kind *kind_within(const skl_node *node, const skl_block *parent) {
    const block_kind *kind = kind_of(node);
    if (kind || !parent || node->kind == SKL_NODE_CODE || !node->first ||
        !skl_node_is(parent->node, "composition scene world environment")) {
        return kind;
    }
    if (!node->is_pair && skl_node_is(node, world_kind.keywords)) {
        return &world_kind;
    }
    return skl_node_is(node, physics_kind.keywords) && has_key(node, "gravity") ? &physics_kind
                                                                                : NULL;
}

bool skl_is_scene_block(const skl_node *node) {
    return kind_of(node) != NULL;
}

/* Other programs have containers of their own, such as `zone` and `children: [ ]`. */
static bool holds_objects(const skl_node *node) {
    bool is_logic = node->kind == SKL_NODE_CODE || (node->key && skl_starts_with(node->key, "on_"));
    if (is_logic || skl_node_is(node, "template")) {
        return false;
    }
    for (const skl_node *child = node->first; child; child = child->next) {
        if ((skl_node_is(child, SKL_OBJECT_KEYWORDS " " SKL_SHAPE_KEYWORDS) && kind_of(child)) ||
            holds_objects(child)) {
            return true;
        }
    }
    return false;
}

static bool has_room(skl_reader *reader, const skl_node *node) {
    if (reader->depth > SKIRL_MAX_SCENE_NESTING) {
        skl_reject(reader->document, node->place, "too-deep",
                   "with their templates, blocks are nested past the limit of %d",
                   SKIRL_MAX_SCENE_NESTING);
        reader->has_stopped = true;
    } else if (reader->block_count++ > SKL_MAX_BLOCKS) {
        skl_reject(reader->document, node->place, "too-many",
                   "the scene has more blocks than the limit of %u", SKL_MAX_BLOCKS);
        reader->has_stopped = true;
    }
    return !reader->has_stopped && !reader->store->is_exhausted;
}

/* A block with no name goes by its object's, or else by its keyword. */
static const char *name_of(const skl_node *node, const skl_block *parent) {
    if (node->text && node->kind == SKL_NODE_BLOCK) {
        return node->text;
    }
    if (parent && skl_node_is(parent->node, SKL_OBJECT_KEYWORDS)) {
        return parent->name;
    }
    return node->key ? node->key : "";
}

static skl_block *keep_block(skl_reader *reader, const skl_block *block) {
    skl_block *kept = skl_store_take(reader->store, 1, sizeof *kept);
    skl_item *items = skl_store_take(reader->store, block->count, sizeof *items);
    if (!kept || !items) {
        return NULL;
    }
    *kept = *block;
    kept->items = memcpy(items, block->items, block->count * sizeof *items);
    kept->variables = block->parent ? block->parent->variables : NULL;
    return kept;
}

static void read_copy(skl_reader *reader, const skl_block *model, const skl_copies *copies,
                      uint32_t copy) {
    const skl_node *node = model->node;
    skl_block *block = keep_block(reader, model);
    if (!block || !skl_start_frame(reader, block)) {
        return;
    }
    block->copy = copy;
    block->seed = skl_hash_pair(model->seed + copies->seed, copy);
    skl_place_copy(reader, copies, block);
    skl_define_variables(reader, block);
    if (!skl_is_chosen(reader, block)) {
        return;
    }
    skl_vary_items(reader, block, NULL);
    const block_kind *kind = kind_within(node, model->parent);
    reader->depth++;
    (kind ? kind->read : skl_read_group)(reader, block);
    reader->depth--;
    if (kind && skl_node_is(node, SKL_LIGHT_KEYWORDS " camera wind_zone")) {
        skl_note_left_behind(reader, block, node->key);
    }
}

/* A block's random numbers follow its name, so that editing its neighbours leaves it as it is. One
 * with no name has only its `ordinal` among those. */
static void read_block(skl_reader *reader, const skl_node *node, const skl_block *parent,
                       uint32_t ordinal) {
    skl_block model = {.node = node, .name = name_of(node, parent), .parent = parent};
    uint32_t spent = reader->expanded;
    if (!has_room(reader, node) || !skl_gather_items(reader, &model)) {
        return;
    }
    uint32_t cost = reader->expanded - spent + model.count;
    skl_copies copies = {.count = 1};
    if (parent) {
        model.seed = skl_seed_with_name(parent->seed + (node->text ? 0 : ordinal), node->text);
        model.variables = parent->variables;
        copies = skl_node_is(node, COPIED_KEYWORDS) ? skl_read_copies(reader, &model) : copies;
    }
    for (uint32_t copy = 0; copy < copies.count; copy++) {
        if (copy > 0 && !(has_room(reader, node) && skl_afford(reader, cost, node->place))) {
            return;
        }
        read_copy(reader, &model, &copies, copy);
    }
}

void skl_read_rest(skl_reader *reader, skl_block *block) {
    skl_target known[SKL_MAX_MODULES + 1] = {{0}};
    for (size_t i = 0; i < SKL_MAX_MODULES; i++) {
        known[i].module = block->modules[i];
    }
    bool is_open =
        !skl_node_is(block->node, SKL_PARTICLES_KEYWORDS " effect cue reaction wind_zone");
    uint32_t nameless = 0;
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        if (item->is_read || reader->has_stopped ||
            (!node->is_pair && skl_node_is(node, "template material pbr_material"))) {
            continue;
        }
        if (kind_within(node, block) || holds_objects(node)) {
            nameless += !node->text;
            read_block(reader, node, block, nameless);
        } else {
            skl_note_skipped(reader->document, known, block->node, node, is_open);
        }
    }
}

void skl_read_group(skl_reader *reader, skl_block *block) {
    skl_read_wind(reader, block);
    skl_read_frame(reader, block);
    skl_settle_frame(reader, block);
    skl_name_group(reader, block);
    skl_read_emitters(reader, block, &(skl_host){.size = {1, 1, 1}});
    skl_read_rest(reader, block);
}

static void list_unplaced_objects(skl_reader *reader, const skl_node *parent) {
    for (const skl_node *node = parent->first; node; node = node->next) {
        if (skl_node_is(node, SKL_OBJECT_KEYWORDS) && kind_of(node) &&
            !skl_is_listed(reader, node) && has_room(reader, node)) {
            skl_list_object(reader, node);
        }
        list_unplaced_objects(reader, node);
    }
}

void skl_read_root(skl_reader *reader, const skl_node *root) {
    reader->listed = skl_store_take(reader->store, reader->document->file_length / CHAR_BIT + 1, 1);
    read_block(reader, root, NULL, 0);
    if (reader->listed) {
        list_unplaced_objects(reader, root);
    }
}
