/* The effects that a world knows: defining them, finding them by name, and linking them. */
#include "base/alloc.h"
#include "base/error.h"
#include "effects/definition.h"
#include "effects/state.h"

/* Replaces a borrowed name with a copy, or with NULL if memory is short. */
static void own_name(const skl_effects *effects, const char **name, bool *complete) {
    if (*name) {
        *name = skl_copy_text(effects->world.allocator, *name, strlen(*name));
        *complete = *complete && *name;
    }
}

void skl_effect_free(skl_effects *effects, skl_effect *effect) {
    const skirl_allocator *allocator = effects->world.allocator;
    for (uint32_t i = 0; i < effect->part_count; i++) {
        skl_free(allocator, (void *)effect->parts[i].system);
    }
    if (effect->own) {
        for (size_t i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
            skl_free(allocator, (void *)effect->own->desc.sub_emitters[i].system);
        }
        skl_free(allocator, effect->own->requests);
        skl_free(allocator, effect->own);
    }
    skl_free(allocator, (void *)effect->name);
}

/* Takes the effect, and frees it on failure. `complete` is whether all its memory was had. */
static skirl_result add(skl_effects *effects, skl_effect *effect, bool complete,
                        skirl_effect *handle) {
    skirl_result result = SKIRL_OK;
    if (!complete || !skl_handles_reserve(&effects->definitions, 1)) {
        result = SKL_OUT_OF_MEMORY(effects->world.error, "an effect");
    } else if (effect->own) {
        result = skl_pool_add(effects, effect->own);
    }
    if (result != SKIRL_OK) {
        skl_effect_free(effects, effect);
        return result;
    }
    effect->order = ++effects->definitions_made;
    *(skl_effect *)skl_handles_add(&effects->definitions, &handle->id) = *effect;
    if (effect->own) {
        effect->own->effect = *handle;
    }
    return SKIRL_OK;
}

skirl_result skl_effects_define_particles(skl_effects *effects, const skirl_particles_desc *desc,
                                          skirl_effect *effect) {
    SKL_TRY(skl_particles_validate(desc, effects->world.error));
    skl_system *system = skl_alloc(effects->world.allocator, 1, sizeof *system);
    if (!system) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "an effect");
    }
    bool complete = true;
    system->desc = *desc;
    system->shown = SKIRL_SHOW_ALL;
    own_name(effects, &system->desc.name, &complete);
    for (size_t i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        own_name(effects, &system->desc.sub_emitters[i].system, &complete);
    }
    skl_system_prepare(system, &effects->world);
    if (desc->ambient.enabled && desc->max_particles == 0) {
        system->pool.capacity = skl_system_layer_room(system, effects, 1);
    }
    skl_effect made = {.name = system->desc.name,
                       .own = system,
                       .part_count = 1,
                       .parts = {{.takes_color = true}},
                       .systems = {system}};
    return add(effects, &made, complete, effect);
}

skirl_result skl_effects_define_group(skl_effects *effects, const skirl_effect_desc *desc,
                                      skirl_effect *effect) {
    SKL_TRY(skl_effect_validate(desc, effects->world.error));
    bool complete = true;
    skl_effect made = {.name = desc->name};
    own_name(effects, &made.name, &complete);
    for (size_t i = 0; i < SKIRL_MAX_PARTS; i++) {
        if (desc->parts[i].system) {
            made.parts[made.part_count] = desc->parts[i];
            own_name(effects, &made.parts[made.part_count++].system, &complete);
        }
    }
    return add(effects, &made, complete, effect);
}

skirl_result skl_effect_get(const skl_effects *effects, skirl_effect handle, skl_effect **effect) {
    *effect = skl_handles_find(&effects->definitions, handle.id);
    if (!*effect) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_STALE_HANDLE,
                        "the effect has been destroyed, or never was one of this world");
    }
    return SKIRL_OK;
}

/* What a name may stand for. A built-in effect is made only of built-in ones. */
typedef struct search {
    skl_effects *effects;
    const char *name;
    bool only_systems, only_builtin;
    skirl_effect found;
} search;

/* The host's own effects come before the built-in ones, and newer before older. */
static bool search_world(search *wanted) {
    const skl_handles *definitions = &wanted->effects->definitions;
    uint64_t best = 0;
    for (uint32_t slot = 0; slot < definitions->slots; slot++) {
        const skl_effect *effect = skl_handles_at(definitions, slot);
        if (!effect || !effect->name || (wanted->only_systems && !effect->own) ||
            (wanted->only_builtin && !effect->is_builtin) ||
            strcmp(effect->name, wanted->name) != 0) {
            continue;
        }
        uint64_t rank = effect->is_builtin ? 1 : 1 + effect->order;
        if (rank > best) {
            best = rank;
            wanted->found.id = skl_handles_id(definitions, slot);
        }
    }
    return best > 0;
}

static skirl_result take_builtin_particles(const skirl_particles_desc *desc, void *user) {
    search *wanted = user;
    return skl_effects_define_particles(wanted->effects, desc, &wanted->found);
}

static skirl_result refuse_group(const search *wanted) {
    return SKL_FAIL(wanted->effects->world.error, SKIRL_ERROR_NOT_FOUND,
                    "\"%.100s\" is a group of effects; a part or a sub-emitter must name one kind "
                    "of particle",
                    wanted->name);
}

static skirl_result take_builtin_group(const skirl_effect_desc *desc, void *user) {
    search *wanted = user;
    return wanted->only_systems ? refuse_group(wanted)
                                : skl_effects_define_group(wanted->effects, desc, &wanted->found);
}

static skirl_result look_up(search *wanted, skl_effect **effect) {
    skl_effects *effects = wanted->effects;
    if (search_world(wanted)) {
        return skl_effect_get(effects, wanted->found, effect);
    }
    skl_definition_sink sink = {take_builtin_particles, take_builtin_group, wanted};
    SKL_TRY(
        skl_builtin_define(wanted->name, effects->world.allocator, &sink, effects->world.error));
    SKL_TRY(skl_effect_get(effects, wanted->found, effect));
    (*effect)->is_builtin = true;
    return SKIRL_OK;
}

static skirl_result find_system(skl_effects *effects, skirl_effect user, const char *name,
                                skl_system **system) {
    skl_effect *effect = NULL;
    SKL_TRY(skl_effect_get(effects, user, &effect));
    search wanted = {effects, name, .only_systems = true, .only_builtin = effect->is_builtin};
    SKL_TRY(look_up(&wanted, &effect));
    *system = effect->own;
    return SKIRL_OK;
}

static skirl_result adopt(skl_effects *effects, skl_system *parent, size_t index) {
    const skirl_sub_emitter *sub = &parent->desc.sub_emitters[index];
    skl_system *child = NULL;
    SKL_TRY(find_system(effects, parent->effect, sub->system, &child));
    if (child->desc.ambient.enabled) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_INVALID,
                        "sub_emitter.system is \"%.100s\", an ambient layer, which has no births",
                        sub->system);
    }
    if (sub->inherit_color || sub->inherit_size > 0) {
        SKL_TRY(skl_pool_need_looks(effects, child));
    }
    parent->children[index] = child;
    return SKIRL_OK;
}

/* A child that is still being linked is its own ancestor, and such a family may never end. */
static void count_in(skl_system *parent, const skl_system *child) {
    bool endless = child->linking == SKL_LINKING || child->descendants_ticks == SKL_NEVER;
    uint64_t ticks = endless ? SKL_NEVER : child->life_ticks + child->descendants_ticks + 1;
    if (ticks > parent->descendants_ticks) {
        parent->descendants_ticks = ticks;
    }
    parent->family_has_floor |= child->family_has_floor || endless;
}

/* NOLINTNEXTLINE(misc-no-recursion): it visits each system once. */
static skirl_result link_system(skl_effects *effects, skl_system *system) {
    if (system->linking != SKL_UNLINKED) {
        return SKIRL_OK;
    }
    system->linking = SKL_LINKING;
    system->family_has_floor = system->pool.flags & SKL_POOL_HAS_FLOOR;
    for (size_t i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        if (!system->desc.sub_emitters[i].system) {
            continue;
        }
        skirl_result result = adopt(effects, system, i);
        result = result == SKIRL_OK ? link_system(effects, system->children[i]) : result;
        if (result != SKIRL_OK) {
            system->linking = SKL_UNLINKED;
            return result;
        }
        count_in(system, system->children[i]);
    }
    system->linking = SKL_LINKED;
    return SKIRL_OK;
}

skirl_result skl_effect_link(skl_effects *effects, skirl_effect handle, skl_effect **effect) {
    SKL_TRY(skl_effect_get(effects, handle, effect));
    for (uint32_t i = 0; i < (*effect)->part_count; i++) {
        skl_system *system = (*effect)->systems[i];
        if (!system) {
            SKL_TRY(find_system(effects, handle, (*effect)->parts[i].system, &system));
        }
        SKL_TRY(link_system(effects, system));
        SKL_TRY(skl_effect_get(effects, handle, effect));
        (*effect)->systems[i] = system;
    }
    return SKIRL_OK;
}

static skirl_result find_linked(search wanted, skirl_effect *handle, skl_effect **effect) {
    SKL_TRY(look_up(&wanted, effect));
    SKL_TRY(skl_effect_link(wanted.effects, wanted.found, effect));
    *handle = wanted.found;
    return SKIRL_OK;
}

skirl_result skl_effects_find(skl_effects *effects, const char *name, skirl_effect *effect) {
    skl_effect *found = NULL;
    return find_linked((search){effects, name}, effect, &found);
}

skirl_result skl_effects_find_with_births(skl_effects *effects, const char *name,
                                          skirl_effect *effect) {
    skl_effect *found = NULL;
    SKL_TRY(find_linked((search){effects, name}, effect, &found));
    return found->systems[0]->desc.ambient.enabled
               ? find_linked((search){effects, name, .only_builtin = true}, effect, &found)
               : SKIRL_OK;
}

skirl_result skl_effects_get_desc(skl_effects *effects, skirl_effect effect,
                                  const skirl_particles_desc **desc) {
    skl_effect *found = NULL;
    SKL_TRY(skl_effect_get(effects, effect, &found));
    if (!found->own) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_INVALID,
                        "the effect is a group, and not one kind of particle");
    }
    *desc = &found->own->desc;
    return SKIRL_OK;
}

skirl_result skl_effects_show(skl_effects *effects, skirl_effect effect, uint32_t shown) {
    skl_effect *found = NULL;
    SKL_TRY(skl_effect_link(effects, effect, &found));
    for (uint32_t i = 0; i < found->part_count; i++) {
        found->systems[i]->shown = shown;
    }
    return SKIRL_OK;
}

static bool uses(const skl_effect *effect, const skl_system *system) {
    bool found = false;
    for (uint32_t i = 0; i < effect->part_count; i++) {
        found |= effect->systems[i] == system;
    }
    for (size_t i = 0; effect->own && i < SKIRL_MAX_SUB_EMITTERS; i++) {
        found |= effect->own->children[i] == system;
    }
    return found;
}

skirl_result skl_effects_undefine(skl_effects *effects, skirl_effect effect) {
    skl_effect *doomed = NULL;
    SKL_TRY(skl_effect_get(effects, effect, &doomed));
    for (uint32_t slot = 0; doomed->own && slot < effects->definitions.slots; slot++) {
        const skl_effect *other = skl_handles_at(&effects->definitions, slot);
        if (other && other != doomed && uses(other, doomed->own)) {
            return SKL_FAIL(effects->world.error, SKIRL_ERROR_ORDER,
                            "the effect is used by \"%.100s\"; destroy that first",
                            other->name ? other->name : "(unnamed)");
        }
    }
    for (uint32_t slot = 0; slot < effects->instances.slots; slot++) {
        skl_instance *instance = skl_handles_at(&effects->instances, slot);
        if (instance && instance->effect.id == effect.id) {
            skl_instance_remove(effects, instance);
        }
    }
    if (doomed->own) {
        skl_pool_remove(effects, doomed->own);
    }
    skl_effect_free(effects, doomed);
    skl_handles_remove(&effects->definitions, skl_handle_slot(effect.id));
    return SKIRL_OK;
}
