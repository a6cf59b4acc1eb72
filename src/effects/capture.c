/* A copy of the particles, and the questions that can be put to it. */
#include "base/alloc.h"
#include "base/error.h"
#include "effects/state.h"

static void release(const skl_effects *effects, skl_capture *capture) {
    skl_free(effects->world.allocator, capture->memory);
    skl_free(effects->world.allocator, capture->pools);
    skl_free(effects->world.allocator, capture->emitters);
    *capture = (skl_capture){.state = SKL_CAPTURE_NONE};
}

void skl_capture_free(skl_effects *effects) {
    release(effects, &effects->capture);
}

static void list_pools(const skl_effects *effects, skl_capture *capture) {
    capture->words = SKL_MAX_POOLS;
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        const skl_system *system = effects->systems[slot];
        if (system) {
            capture->pools[capture->pool_count++] = (skl_captured_pool){
                .appearance = system->pool.appearance,
                .effect = system->effect,
                .slot = slot,
                .serial = system->pool.serial,
                .most = system->most,
                .place = skl_place_pool(&capture->words, system->most, system->has_looks),
                .spawned = system->own_tally.spawned,
                .dropped = system->own_tally.dropped};
        }
    }
}

static void list_emitters(const skl_effects *effects, skl_capture *capture) {
    capture->emitter_count = effects->emitters.slots;
    for (uint32_t slot = 0; slot < capture->emitter_count; slot++) {
        const skl_emitter *emitter = skl_emitter_at(effects, slot);
        if (emitter && emitter->system) {
            const skl_instance *instance = skl_handles_item(&effects->instances, emitter->instance);
            capture->emitters[slot] =
                (skl_captured_emitter){instance->handle, emitter->anchor,  emitter->color,
                                       instance->scale,  emitter->spawned, emitter->dropped};
        }
    }
}

skirl_result skl_effects_capture(skl_effects *effects) {
    const skirl_allocator *allocator = effects->world.allocator;
    skl_capture made = {
        .state = SKL_CAPTURE_PENDING,
        .pools = skl_alloc(allocator, effects->system_slots + 1, sizeof *made.pools),
        .emitters = skl_alloc(allocator, effects->emitters.slots + 1, sizeof *made.emitters)};
    if (made.pools && made.emitters) {
        list_pools(effects, &made);
        list_emitters(effects, &made);
        made.memory = skl_alloc(allocator, made.words, sizeof *made.memory);
    }
    skirl_result result = made.memory ? effects->solver->calls->capture(effects->solver, &made)
                                      : SKL_OUT_OF_MEMORY(effects->world.error, "a capture");
    release(effects, result == SKIRL_OK ? &effects->capture : &made);
    if (result == SKIRL_OK) {
        effects->capture = made;
    }
    return result;
}

skirl_result skl_effects_capture_state(skl_effects *effects) {
    switch (effects->capture.state) {
    case SKL_CAPTURE_READY:
        return SKIRL_OK;
    case SKL_CAPTURE_PENDING:
        return SKL_FAIL(effects->world.error, SKIRL_PENDING, "the capture has not arrived yet");
    default:
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_ORDER,
                        "there is no capture; call skirl_capture_request first");
    }
}

static uint32_t count_of(const skl_capture *capture, const skl_captured_pool *pool) {
    return skl_min_u32(capture->memory[pool->slot], pool->most);
}

/* NULL if the particle is dead, or its instance has been destroyed. */
static const skl_captured_emitter *owner_of(const skl_capture *capture,
                                            const skl_particle *particle) {
    const skl_captured_emitter *emitter = &capture->emitters[particle->tag & SKL_TAG_EMITTER];
    return skl_life_left(particle->clock) > 0 && emitter->instance.id ? emitter : NULL;
}

static skirl_particle describe(const skl_captured_pool *pool, const skl_captured_emitter *emitter,
                               const skl_particle *particle) {
    skl_point place = skl_point_add(emitter->anchor, particle->position);
    float unit = pool->appearance.unit_seconds;
    uint32_t whole = skl_whole_life(particle->clock);
    return (skirl_particle){.position = {place.x, place.y, place.z},
                            .velocity = particle->velocity,
                            .size = emitter->scale * skl_particle_size(&pool->appearance, particle),
                            .color =
                                skl_particle_color(&pool->appearance, emitter->color, particle),
                            .age = (float)(whole - skl_life_left(particle->clock)) * unit,
                            .lifetime = (float)whole * unit,
                            .id = particle->id,
                            .effect = pool->effect,
                            .instance = emitter->instance};
}

static bool is_part(const skl_effect *effect, const skl_captured_pool *pool) {
    bool found = !effect;
    for (uint32_t i = 0; effect && i < effect->part_count; i++) {
        found |= effect->systems[i] && effect->systems[i]->effect.id == pool->effect.id;
    }
    return found;
}

static void add_emitters(const skl_capture *capture, skirl_instance instance,
                         skirl_summary *summary) {
    for (uint32_t slot = 0; slot < capture->emitter_count; slot++) {
        if (capture->emitters[slot].instance.id == instance.id) {
            summary->spawned += capture->emitters[slot].spawned;
            summary->dropped += capture->emitters[slot].dropped;
        }
    }
}

skirl_result skl_effects_visit(skl_effects *effects, skirl_selection selection,
                               skirl_summary *summary,
                               void (*visit)(const skirl_particle *particle, void *user),
                               void *user) {
    const skl_capture *capture = &effects->capture;
    skl_effect *effect = NULL;
    if (selection.effect.id) {
        SKL_TRY(skl_effect_get(effects, selection.effect, &effect));
    }
    if (selection.instance.id) {
        add_emitters(capture, selection.instance, summary);
    }
    for (const skl_captured_pool *pool = capture->pools;
         pool < capture->pools + capture->pool_count; pool++) {
        if (!is_part(effect, pool)) {
            continue;
        }
        summary->spawned += selection.instance.id ? 0 : pool->spawned;
        summary->dropped += selection.instance.id ? 0 : pool->dropped;
        for (uint32_t i = 0; i < count_of(capture, pool); i++) {
            skl_particle particle = skl_load_particle(capture->memory, pool->place, i);
            const skl_captured_emitter *emitter = owner_of(capture, &particle);
            if (emitter &&
                (!selection.instance.id || (emitter->instance.id == selection.instance.id &&
                                            !(particle.tag & SKL_TAG_CHILD)))) {
                skirl_particle described = describe(pool, emitter, &particle);
                visit(&described, user);
            }
        }
    }
    return SKIRL_OK;
}

/* Folds in 64 bits with the finisher of Steele, Lea and Flood's SplitMix. */
static uint64_t stir(uint64_t hash, const void *bytes, size_t count) {
    for (size_t at = 0; at < count; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash ^ word) + 0x9E3779B97F4A7C15U;
        hash = (hash ^ (hash >> 30)) * 0xBF58476D1CE4E5B9U;
        hash = (hash ^ (hash >> 27)) * 0x94D049BB133111EBU;
        hash ^= hash >> 31;
    }
    return hash;
}

uint64_t skl_effects_hash(const skl_effects *effects) {
    const skl_capture *capture = &effects->capture;
    uint64_t sum = 0;
    for (const skl_captured_pool *pool = capture->pools;
         pool < capture->pools + capture->pool_count; pool++) {
        for (uint32_t i = 0; i < count_of(capture, pool); i++) {
            skl_particle particle = skl_load_particle(capture->memory, pool->place, i);
            const skl_captured_emitter *emitter = owner_of(capture, &particle);
            if (emitter) {
                particle.tag &= ~SKL_TAG_EMITTER;
                sum += stir(stir(0, &emitter->anchor, sizeof emitter->anchor), &particle,
                            sizeof particle);
            }
        }
    }
    return sum;
}
