/* What each name of an effect stands for: the scene's newest definition, or a built-in one. */
#include "scene/reader.h"

#include "base/alloc.h"
#include "effects/definition.h"
#include "effects/demand.h"

#include <string.h>

#define MAX_COMPARED_NAMES 1000U
#define WEATHER_WIDTH 10 /* Metres: particles born over a wider space are weather. */

typedef struct named_effect {
    skl_definition *definition; /* NULL if it is built in, or missing. */
    bool exists;
    bool is_group;
    bool is_layer;
    bool is_weather;
    uint32_t part_count;
    skl_box reach;
} named_effect;

typedef struct effect_linker {
    skl_reader *reader;
    skl_table effects;
    skl_table systems; /* The scene's `particles` blocks alone, which a group may be named like. */
    /* What a world will need for the effects that have been met. */
    uint64_t particles;
    uint32_t kinds;
    uint32_t emitters;
    bool is_past_limit;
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
    const skirl_shape *shape = &desc->shape;
    float width =
        shape->type == SKIRL_SHAPE_BOX ? skl_min(shape->size.x, shape->size.z) : 2 * shape->radius;
    effect->is_weather = shape->type != SKIRL_SHAPE_POINT && width > WEATHER_WIDTH;
    effect->part_count = 1;
}

/* A layer that takes its count from the tier is left to the world. */
static void count_pool(effect_linker *linker, const skirl_particles_desc *desc) {
    bool sizes_layer = desc->ambient.enabled && desc->max_particles == 0;
    linker->particles += sizes_layer ? desc->ambient.count : skl_first_capacity(desc);
    linker->kinds++;
}

/* Only the first block that passes a limit is an error. */
static void check_limits(effect_linker *linker, uint32_t place) {
    const struct {
        uint64_t count;
        uint32_t limit;
        const char *things, *advice;
    } totals[] = {{linker->particles, SKIRL_MAX_PARTICLES, "particles",
                   "; lower a rate or a `max_particles`"},
                  {linker->kinds, SKIRL_MAX_KINDS, "kinds of particle",
                   "; define one `particles` block, and play it with `@effect`"},
                  {linker->emitters, SKIRL_MAX_EMITTERS, "emitters", ""}};
    for (size_t i = 0; i < SKL_COUNT(totals) && !linker->is_past_limit; i++) {
        linker->is_past_limit = totals[i].count > totals[i].limit;
        if (linker->is_past_limit) {
            skl_reject(linker->reader->document, place, "too-many",
                       "with this, the scene needs room for %.0f %s, past the limit of %u%s",
                       (double)totals[i].count, totals[i].things, totals[i].limit,
                       totals[i].advice);
        }
    }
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
        effect->part_count += part != NULL;
        effect->reach = part ? skl_box_union(effect->reach, part->reach) : effect->reach;
    }
}

static skirl_result probe_particles(const skirl_particles_desc *desc, void *user) {
    const builtin_probe *probe = user;
    measure_particles(probe->linker, desc, probe->effect);
    count_pool(probe->linker, desc);
    for (int i = 0; i < SKIRL_MAX_SUB_EMITTERS && desc->sub_emitters[i].system; i++) {
        find_effect(probe->linker, desc->sub_emitters[i].system);
    }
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

static void note_missing(const effect_linker *linker, uint32_t place, const char *name,
                         const char *kind) {
    skl_reader *reader = linker->reader;
    if (!skl_wants_note(reader->document, place, name, false)) {
        return;
    }
    skl_nearest nearest = {.wanted = name};
    const skl_list *definitions = &reader->scene->definitions;
    for (uint32_t i = 0; i < definitions->count && i < MAX_COMPARED_NAMES; i++) {
        const char *own = skl_definition_name(definitions->items[i]);
        if (own && strcmp(own, name) != 0) {
            skl_nearest_offer(&nearest, own);
        }
    }
    for (uint32_t i = 0; skirl_builtin_effect_name(i); i++) {
        skl_nearest_offer(&nearest, skirl_builtin_effect_name(i));
    }
    skl_note(reader->document, place, "unknown-effect",
             skl_nearest_is_alike(&nearest)
                 ? "no %s is named \"%.60s\"%s; the nearest name is \"%s\""
                 : "no %s is named \"%.60s\" or like it%s (the nearest name is \"%s\")",
             kind, name, skl_is_override(reader->document, place) ? "" : ", so this is skipped",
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
    named_effect *effect = add_effect(linker, skl_definition_name(definition));
    if (!effect) {
        return;
    }
    effect->definition = definition;
    effect->exists = true;
    if (definition->is_group) {
        measure_group(linker, &definition->desc.group, effect);
    } else {
        measure_particles(linker, &definition->desc.particles, effect);
        skl_table_set(linker->reader->store, &linker->systems, skl_definition_name(definition),
                      effect);
    }
}

static void link_particles(effect_linker *linker, skl_definition *definition) {
    for (int i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        const char **system = &definition->desc.particles.sub_emitters[i].system;
        const named_effect *child = link_system(linker, definition, system);
        if (child && child->is_layer) {
            skl_reject(linker->reader->document, skl_place_of_text(definition->block, *system),
                       "out-of-range",
                       "\"%.60s\" is an ambient layer, so it cannot be a sub-emitter", *system);
        } else if (child && child->definition && child->definition != definition) {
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
            skl_definition_name(definition)) {
            name_definition(linker, definition);
        }
    }
    for (uint32_t i = 0; i < linked.count; i++) {
        skl_definition *definition = linked.items[i];
        link_particles(linker, definition);
        count_pool(linker, &definition->desc.particles);
        check_limits(linker, definition->place);
    }
    for (uint32_t i = 0; i < definitions->count; i++) {
        skl_definition *definition = definitions->items[i];
        if (definition->is_group && link_group(linker, definition) &&
            skl_list_push(linker->reader->store, &linked, definition) &&
            skl_definition_name(definition)) {
            name_definition(linker, definition);
        }
    }
    *definitions = linked;
}

static bool link_source(effect_linker *linker, skl_source *source, bool lasts) {
    named_effect own = {.reach = skl_empty_box()};
    const named_effect *effect = &own;
    if (source->definition && source->definition->is_group) {
        measure_group(linker, &source->definition->desc.group, &own);
    } else if (source->definition) {
        measure_particles(linker, &source->definition->desc.particles, &own);
    } else if ((effect = find_effect(linker, source->name)) != NULL) {
        source->definition = effect->definition;
    } else {
        note_missing(linker, source->place, source->name, "effect");
        return false;
    }
    source->reach = effect->reach;
    source->is_layer = effect->is_layer;
    source->is_weather = effect->is_weather;
    linker->emitters += lasts ? effect->part_count : 0;
    check_limits(linker, source->place);
    return true;
}

/* Emitters, cues and reactions all start with their source. */
static void link_sources(effect_linker *linker, skl_list *sources) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sources->count; i++) {
        if (link_source(linker, sources->items[i], sources == &linker->reader->scene->emitters)) {
            sources->items[kept++] = sources->items[i];
        }
    }
    sources->count = kept;
}

void skl_link_effects(skl_reader *reader) {
    effect_linker linker = {.reader = reader};
    skirl_scene *scene = reader->scene;
    link_definitions(&linker);
    link_sources(&linker, &scene->emitters);
    link_sources(&linker, &scene->cues);
    link_sources(&linker, &scene->reactions);
    for (uint32_t i = 0; i < scene->emitters.count; i++) {
        skl_emitter *emitter = scene->emitters.items[i];
        emitter->plays &= !(emitter->is_block && emitter->source.definition->is_sub_emitter);
        if (emitter->plays && !emitter->is_silent) {
            skl_note_left_behind(reader, emitter->block, "emitter");
        }
    }
}
