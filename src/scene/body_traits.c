/* Which physical traits an object has, what they say, and what kind of thing that makes it. */
#include "scene/reader.h"

#define MAX_TARGETS 5

typedef struct trait_reader {
    skl_reader *reader;
    skl_body_keys *keys;
    const skl_node *found[SKL_BODY_TRAIT_COUNT]; /* The first of each that counts. */
} trait_reader;

static const skl_node *child_named(const skl_node *node, const char *keys) {
    const skl_node *child = node->first;
    while (child && !skl_node_is(child, keys)) {
        child = child->next;
    }
    return child;
}

/* `@gpu_physics` names another program's solver, and Skirl stands in for one of them. */
static bool is_foreign_cloth(const skl_node *node) {
    const skl_node *type = skl_node_is(node, "gpu_physics") ? child_named(node, "type") : NULL;
    return type && skl_names_have("cloth", type->text);
}

/* SKL_BODY_TRAIT_COUNT if it is none of them. */
static skl_body_trait_id trait_of(const skl_node *node, const skl_body_keys *keys) {
    int id = 0;
    while (id < SKL_BODY_TRAIT_COUNT && !skl_node_is(node, skl_body_traits[id].names)) {
        id++;
    }
    if (keys->is_stand_in && skl_node_is(node, "gpu_physics")) {
        return SKL_TRAIT_CLOTH;
    }
    bool has_keys = node->kind == SKL_NODE_TRAIT || node->kind == SKL_NODE_BLOCK;
    return has_keys ? (skl_body_trait_id)id : SKL_BODY_TRAIT_COUNT;
}

/* A `physics { }` that holds only a collider makes no body. */
static void find_traits(trait_reader *traits, const skl_node *node) {
    skl_body_trait_id id = trait_of(node, traits->keys);
    if (id == SKL_BODY_TRAIT_COUNT) {
        return;
    }
    bool only_holds = id == SKL_TRAIT_PHYSICS && node->kind == SKL_NODE_BLOCK &&
                      child_named(node, "collider") && !child_named(node, "mass density");
    bool is_override = skl_is_override(traits->reader->document, node->place);
    if (!traits->found[id] && !only_holds && !is_override) {
        traits->found[id] = node;
    }
    for (const skl_node *child = node->first; child && id == SKL_TRAIT_PHYSICS;
         child = child->next) {
        find_traits(traits, child);
    }
}

/* An object is one kind of body, so the traits of the other kinds are left unread. */
static void choose_kind(trait_reader *traits, bool is_fluid) {
    skl_body_keys *keys = traits->keys;
    for (int id = 0; id < SKL_TRAIT_COLLIDER; id++) {
        bool suits_any = id == SKL_TRAIT_PHYSICS || id == SKL_TRAIT_BUOYANCY;
        if (is_fluid || (keys->kind && !suits_any)) {
            traits->found[id] = NULL;
        } else if (traits->found[id] && !keys->kind) {
            keys->kind = skl_body_traits[id].kind;
            keys->place = traits->found[id]->place;
        }
    }
    keys->has_traits = keys->kind || traits->found[SKL_TRAIT_COLLIDER];
    keys->has_physics = traits->found[SKL_TRAIT_PHYSICS] || traits->found[SKL_TRAIT_BUOYANCY];
    keys->can_break = traits->found[SKL_TRAIT_DESTRUCTION] != NULL;
    keys->rope.is_chain = traits->found[SKL_TRAIT_CHAIN] != NULL;
    keys->crowd.mode = traits->found[SKL_TRAIT_FLOCK] ? SKIRL_CROWD_FLOCK : keys->crowd.mode;
}

/* A trait's own module, then those that it shares with the others. */
static void list_targets(skl_body_keys *keys, const skl_row *own, skl_target *targets) {
    const skl_row *modules[MAX_TARGETS - 1] = {
        own, &skl_contact_module, keys->kind ? &skl_matter_module : NULL,
        keys->kind == SKIRL_BODY_CLOTH || keys->kind == SKIRL_BODY_SOFT ? &skl_pins_module : NULL};
    for (int i = 0; i < MAX_TARGETS - 1; i++) {
        if (modules[i]) {
            *targets++ = (skl_target){modules[i], keys};
        }
    }
    *targets = (skl_target){0};
}

static void read_trait(trait_reader *traits, skl_body_trait_id id, const skl_node *node) {
    skl_document *document = traits->reader->document;
    skl_target targets[MAX_TARGETS];
    list_targets(traits->keys, skl_body_traits[id].module, targets);
    if (id == SKL_TRAIT_COLLIDER && node->kind == SKL_NODE_BLOCK && node->text) {
        traits->keys->collider.shape = node->text;
    }
    for (const skl_node *child = node->first; child; child = child->next) {
        skl_body_trait_id inner = trait_of(child, traits->keys);
        if (id == SKL_TRAIT_PHYSICS && inner != SKL_BODY_TRAIT_COUNT && traits->found[inner]) {
            read_trait(traits, inner, child);
        } else if (child->kind == SKL_NODE_BLOCK && skl_node_is(child, "material")) {
            skl_read_keys(document, (skl_target[]){{&skl_contact_module, traits->keys}, {0}},
                          child);
        } else if (child == node->first && !child->key && child->kind == SKL_NODE_TEXT) {
            skl_read_value(document, targets->module->rows, child, traits->keys);
        } else if (!skl_read_key(document, targets, child->key, child)) {
            skl_note_skipped(document, targets, node, child, false);
        }
    }
}

/* A collider's own keys are its object's too, so beside it they need their prefix. */
static bool read_beside(trait_reader *traits, const skl_node *node) {
    skl_document *document = traits->reader->document;
    skl_target targets[MAX_TARGETS];
    for (int id = 0; id < SKL_BODY_TRAIT_COUNT; id++) {
        size_t prefix = skl_starts_with(node->key, skl_body_traits[id].prefix);
        list_targets(traits->keys, skl_body_traits[id].module, targets);
        targets[1] = prefix > 0 ? targets[1] : (skl_target){0};
        if (traits->found[id] && (prefix > 0 || id != SKL_TRAIT_COLLIDER) &&
            skl_read_key(document, targets, node->key + prefix, node)) {
            return true;
        }
    }
    list_targets(traits->keys, NULL, targets);
    return skl_read_key(document, targets, node->key, node);
}

/* In one pass, so that whatever is said last counts, whichever trait it is in. */
static void read_items(trait_reader *traits, skl_block *block, bool has_free_type) {
    skl_body_keys *keys = traits->keys;
    bool takes_type = has_free_type && (keys->has_physics || keys->kind == SKIRL_BODY_GRAINS);
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        skl_body_trait_id id = trait_of(node, keys);
        bool is_shared = (keys->kind && skl_node_is(node, "velocity")) ||
                         (takes_type && skl_node_is(node, "type"));
        if (id != SKL_BODY_TRAIT_COUNT &&
            (traits->found[id] || (id == SKL_TRAIT_PHYSICS && child_named(node, "collider")))) {
            read_trait(traits, id, node);
            item->is_read = true;
        } else if (node->key && node->kind != SKL_NODE_TRAIT && (!item->is_read || is_shared)) {
            item->is_read |= read_beside(traits, node);
        }
    }
    skl_target targets[MAX_TARGETS];
    int first = 0;
    while (!traits->found[first]) {
        first++;
    }
    list_targets(keys, skl_body_traits[first].module, targets);
    skl_remember_modules(block, targets);
}

static bool is_immobile(const trait_reader *traits, const skl_block *block) {
    const skl_matter_keys *matter = &traits->keys->matter;
    if (!matter->has_weight && !matter->is_kinematic && matter->mobility == SKL_DYNAMIC) {
        skl_note_once(
            traits->reader->document, traits->keys->place, "stand-in",
            "every body has weight, so a kinematic one stands in for one with no gravity");
    }
    bool is_massless = matter->mass == 0 && isnan(matter->density) && isnan(matter->buoyancy);
    if (is_massless && !traits->keys->has_physics && !traits->keys->can_break) {
        skl_reject(traits->reader->document,
                   skl_place_of_key(block, "cloth rope chain soft_body soft_body_pro",
                                    "mass cloth_mass", traits->keys->place),
                   "out-of-range", "`mass` is 0; it must be from 1e-06 to 1000000000 kg");
    }
    return matter->mobility != SKL_DYNAMIC || matter->is_static || matter->is_kinematic ||
           !matter->has_weight || is_massless;
}

static void settle_kind(const trait_reader *traits, const skl_block *block) {
    skl_body_keys *keys = traits->keys;
    skl_matter_keys *matter = &keys->matter;
    bool is_fixed = keys->kind && matter->is_enabled && is_immobile(traits, block);
    bool is_loose = keys->has_physics || !isnan(matter->mass) || !isnan(matter->density) ||
                    skl_length(matter->velocity) > 0;
    keys->rigid.is_anchored = keys->can_break && (is_fixed || !is_loose);
    if (!matter->is_enabled || (is_fixed && !keys->can_break)) {
        keys->kind = 0;
    }
    keys->is_solid = !keys->kind && (is_fixed || traits->found[SKL_TRAIT_COLLIDER]) &&
                     keys->collider.is_enabled && !keys->collider.is_trigger;
    if (traits->found[SKL_TRAIT_BUOYANCY] && isnan(matter->mass) && isnan(matter->density) &&
        isnan(matter->buoyancy)) {
        matter->buoyancy = 0.5F;
    }
    if (keys->kind) {
        block->frame->velocity = (skirl_vec3){0};
    } else if (is_fixed) {
        block->frame->velocity = matter->velocity;
    }
}

skl_body_keys skl_read_body_traits(skl_reader *reader, skl_block *block, bool has_free_type) {
    skl_body_keys keys = skl_unsaid_body_keys();
    trait_reader traits = {reader, &keys};
    for (uint32_t i = 0; i < block->count; i++) {
        keys.is_stand_in |= is_foreign_cloth(block->items[i].node);
    }
    keys.is_stand_in &= !skl_find_trait(block, "cloth");
    for (uint32_t i = 0; i < block->count; i++) {
        find_traits(&traits, block->items[i].node);
    }
    /* A fluid collides by itself, and a solid tap would keep its fluid out. */
    bool is_fluid = skl_find_trait(block, SKL_FLUID_TRAIT " " SKL_TAP_TRAITS) != NULL;
    choose_kind(&traits, is_fluid);
    if (keys.has_traits) {
        read_items(&traits, block, has_free_type);
        settle_kind(&traits, block);
    }
    keys.is_solid &= !is_fluid;
    return keys;
}
