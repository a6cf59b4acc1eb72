/* Gathers a tick's tables from the instances and systems, and hands them to the solver. */
#include "effects/state.h"

/* A pool with any of these needs the full step. */
#define NOT_PLAIN (SKL_POOL_CARRIED | SKL_POOL_WINDY | SKL_POOL_COLLIDES | SKL_POOL_LAYER)

static void finish(skl_effects *effects, skl_instance *instance) {
    skl_event finished = {{.type = SKIRL_EVENT_FINISHED,
                           .tick = effects->ticks,
                           .effect = instance->effect,
                           .instance = instance->handle},
                          skl_point_sum(instance->motion.now.position, effects->origin)};
    if (!instance->takes_bursts) {
        skl_events_push(effects->world.events, &finished);
    }
    skl_instance_remove(effects, instance);
}

static void run_instances(skl_effects *effects, const skl_moment *moment) {
    for (uint32_t slot = 0; slot < effects->instances.slots; slot++) {
        skl_instance *instance = skl_handles_at(&effects->instances, slot);
        if (!instance) {
            continue;
        }
        bool has_more = skl_instance_tick(effects, instance, moment);
        bool is_kept = instance->keep && instance->state != SKL_STOPPED;
        if (!has_more && !is_kept && moment->number >= instance->quiet_at) {
            finish(effects, instance);
        }
    }
    for (uint32_t i = 0; i < effects->order_count; i++) {
        if (skl_emitter_at(effects, effects->orders[i].emitter)->system) {
            skl_order_fill(effects, &effects->orders[i], moment);
        }
    }
    effects->order_count = 0;
}

/* This tick takes their particles, so their slots are free from the next. */
static uint32_t remove_emitters(skl_effects *effects) {
    uint32_t flags = 0;
    for (uint32_t slot = 0; slot < effects->emitters.slots; slot++) {
        const skl_emitter *emitter = skl_emitter_at(effects, slot);
        if (emitter && !emitter->system) {
            effects->tick.emitters[slot] =
                (skl_emitter_frame){.scale = 1, .flags = SKL_EMITTER_REMOVED};
            skl_handles_remove(&effects->emitters, slot);
            flags = SKL_TICK_REMOVES;
        }
    }
    return flags;
}

/* A link that cannot fire would still make work in its child's pool, and in drawing that. */
static skl_system *child_to_link(const skl_system *parent, size_t index) {
    bool needs_hits = parent->desc.sub_emitters[index].trigger == SKIRL_TRIGGER_COLLISION;
    return needs_hits && !parent->has_collided ? NULL : parent->children[index];
}

static void count_links(skl_effects *effects) {
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        const skl_system *parent = effects->systems[slot];
        for (size_t i = 0; parent && parent->most > 0 && i < SKIRL_MAX_SUB_EMITTERS; i++) {
            skl_system *child = child_to_link(parent, i);
            if (child) {
                child->next.link_count++;
                child->next.children += (uint64_t)parent->most * parent->desc.sub_emitters[i].count;
            }
        }
    }
}

static uint32_t within_capacity(const skl_system *system, uint64_t particles) {
    return particles < system->pool.capacity ? (uint32_t)particles : system->pool.capacity;
}

static uint32_t most_emitted(const skl_system *system) {
    return within_capacity(system, system->next.requested + system->next.children);
}

static uint32_t most_births(const skl_system *system) {
    return within_capacity(system, most_emitted(system) + system->next.most_queued);
}

static void add_pool(skl_effects *effects, skl_system *system, const skl_moment *moment) {
    skl_tick *tick = &effects->tick;
    skl_tick_header *header = &tick->header;
    system->next.record = header->pool_count++;
    skl_pool *pool = &tick->pools[system->next.record];
    *pool = skl_system_pool(system, effects, moment);

    pool->first_request = tick->request_count;
    pool->request_count = system->next.request_count;
    pool->requested = system->next.requested;
    pool->intake_count = system->next.intake_count;
    header->flags |= pool->intake_count > 0 ? SKL_TICK_HAS_SPAWNS : 0;
    for (uint32_t i = 0; i < pool->request_count + pool->intake_count; i++) {
        tick->requests[tick->request_count++] = system->requests[i];
    }
    pool->first_link = header->link_count;
    header->link_count += system->next.link_count;

    bool is_plain = !(pool->flags & NOT_PLAIN) && pool->noise_octaves == 0;
    uint32_t blocks = skl_divide_up(system->most, SKL_BLOCK_SIZE);
    pool->first_groups = header->groups;
    header->groups.x += skl_divide_up(system->most, SKL_CHUNK_SIZE);
    header->groups.y += is_plain ? blocks : 0;
    header->groups.z += is_plain ? 0 : blocks;
    header->groups.w += skl_divide_up(most_emitted(system), SKL_BLOCK_SIZE);
}

static void add_pools(skl_effects *effects, bool bursts, const skl_moment *moment) {
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system && (system->desc.budget == SKIRL_BUDGET_BURST) == bursts &&
            (system->most > 0 || most_births(system) > 0)) {
            add_pool(effects, system, moment);
        }
    }
}

static void add_links(skl_tick *tick, const skl_system *parent) {
    uint32_t record = parent->next.record;
    for (uint32_t i = 0; i < SKIRL_MAX_SUB_EMITTERS; i++) {
        const skirl_sub_emitter *sub = &parent->desc.sub_emitters[i];
        if (child_to_link(parent, i)) {
            skl_pool *pool = &tick->pools[parent->children[i]->next.record];
            tick->links[pool->first_link + pool->link_count++] =
                (skl_link){record,
                           1 + (uint32_t)sub->trigger,
                           sub->count,
                           i << 16,
                           sub->inherit_color,
                           sub->inherit_size,
                           sub->inherit_velocity};
        }
    }
    if (parent->desc.report_impacts) {
        tick->links[tick->header.link_count++] = (skl_link){record, SKL_MARK_HIT, 1};
    }
    if (parent->desc.report_deaths) {
        tick->links[tick->header.link_count++] = (skl_link){record, SKL_MARK_DIED, 1};
    }
}

static void gather(skl_effects *effects, const skl_moment *moment) {
    skl_tick *tick = &effects->tick;
    uint32_t flags = remove_emitters(effects);
    tick->header = (skl_tick_header){
        .air = *moment->air,
        .seconds = (float)moment->seconds,
        .number = (uint32_t)moment->number,
        .flags = flags | (moment->colliders->shape_count > 0 ? SKL_TICK_HAS_COLLIDERS : 0),
        .burst_budget = skl_budgets_now(effects)->burst};
    tick->emitter_count = effects->emitters.slots;
    tick->request_count = 0;
    tick->colliders = moment->colliders;
    tick->spawns = moment->spawns;

    count_links(effects);
    add_pools(effects, true, moment);
    tick->header.burst_pools = tick->header.pool_count;
    add_pools(effects, false, moment);
    tick->header.first_report = tick->header.link_count;
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        if (effects->systems[slot] && effects->systems[slot]->most > 0) {
            add_links(tick, effects->systems[slot]);
        }
    }
}

/* A layer's particles stay until they are sent away, and are bounded by its emitters' counts. */
static uint32_t bound_after_tick(skl_system *system, uint64_t now) {
    uint64_t most = system->next.layer_count;
    if (!system->desc.ambient.enabled) {
        uint64_t life_ticks = system->next.life_ticks;
        if (system->next.children > 0 && system->life_ticks > life_ticks) {
            life_ticks = system->life_ticks;
        }
        most = skl_census_update(&system->census, now, most_births(system), life_ticks);
    }
    return within_capacity(system, most);
}

void skl_effects_tick(skl_effects *effects, const skl_moment *moment) {
    skl_solver *solver = effects->solver;
    effects->ticks = moment->number;
    effects->has_news = false;
    effects->version++;
    run_instances(effects, moment);
    skl_intakes_gather(effects, moment);
    gather(effects, moment);
    if (effects->tick.header.pool_count > 0) {
        solver->calls->run(solver, &effects->tick);
    }
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            system->most =
                solver->is_on_gpu ? bound_after_tick(system, moment->number) : system->live;
            system->has_collided = skl_system_collides(system, moment);
            system->order_count = 0;
            system->next = (struct skl_gathering){0};
        }
    }
}

void skl_effects_end_step(skl_effects *effects, bool host_interpolates) {
    effects->host_interpolates = host_interpolates;
    effects->steps++;
    skl_effects_report(effects);
}
