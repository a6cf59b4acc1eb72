/* Playing an effect, and what the host then asks of its instance. */
#include "base/alloc.h"
#include "base/error.h"
#include "base/random.h"
#include "effects/state.h"

/* Segments whose ends are nearer than this, in the effect's metres, are one trail. */
#define JOINT_SLACK 1.0e-3F

/* Makes room for the requests of more emitters and orders of a system. */
static skirl_result reserve_requests(skl_effects *effects, skl_system *system, size_t emitters,
                                     size_t orders) {
    const skirl_allocator *allocator = effects->world.allocator;
    size_t own = (system->emitter_count + emitters) * SKL_REQUESTS_PER_EMITTER +
                 system->order_count + orders;
    size_t all = (effects->emitters.count + emitters) * SKL_REQUESTS_PER_EMITTER +
                 effects->order_count + orders;
    if (!SKL_RESERVE(allocator, system->requests, system->request_capacity, own) ||
        !SKL_RESERVE(allocator, effects->tick.requests, effects->request_capacity, all)) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "the table of births");
    }
    return SKIRL_OK;
}

static skirl_result reserve_instance(skl_effects *effects, const skl_effect *effect) {
    size_t emitters = (size_t)effects->emitters.count + effect->part_count;
    if (emitters > SKIRL_MAX_EMITTERS) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_LIMIT,
                        "a world's instances have at most %d parts in all", SKIRL_MAX_EMITTERS);
    }
    if (!skl_handles_reserve(&effects->instances, 1) ||
        !skl_handles_reserve(&effects->emitters, effect->part_count) ||
        !SKL_RESERVE(effects->world.allocator, effects->tick.emitters, effects->frame_capacity,
                     emitters)) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "an instance");
    }
    for (uint32_t i = 0; i < effect->part_count; i++) {
        skl_system *system = effect->systems[i];
        uint32_t uses = 0;
        for (uint32_t other = 0; other < effect->part_count; other++) {
            uses += effect->systems[other] == system;
        }
        SKL_TRY(reserve_requests(effects, system, effect->part_count, 0));
        SKL_TRY(skl_pool_fit_layer(effects, system, system->emitter_count + uses));
    }
    return SKIRL_OK;
}

static skirl_emission emission_of(const skirl_part *part, const skl_system *system, float power) {
    if (part->count_base == 0 && part->count_per_power <= 0) {
        return system->desc.emission;
    }
    double count = part->count_base + floor((double)part->count_per_power * power + 0.5);
    double most = part->count_max > 0 ? part->count_max : SKIRL_MAX_PARTICLES;
    return (skirl_emission){.burst_count = (uint32_t)fmin(fmax(count, 0), most)};
}

static skl_emitter emitter_of(const skirl_part *part, skl_system *system,
                              const skirl_play_desc *desc, uint32_t seed) {
    skirl_color color = part->color.a != 0 ? part->color : system->desc.start_color;
    bool own_speed = part->speed.min != 0 || part->speed.max != 0;
    return (skl_emitter){
        .system = system,
        .emission = emission_of(part, system, desc->power),
        .color = part->takes_color && desc->color.a != 0 ? desc->color : color,
        .speed = own_speed ? (skl_vec2){part->speed.min, part->speed.max} : system->pool.speed,
        .next_id = seed,
        .next_puff = skl_hash(seed),
        .due_by_distance = 1,
    };
}

skirl_result skl_effects_play(skl_effects *effects, skirl_effect effect,
                              const skirl_play_desc *desc, skl_pose pose,
                              skirl_instance *instance) {
    skl_effect *played = NULL;
    SKL_TRY(skl_effect_link(effects, effect, &played));
    SKL_TRY(reserve_instance(effects, played));

    skl_instance *made = skl_handles_add(&effects->instances, &instance->id);
    *made = (skl_instance){.handle = *instance,
                           .effect = effect,
                           .motion = skl_motion_at(pose),
                           .scale = desc->scale,
                           .shown = SKIRL_SHOW_ALL,
                           .keep = desc->keep || !desc->emits,
                           .emits = desc->emits,
                           .emitter_count = played->part_count};
    uint32_t seed = desc->seed ? desc->seed : ~effects->plays++;
    seed = skl_hash_pair(effects->world.seed, seed);
    bool has_room = true;
    for (uint32_t i = 0; i < played->part_count; i++) {
        uint64_t id = 0;
        skl_emitter *emitter = skl_handles_add(&effects->emitters, &id);
        *emitter = emitter_of(&played->parts[i], played->systems[i], desc, skl_hash_pair(seed, i));
        emitter->instance = skl_handle_slot(instance->id);
        emitter->anchor = pose.position;
        emitter->facing = pose.rotation;
        emitter->system->emitter_count++;
        if (emitter->system->desc.ambient.enabled) {
            emitter->emission = skl_layer_landings(effects, emitter->system);
        } else if (!desc->emits) {
            emitter->emission =
                (skirl_emission){.rate_over_distance = emitter->emission.rate_over_distance};
        }
        has_room &= skl_demand_change(effects, emitter, 1) == SKIRL_OK;
        made->emitters[i] = skl_handle_slot(id);
    }
    if (!has_room) {
        skl_instance_remove(effects, made);
        effects->plays -= desc->seed == 0;
        instance->id = 0;
        return SKIRL_ERROR_OUT_OF_MEMORY;
    }
    effects->has_news = true;
    return SKIRL_OK;
}

uint32_t *skl_effects_play_count(skl_effects *effects) {
    return &effects->plays;
}

skl_instance *skl_effects_instance(const skl_effects *effects, skirl_instance instance) {
    skl_instance *found = skl_handles_find(&effects->instances, instance.id);
    if (found) {
        skl_instance_catch_up(effects, found);
    }
    return found;
}

skl_pose *skl_instance_target(skl_instance *instance) {
    return &instance->motion.target;
}

void skl_instance_teleport(skl_instance *instance, skl_pose pose) {
    if (!instance->has_jumped) {
        instance->has_jumped = true;
        instance->jump_from[0] = instance->motion.now.position;
        instance->jump_from[1] = instance->motion.target.position;
    }
    instance->motion = skl_motion_at(pose);
}

void skl_instance_stop(skl_instance *instance) {
    skirl_vec3 rest =
        skl_point_offset(instance->motion.target.position, instance->motion.now.position);
    if (instance->state == SKL_RUNNING) {
        instance->state = instance->begun && !instance->has_jumped && skl_dot(rest, rest) == 0
                              ? SKL_STOPPED
                              : SKL_STOPPING;
    }
}

void skl_instance_show(skl_instance *instance, uint32_t shown) {
    instance->shown = shown;
}

void skl_instance_remove(skl_effects *effects, skl_instance *instance) {
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        skl_emitter *emitter = skl_emitter_at(effects, instance->emitters[i]);
        skl_demand_change(effects, emitter, -1);
        emitter->system->emitter_count--;
        emitter->system = NULL;
    }
    skl_handles_remove(&effects->instances, skl_handle_slot(instance->handle.id));
}

/* Makes room for `count` orders to each of the instance's first `parts` emitters. */
static skirl_result reserve_orders(skl_effects *effects, const skl_instance *instance,
                                   uint32_t parts, uint32_t count) {
    size_t more = (size_t)count * parts;
    if (count > SKIRL_MAX_QUEUED || effects->order_count + more > SKIRL_MAX_QUEUED) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_LIMIT,
                        "count is %u; at most %d puffs and segments can wait for one tick", count,
                        SKIRL_MAX_QUEUED);
    }
    if (!SKL_RESERVE(effects->world.allocator, effects->orders, effects->order_capacity,
                     effects->order_count + more)) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "puffs and segments");
    }
    for (uint32_t i = 0; i < parts; i++) {
        skl_system *system = skl_emitter_at(effects, instance->emitters[i])->system;
        if (system->desc.ambient.enabled) {
            return SKL_FAIL(effects->world.error, SKIRL_ERROR_INVALID,
                            "the instance is an ambient layer, which takes no puffs or segments");
        }
        SKL_TRY(reserve_requests(effects, system, 0, more));
    }
    return SKIRL_OK;
}

static void queue(skl_effects *effects, skl_order order) {
    skl_emitter *emitter = skl_emitter_at(effects, order.emitter);
    emitter->has_orders = true;
    emitter->last_order = order.to;
    emitter->system->order_count++;
    effects->orders[effects->order_count++] = order;
    effects->has_news = true;
}

skirl_result skl_instance_reserve_segments(skl_effects *effects, skl_instance *instance,
                                           uint32_t count) {
    return reserve_orders(effects, instance, instance->emitter_count, count);
}

uint64_t skl_instance_next_segment(const skl_instance *instance) {
    return instance->next_segment;
}

void skl_instance_lay(skl_effects *effects, skl_instance *instance, uint64_t number, skl_point from,
                      skl_point to) {
    instance->next_segment = number + 1;
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        skl_emitter *emitter = skl_emitter_at(effects, instance->emitters[i]);
        float gap = skl_length(skl_point_offset(from, emitter->trail_end));
        bool joins = emitter->is_laid && gap <= JOINT_SLACK * instance->scale;
        emitter->is_laid = true;
        emitter->trail_end = to;
        queue(effects, (skl_order){instance->emitters[i], false, !joins, from, to});
    }
}

skirl_result skl_instance_reserve_puffs(skl_effects *effects, skl_instance *instance,
                                        uint32_t count, float longest, bool sized) {
    skl_system *system = skl_emitter_at(effects, instance->emitters[0])->system;
    SKL_TRY(skl_check_range(effects->world.error, "puff.lifetime", longest, 0,
                            skl_max(system->desc.lifetime.max, SKIRL_MAX_PUFF_LIFETIME)));
    SKL_TRY(reserve_orders(effects, instance, 1, count));
    return sized ? skl_pool_need_looks(effects, system) : SKIRL_OK;
}

void skl_instance_emit(skl_effects *effects, skl_instance *instance, const skirl_puff *puff,
                       skl_point place) {
    queue(effects, (skl_order){instance->emitters[0], true, false, place, place, puff->velocity,
                               puff->lifetime, puff->size / instance->scale});
}
