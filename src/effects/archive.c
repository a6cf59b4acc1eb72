/* Instances, and the calls that wait for a tick, in a snapshot. */
#include "effects/archive.h"

#define ALL(member) SKL_FIELD(skl_effects, member)
SKL_LAYOUT(effects_layout, skl_effects, sizeof(skl_drawable[SKL_MAX_POOLS]) + 34488, ALL(origin),
           ALL(definitions_made), ALL(plays), ALL(has_news), ALL(ticks), ALL(steps),
           ALL(host_interpolates), ALL(tick.header.seconds));

#define INSTANCE(member) SKL_FIELD(skl_instance, member)
SKL_LAYOUT(instance_layout, skl_instance, 320, INSTANCE(effect), INSTANCE(motion), INSTANCE(scale),
           INSTANCE(shown), INSTANCE(keep), INSTANCE(emits), INSTANCE(takes_bursts),
           INSTANCE(state), INSTANCE(step), INSTANCE(begun), INSTANCE(has_jumped),
           INSTANCE(jump_from), INSTANCE(ticks), INSTANCE(quiet_at), INSTANCE(next_segment),
           INSTANCE(emitter_count), INSTANCE(emitters));

/* Its `dropped` goes with the pools' tallies. */
#define EMITTER(member) SKL_FIELD(skl_emitter, member)
SKL_LAYOUT(emitter_layout, skl_emitter, 224, EMITTER(instance), EMITTER(anchor), EMITTER(facing),
           EMITTER(emission.rate), EMITTER(emission.rate_over_distance),
           EMITTER(emission.burst_count), EMITTER(emission.burst_interval),
           EMITTER(emission.duration), EMITTER(color), EMITTER(speed), EMITTER(next_id),
           EMITTER(next_puff), EMITTER(due_by_time), EMITTER(due_by_distance), EMITTER(next_burst),
           EMITTER(spawned), EMITTER(has_orders), EMITTER(is_laid), EMITTER(trail_end),
           EMITTER(last_order), EMITTER(layer_count), EMITTER(layer_fading),
           EMITTER(layer_faded_at));

/* The part of its frame that one tick leaves for the next. */
#define FRAME(member) SKL_FIELD(skl_emitter_frame, member)
SKL_LAYOUT(frame_layout, skl_emitter_frame, 112, FRAME(scale), FRAME(noise_anchor), FRAME(altitude),
           FRAME(color), FRAME(speed), FRAME(instance_low), FRAME(instance_high));

#define ORDER(member) SKL_FIELD(skl_order, member)
SKL_LAYOUT(order_layout, skl_order, 80, ORDER(emitter), ORDER(is_puff), ORDER(breaks_trail),
           ORDER(from), ORDER(to), ORDER(velocity), ORDER(lifetime), ORDER(size));

static void archive_instance(skl_archive *archive, void *item, uint32_t slot, void *context) {
    const skl_effects *effects = context;
    skl_instance *instance = item;
    skl_archive_record(archive, &instance_layout, instance);
    skl_archive_check(archive, instance->emitter_count - 1 < SKIRL_MAX_PARTS, "an instance");
    SKL_ARCHIVE_SET(archive, instance->handle.id, uint64_t,
                    skl_handles_id(&effects->instances, slot));
}

/* The instance that lists the emitter in that slot, or NULL. */
static const skl_instance *owner_of(const skl_effects *effects, const skl_emitter *emitter,
                                    uint32_t slot) {
    const skl_instance *instance = skl_handles_at(&effects->instances, emitter->instance);
    for (uint32_t i = 0; instance && i < instance->emitter_count; i++) {
        if (instance->emitters[i] == slot) {
            return instance;
        }
    }
    return NULL;
}

static void archive_emitter(skl_archive *archive, void *item, uint32_t slot, void *context) {
    skl_effects *effects = context;
    skl_emitter *emitter = item;
    skl_archive_record(archive, &emitter_layout, emitter);
    skl_archive_system_name(archive, effects, &emitter->system);
    SKL_ARCHIVE_RESERVE(archive, effects->tick.emitters, effects->frame_capacity,
                        effects->emitters.slots);
    if (skl_archive_check(archive, emitter->instance < effects->instances.slots, "an emitter") &&
        emitter->system) {
        const skl_instance *instance = owner_of(effects, emitter, slot);
        if (skl_archive_check(archive, instance != NULL, "an emitter") && instance &&
            instance->begun) {
            skl_archive_record(archive, &frame_layout, &effects->tick.emitters[slot]);
        }
    }
}

static void archive_orders(skl_archive *archive, skl_effects *effects) {
    uint32_t count = skl_archive_count(archive, effects->order_count, SKIRL_MAX_QUEUED, "a count");
    SKL_ARCHIVE_RESERVE(archive, effects->orders, effects->order_capacity, count);
    SKL_ARCHIVE_SET(archive, effects->order_count, uint32_t, count);
    for (uint32_t i = 0; skl_archive_ok(archive) && i < count; i++) {
        skl_order *order = &effects->orders[i];
        skl_archive_record(archive, &order_layout, order);
        skl_archive_check(archive,
                          order->emitter < effects->emitters.slots &&
                              skl_emitter_at(effects, order->emitter),
                          "a puff or a segment");
    }
}

/* Counts each system's emitters and orders, and returns whether every instance has all its own. */
static bool count_users(skl_archive *archive, const skl_effects *effects) {
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            if (!skl_archive_keep(archive, &system->emitter_count, sizeof system->emitter_count) ||
                !skl_archive_keep(archive, &system->order_count, sizeof system->order_count)) {
                return false;
            }
            system->emitter_count = 0;
            system->order_count = 0;
        }
    }
    uint32_t unclaimed = 0;
    for (uint32_t slot = 0; slot < effects->instances.slots; slot++) {
        const skl_instance *instance = skl_handles_at(&effects->instances, slot);
        unclaimed += instance ? instance->emitter_count : 0;
    }
    for (uint32_t slot = 0; slot < effects->emitters.slots; slot++) {
        const skl_emitter *emitter = skl_emitter_at(effects, slot);
        if (emitter && emitter->system) {
            emitter->system->emitter_count++;
            unclaimed--;
        }
    }
    for (uint32_t i = 0; i < effects->order_count; i++) {
        skl_system *system = skl_emitter_at(effects, effects->orders[i].emitter)->system;
        if (system) {
            system->order_count++;
        }
    }
    return unclaimed == 0 && effects->emitters.slots <= SKIRL_MAX_EMITTERS;
}

/* So that ticks need no memory. */
static void reserve_tables(skl_archive *archive, skl_effects *effects) {
    skl_tick *tick = &effects->tick;
    size_t pools = effects->system_slots;
    SKL_ARCHIVE_RESERVE(archive, tick->pools, effects->pool_capacity, pools);
    SKL_ARCHIVE_RESERVE(archive, tick->links, effects->link_capacity, pools * SKL_LINKS_PER_POOL);
    SKL_ARCHIVE_RESERVE(archive, tick->emitters, effects->frame_capacity, effects->emitters.slots);
    SKL_ARCHIVE_RESERVE(archive, tick->requests, effects->request_capacity,
                        effects->emitters.count * SKL_REQUESTS_PER_EMITTER + effects->order_count);
    for (uint32_t slot = 0; slot < pools; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            SKL_ARCHIVE_RESERVE(archive, system->requests, system->request_capacity,
                                system->emitter_count * SKL_REQUESTS_PER_EMITTER +
                                    system->order_count);
        }
    }
}

void skl_archive_effects(skl_archive *archive, skl_effects *effects, float tick_rate,
                         uint32_t seed) {
    bool has_new_clock = effects->world.tick_rate != tick_rate || effects->world.seed != seed;
    SKL_ARCHIVE_SET(archive, effects->world.tick_rate, float, tick_rate);
    SKL_ARCHIVE_SET(archive, effects->world.seed, uint32_t, seed);
    skl_archive_section(archive, "DEFS");
    skl_archive_definitions(archive, effects, has_new_clock);

    skl_archive_section(archive, "INST");
    skl_archive_record(archive, &effects_layout, effects);
    skl_archive_handles(archive, &effects->instances, archive_instance, NULL, effects);
    skl_archive_handles(archive, &effects->emitters, archive_emitter, NULL, effects);
    archive_orders(archive, effects);
    if (skl_archive_loads(archive) &&
        skl_archive_check(archive, count_users(archive, effects), "the count of emitters")) {
        reserve_tables(archive, effects);
    }

    skl_archive_section(archive, "POOL");
    if (skl_archive_ok(archive)) {
        skl_archive_pools(archive, effects);
    }
}
