/* What each name of an effect stands for: the scene's newest definition, or a built-in one. */
#include "scene/reader.h"

#include "effects/definition.h"

#include <string.h>

#define MAX_COMPARED_NAMES 1000U

typedef struct named_effect {
    skl_definition *definition; /* NULL if it is built in, or missing. */
    bool exists;
    bool is_group;
    bool is_layer;
    skl_box reach;
} named_effect;

typedef struct effect_linker {
    skl_reader *reader;
    skl_table effects;
    skl_table systems; /* The scene's `particles` blocks alone, which a group may be named like. */
} effect_linker;

typedef struct builtin_probe {
    effect_linker *linker;
    named_effect *effect;
} builtin_probe;

static named_effect *find_effect(effect_linker *linker, const char *name);

static void measure_particles(const effect_linker *linker, const skirl_particles_desc *desc,
                              named_effect *effect) {
    effect->reach = skl_particles_reach(desc, linker->reader->scene->environment.gravity);
    effect->is_layer = desc->ambient.enabled;
}

static named_effect *find_system(effect_linker *linker, const char *name) {
    named_effect *own = skl_table_find(&linker->systems, name);
    return own ? own : find_effect(linker, name);
}

static void measure_group(effect_linker *linker, const skirl_effect_desc *desc,
                          named_effect *effect) {
    effect->is_group = true;
    for (int i = 0; i < SKIRL_MAX_PARTS; i++) {
        const char *system = desc->parts[i].system;
        const named_effect *part = system ? find_system(linker, system) : NULL;
        effect->reach = part ? skl_box_union(effect->reach, part->reach) : effect->reach;
    }
}

static skirl_result probe_particles(const skirl_particles_desc *desc, void *user) {
    const builtin_probe *probe = user;
    measure_particles(probe->linker, desc, probe->effect);
    return SKIRL_OK;
}

static skirl_result probe_group(const skirl_effect_desc *desc, void *user) {
    const builtin_probe *probe = user;
    measure_group(probe->linker, desc, probe->effect);
    return SKIRL_OK;
}

static named_effect *add_effect(effect_linker *linker, const char *name) {
    skl_store *store = linker->reader->store;
    named_effect *effect = skl_store_take(store, 1, sizeof *effect);
    const char *kept = skl_store_text(store, name, strlen(name));
    if (!effect || !kept) {
        return NULL;
    }
    effect->reach = skl_empty_box();
    skl_table_set(store, &linker->effects, kept, effect);
    return effect;
}

/* NULL if there is none. */
static named_effect *find_effect(effect_linker *linker, const char *name) {
    named_effect *effect = skl_table_find(&linker->effects, name);
    if (!effect && (effect = add_effect(linker, name)) != NULL) {
        skl_store *store = linker->reader->store;
        builtin_probe probe = {linker, effect};
        skl_definition_sink sink = {probe_particles, probe_group, &probe};
        skirl_result result = skl_builtin_define(name, &store->allocator, &sink, NULL);
        store->is_exhausted |= result == SKIRL_ERROR_OUT_OF_MEMORY;
        effect->exists = result == SKIRL_OK;
    }
    return effect && effect->exists ? effect : NULL;
}

static const char *name_of(const skl_definition *definition) {
    return definition->is_group ? definition->desc.group.name : definition->desc.particles.name;
}

static void note_missing(const effect_linker *linker, uint32_t place, const char *name,
                         const char *kind) {
    skl_reader *reader = linker->reader;
    if (!skl_wants_note(reader->document, place, name, false)) {
        return;
    }
    skl_nearest nearest = {.wanted = name};
    const skl_list *definitions = &reader->scene->definitions;
    for (uint32_t i = 0; i < definitions->count && i < MAX_COMPARED_NAMES; i++) {
        const char *own = name_of(definitions->items[i]);
        if (own && strcmp(own, name) != 0) {
            skl_nearest_offer(&nearest, own);
        }
    }
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        skl_nearest_offer(&nearest, skirl_builtin_effect_name(i));
    }
    skl_note(reader->document, place, "unknown-effect",
             "no %s is named \"%.60s\", so this is skipped; the nearest name is \"%s\"", kind, name,
             nearest.name);
}

/* Drops a name that is not that of one kind of particle. */
static named_effect *link_system(effect_linker *linker, const skl_definition *user,
                                 const char **system) {
    named_effect *effect = *system ? find_system(linker, *system) : NULL;
    if (*system && (!effect || effect->is_group)) {
        note_missing(linker, skl_place_of_text(user->block, *system), *system, "`particles` block");
        *system = NULL;
        return NULL;
    }
    return effect;
}

static void name_definition(effect_linker *linker, skl_definition *definition) {
    named_effect *effect = add_effect(linker, name_of(definition));
    if (!effect) {
        return;
    }
    effect->definition = definition;
    effect->exists = true;
    if (definition->is_group) {
        measure_group(linker, &definition->desc.group, effect);
    } else {
        measure_particles(linker, &definition->desc.particles, effect);
        skl_table_set(linker->reader->store, &linker->systems, name_of(definition), effect);
    }
}

static void link_particles(effect_linker *linker, skl_definition *definition) {
    for (int i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        const char **system = &definition->desc.particles.sub_emitters[i].system;
        const named_effect *child = link_system(linker, definition, system);
        if (child && child->definition && child->definition != definition) {
            child->definition->is_sub_emitter = true;
        }
    }
}

/* False if no part is left. */
static bool link_group(effect_linker *linker, skl_definition *definition) {
    bool has_part = false;
    for (int i = 0; i < SKIRL_MAX_PARTS; i++) {
        has_part |=
            link_system(linker, definition, &definition->desc.group.parts[i].system) != NULL;
    }
    if (!has_part) {
        skl_note(linker->reader->document, definition->block->node->place, "missing-key",
                 "this `effect` has no `play { system: ... }`; it is skipped");
    }
    return has_part;
}

/* Groups are defined after all the particles, whatever the order of the file. */
static void link_definitions(effect_linker *linker) {
    skl_list *definitions = &linker->reader->scene->definitions;
    skl_list linked = {0};
    for (uint32_t i = 0; i < definitions->count; i++) {
        skl_definition *definition = definitions->items[i];
        if (!definition->is_group && skl_list_push(linker->reader->store, &linked, definition) &&
            name_of(definition)) {
            name_definition(linker, definition);
        }
    }
    for (uint32_t i = 0; i < linked.count; i++) {
        link_particles(linker, linked.items[i]);
    }
    for (uint32_t i = 0; i < definitions->count; i++) {
        skl_definition *definition = definitions->items[i];
        if (definition->is_group && link_group(linker, definition) &&
            skl_list_push(linker->reader->store, &linked, definition)) {
            name_definition(linker, definition);
        }
    }
    *definitions = linked;
}

static bool link_source(effect_linker *linker, skl_source *source) {
    named_effect own = {0};
    const named_effect *effect = &own;
    if (source->definition) {
        measure_particles(linker, &source->definition->desc.particles, &own);
    } else if ((effect = find_effect(linker, source->name)) != NULL) {
        source->definition = effect->definition;
    } else {
        note_missing(linker, source->place, source->name, "effect");
        return false;
    }
    source->reach = effect->reach;
    source->is_layer = effect->is_layer;
    return true;
}

/* Emitters and cues both start with their source. */
static void link_sources(effect_linker *linker, skl_list *sources) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sources->count; i++) {
        if (link_source(linker, sources->items[i])) {
            sources->items[kept++] = sources->items[i];
        }
    }
    sources->count = kept;
}

static void check_capacity(skl_reader *reader) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < reader->scene->definitions.count; i++) {
        const skl_definition *definition = reader->scene->definitions.items[i];
        if (definition->is_group) {
            continue;
        }
        const skirl_particles_desc *desc = &definition->desc.particles;
        uint32_t by_default = desc->ambient.enabled ? desc->ambient.count : SKL_DEFAULT_POOL;
        total += desc->max_particles ? desc->max_particles : by_default;
        if (total > SKIRL_MAX_PARTICLES) {
            skl_reject(reader->document, definition->block->node->place, "too-many",
                       "with this block, `max_particles` adds up to more than the limit of %u",
                       SKIRL_MAX_PARTICLES);
            return;
        }
    }
}

void skl_link_effects(skl_reader *reader) {
    effect_linker linker = {.reader = reader};
    skirl_scene *scene = reader->scene;
    link_definitions(&linker);
    link_sources(&linker, &scene->emitters);
    link_sources(&linker, &scene->cues);
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        skl_emitter *emitter = scene->emitters.items[i];
        emitter->plays &= !(emitter->is_block && emitter->source.definition->is_sub_emitter);
    }
    check_capacity(reader);
}
