/* The life of a world's effects, and what concerns all of them at once. */
#include "base/alloc.h"
#include "base/error.h"
#include "effects/state.h"

skl_effects *skl_effects_create(const skl_effects_desc *desc) {
    skl_effects *effects = skl_alloc(desc->allocator, 1, sizeof *effects);
    if (effects) {
        const skirl_allocator *allocator = desc->allocator;
        effects->world = *desc;
        effects->definitions = skl_handles_make(allocator, SKL_HANDLE_EFFECT, sizeof(skl_effect));
        effects->instances = skl_handles_make(allocator, SKL_HANDLE_INSTANCE, sizeof(skl_instance));
        effects->emitters = skl_handles_make(allocator, SKL_HANDLE_EMITTER, sizeof(skl_emitter));
        effects->used = (skl_extent){.words = SKL_MAX_POOLS};
        effects->room = effects->used;
    }
    return effects;
}

void skl_effects_destroy(skl_effects *effects) {
    if (!effects) {
        return;
    }
    const skirl_allocator *allocator = effects->world.allocator;
    if (effects->solver) {
        effects->solver->calls->destroy(effects->solver);
    }
    for (uint32_t slot = 0; slot < effects->definitions.slots; slot++) {
        skl_effect *effect = skl_handles_at(&effects->definitions, slot);
        if (effect) {
            skl_effect_free(effects, effect);
        }
    }
    skl_capture_free(effects);
    skl_handles_free(&effects->definitions);
    skl_handles_free(&effects->instances);
    skl_handles_free(&effects->emitters);
    void *const arrays[] = {effects->orders, effects->tick.pools, effects->tick.emitters,
                            effects->tick.requests, effects->tick.links};
    for (size_t i = 0; i < SKL_COUNT(arrays); i++) {
        skl_free(allocator, arrays[i]);
    }
    skl_free(allocator, effects);
}

/* Layers fade in again, and whatever still emits fills up again by itself. */
static void forget_particles(skl_effects *effects) {
    effects->own_tally = skl_tally_sum(effects->own_tally, effects->tally);
    effects->tally = (skl_tally){0};
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            system->own_tally = skl_tally_sum(system->own_tally, system->tally);
            system->tally = (skl_tally){0};
            system->census = (skl_census){0};
            system->settled_place = system->place;
            system->most = 0;
            system->live = 0;
        }
    }
    for (uint32_t slot = 0; slot < effects->emitters.slots; slot++) {
        skl_emitter *emitter = skl_emitter_at(effects, slot);
        if (emitter) {
            emitter->layer_count = 0;
            emitter->layer_fading = 0;
        }
    }
    if (effects->capture.state == SKL_CAPTURE_PENDING) {
        skl_capture_free(effects);
    }
    effects->version++;
}

skirl_result skl_solver_create(skl_effects *effects, skl_engine engine, skl_extent room,
                               skl_solver **solver) {
    SKL_TRY(engine.gpu ? skl_solver_gpu_create(effects, engine, solver)
                       : skl_solver_cpu_create(effects, engine, solver));
    skirl_result result = (*solver)->calls->resize(*solver, room);
    if (result != SKIRL_OK) {
        (*solver)->calls->destroy(*solver);
    }
    return result;
}

skirl_result skl_effects_use_engine(skl_effects *effects, skl_engine engine) {
    skl_solver *solver = NULL;
    SKL_TRY(skl_solver_create(effects, engine, effects->room, &solver));
    if (effects->solver) {
        effects->solver->calls->destroy(effects->solver);
        forget_particles(effects);
    }
    effects->solver = solver;
    effects->engine = engine;
    return SKIRL_OK;
}

void skl_effects_forget_uploads(skl_effects *effects) {
    effects->upload.buffer = NULL;
}

bool skl_effects_have_news(const skl_effects *effects) {
    return effects->has_news;
}

bool skl_effects_poll(skl_effects *effects) {
    return effects->solver->calls->poll(effects->solver);
}

void skl_effects_report(skl_effects *effects) {
    effects->solver->calls->report(effects->solver);
}

void skl_effects_shift_origin(skl_effects *effects, skl_point origin) {
    effects->origin = skl_point_sum(effects->origin, origin);
    for (uint32_t slot = 0; slot < effects->instances.slots; slot++) {
        skl_instance *instance = skl_handles_at(&effects->instances, slot);
        if (instance) {
            skl_motion_shift_origin(&instance->motion, origin);
            instance->jump_from[0] = skl_point_sub(instance->jump_from[0], origin);
            instance->jump_from[1] = skl_point_sub(instance->jump_from[1], origin);
        }
    }
    for (uint32_t slot = 0; slot < effects->emitters.slots; slot++) {
        skl_emitter *emitter = skl_emitter_at(effects, slot);
        if (emitter) {
            emitter->anchor = skl_point_sub(emitter->anchor, origin);
            emitter->trail_end = skl_point_sub(emitter->trail_end, origin);
            emitter->last_order = skl_point_sub(emitter->last_order, origin);
        }
    }
    for (uint32_t i = 0; i < effects->order_count; i++) {
        effects->orders[i].from = skl_point_sub(effects->orders[i].from, origin);
        effects->orders[i].to = skl_point_sub(effects->orders[i].to, origin);
    }
}

void skl_effects_get_stats(const skl_effects *effects, skirl_stats *stats) {
    skl_tally total = skl_tally_sum(effects->tally, effects->own_tally);
    stats->particles = 0;
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        const skl_system *system = effects->systems[slot];
        if (system) {
            stats->particles += system->live;
        }
    }
    stats->instances = effects->instances.count;
    stats->spawned = total.spawned;
    stats->deaths = total.deaths;
    stats->dropped = total.dropped;
    stats->lost = total.spawned - stats->particles - total.deaths - total.dropped;
    stats->impacts = total.impacts;
    stats->simulation_bytes = 2 * (uint64_t)effects->room.words * sizeof(uint32_t) +
                              (uint64_t)effects->room.chunks * SKL_CHUNK_STRIDE * sizeof(skl_marks);
}
