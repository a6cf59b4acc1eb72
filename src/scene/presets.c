/* The built-in effect that a `particles` block or a trait starts from. */
#include "scene/reader.h"

#include "base/alloc.h"
#include "effects/definition.h"

#include <string.h>

#define PRESET_KEYS "preset type system"
#define KEYS_BESIDE "preset particle_preset particle_type particle_system"

typedef struct preset_copy {
    skl_store *store;
    skl_preset *preset;
} preset_copy;

/* What other programs call the built-in effects. Any word of a name may be one of these. */
static const struct {
    const char *words;
    const char *effect;
    float rate; /* If not 0, it replaces the effect's burst. */
} synonyms[] = {{"explosion blast", "explosion"},
                {"smoke steam", "smoke"},
                {"spark sparks", "spark", 40},
                {"ember embers", "fire_embers"},
                {"fire flame flames torch campfire", "fire"},
                {"rain", "rain"},
                {"fog mist", "fog"}};

static const char *const no_name = NULL;

static const skl_row preset_rows[] = {
    {PRESET_KEYS, SKL_NAME, 0,
     "A built-in effect, or a name with the word fire, flame, embers, sparks, smoke, steam, "
     "explosion, rain, fog or mist in it."},
    {0}};

const skl_row skl_preset_module = {
    "presets", SKL_MODULE,
    .help = "A `particles` block or a `@particle` trait may start from a built-in effect. Where "
            "that is a group, the other keys change its first part, and `color` tints them all.",
    .rows = preset_rows, .defaults = (const void *)&no_name};

static const char *keep_name(skl_store *store, const char *name) {
    return name ? skl_store_text(store, name, strlen(name)) : NULL;
}

static skirl_result copy_particles(const skirl_particles_desc *desc, void *user) {
    const preset_copy *copy = user;
    skirl_particles_desc *kept = &copy->preset->particles;
    *kept = *desc;
    kept->name = NULL;
    for (int i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        kept->sub_emitters[i].system = keep_name(copy->store, desc->sub_emitters[i].system);
    }
    return SKIRL_OK;
}

static skirl_result copy_group(const skirl_effect_desc *desc, void *user) {
    const preset_copy *copy = user;
    skirl_effect_desc *kept = &copy->preset->group;
    *kept = *desc;
    kept->name = NULL;
    for (int i = 0; i < SKIRL_MAX_PARTS; i++) {
        kept->parts[i].system = keep_name(copy->store, desc->parts[i].system);
    }
    skl_definition_sink sink = {copy_particles, copy_group, user};
    return skl_builtin_define(desc->parts[0].system, &copy->store->allocator, &sink, NULL);
}

bool skl_load_preset(skl_reader *reader, const char *name, skl_preset *preset) {
    preset_copy copy = {reader->store, preset};
    skl_definition_sink sink = {copy_particles, copy_group, &copy};
    skirl_result result = skl_builtin_define(name, &reader->store->allocator, &sink, NULL);
    reader->store->is_exhausted |= result == SKIRL_ERROR_OUT_OF_MEMORY;
    return result == SKIRL_OK;
}

/* It has to be known before any other key is read. The last counts. */
static const skl_node *find_name(const skl_block *block) {
    const skl_node *found = NULL;
    for (const skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        bool is_name =
            skl_node_is(node, KEYS_BESIDE) || (!item->is_read && skl_node_is(node, PRESET_KEYS));
        found = node->kind == SKL_NODE_TEXT && is_name ? node : found;
        bool is_trait = (node->kind == SKL_NODE_TRAIT || node->is_pair) &&
                        skl_node_is(node, SKL_PARTICLE_TRAITS);
        for (const skl_node *child = node->first; is_trait && child; child = child->next) {
            is_name = child->key ? skl_node_is(child, PRESET_KEYS) : child == node->first;
            found = child->kind == SKL_NODE_TEXT && is_name ? child : found;
        }
    }
    return found;
}

/* Drifting motes pass for sparkles, dust, snow or magic better than a plain jet does. */
static void stand_in(skirl_particles_desc *desc) {
    desc->lifetime = (skirl_range){1.5F, 2.5F};
    desc->start_size = (skirl_range){0.05F, 0.12F};
    desc->shape.type = SKIRL_SHAPE_SPHERE;
    desc->shape.radius = 0.5F;
    desc->velocity.speed = (skirl_range){0.2F, 0.6F};
    desc->velocity.spread = (float)(SKL_PI / 3);
    desc->size_over_life = (skirl_curve){3, .times = {0, 0.2F, 1}, .values = {0, 1, 0}};
}

bool skl_find_preset(skl_reader *reader, const skl_block *block, skl_preset *preset) {
    const skl_node *said = find_name(block);
    if (!said) {
        return false;
    }
    char name[64];
    skl_as_key(said->text, name, sizeof name);
    size_t row = 0;
    while (row < SKL_COUNT(synonyms) && !skl_names_have_word_of(synonyms[row].words, name)) {
        row++;
    }
    bool has_synonym = row < SKL_COUNT(synonyms);
    bool is_found = skl_load_preset(reader, has_synonym ? synonyms[row].effect : name, preset);
    if (has_synonym && synonyms[row].rate > 0) {
        preset->particles.emission = (skirl_emission){.rate = synonyms[row].rate};
    }
    if (!is_found) {
        stand_in(&preset->particles);
        skl_note_once(reader->document, said->value_place, "stand-in",
                      "there is no built-in effect \"%.60s\"%s", said->text,
                      skl_is_override(reader->document, said->value_place)
                          ? ""
                          : "; drifting motes stand in for it");
    }
    return true;
}
