/* Turns rates, bursts, travel and the host's orders into requests for births. */
#include "base/random.h"
#include "effects/state.h"

/* Lets a whole number of particles be due, though their sum in doubles falls just short of it. */
#define DUE_SLACK 1.0e-6

/* An emitter in the tick. */
typedef struct source {
    skl_effects *effects;
    skl_instance *instance;
    skl_emitter *emitter;
    uint32_t slot;
    uint64_t tick;
    double thinning;
} source;

/* A stretch of the emitter's way, from its anchor, with the ages of what is born at each end. */
typedef struct stretch {
    skirl_vec3 from, to;
    double from_age, to_age;
    skirl_vec3 velocity;
} stretch;

/* Volleys evenly spaced along a stretch, between two shares of it. */
typedef struct volleys {
    double count, first, last;
} volleys;

static void refuse(const source *from, double count) {
    uint64_t refused = (uint64_t)fmin(count, 1.0e18);
    from->emitter->spawned += refused;
    from->emitter->dropped += refused;
    skl_tally change = {.spawned = refused, .dropped = refused};
    from->emitter->system->own_tally = skl_tally_sum(from->emitter->system->own_tally, change);
    from->effects->own_tally = skl_tally_sum(from->effects->own_tally, change);
}

/* Takes births into the system's next request, which the caller completes. NULL if it is full. */
static inline skl_request *submit(const source *from, uint32_t kind, uint32_t count,
                                  uint64_t life_ticks) {
    skl_system *system = from->emitter->system;
    if (count > SKL_MAX_BIRTHS - system->next.requested) {
        refuse(from, count);
        return NULL;
    }
    skl_request *request = &system->requests[system->next.request_count++];
    *request = (skl_request){.kind = kind,
                             .first = system->next.requested,
                             .count = count,
                             .volley_size = 1,
                             .emitter = from->slot};
    system->next.requested += count;
    from->emitter->spawned += count;
    skl_instance_keep(from->instance, system, from->tick, life_ticks);
    return request;
}

/* No more than fill the pool reach the solver, so that any rate is bounded work. */
static volleys trim(const source *from, volleys born, uint32_t size) {
    const skl_pool *pool = &from->emitter->system->pool;
    double kept = skl_divide_up(pool->capacity, size);
    refuse(from, (born.count - kept) * size);
    double span = (born.last - born.first) * (kept - 1) / (born.count - 1);
    if (pool->flags & SKL_POOL_DROPS) {
        return (volleys){kept, born.first, born.first + span};
    }
    return (volleys){kept, born.last - span, born.last};
}

static inline void launch(const source *from, const stretch *way, volleys born, uint32_t size) {
    if (born.count < 1 || size == 0) {
        return;
    }
    skl_emitter *emitter = from->emitter;
    if ((born.count - 1) * size >= emitter->system->pool.capacity) {
        born = trim(from, born, size);
    }
    skl_request *request =
        submit(from, SKL_REQUEST_LAUNCH, (uint32_t)born.count * size, emitter->system->life_ticks);
    if (request) {
        float first = skl_clamp((float)born.first, 0, 1);
        float last = skl_clamp((float)born.last, 0, 1);
        request->first_place = skl_mix3(way->from, way->to, first);
        request->first_age = (float)(way->from_age + (way->to_age - way->from_age) * first);
        request->last_place = skl_mix3(way->from, way->to, last);
        request->last_age = (float)(way->from_age + (way->to_age - way->from_age) * last);
        request->rotation = from->instance->motion.now.rotation;
        request->velocity = way->velocity;
        request->volley_size = size;
        request->first_id = emitter->next_id;
        emitter->next_id += request->count;
    }
}

/* The particles that fall due as `amount` of them accrues over `reach` of a stretch. */
static inline volleys accrue(double *due, double amount, double reach) {
    if (amount <= 0) {
        return (volleys){0, 0, 0};
    }
    double count = floor(*due + amount + DUE_SLACK);
    volleys born = {count, reach * (1 - *due) / amount, reach * (count - *due) / amount};
    *due += amount - count;
    return born;
}

static void emit_bursts(const source *from, const stretch *way, double start, double end) {
    skl_emitter *emitter = from->emitter;
    const skirl_emission *emission = &emitter->emission;
    double interval = emission->burst_interval;
    double first = emitter->next_burst;
    double last = 0;
    if (interval > 0) {
        /* An interval is a float, so its multiples drift by a part in ten million. */
        last = floor(end / interval * (1 + 2.0e-7) + DUE_SLACK);
        if (emission->duration > 0) {
            last = fmin(last, ceil(emission->duration / interval - 100 * DUE_SLACK) - 1);
        }
    }
    if (last < first) {
        return;
    }
    emitter->next_burst = last + 1;
    double span = fmax(end - start, 1.0e-12);
    volleys born = {last - first + 1, (first * interval - start) / span,
                    (last * interval - start) / span};
    launch(from, way, born, skl_thinned_burst(emission->burst_count, from->thinning));
}

/* Between two times of the emitter's own. */
static void emit_over_time(const source *from, const stretch *way, double start, double end) {
    const skirl_emission *emission = &from->emitter->emission;
    if (emission->burst_count > 0) {
        emit_bursts(from, way, start, end);
    }
    double seconds = (emission->duration > 0 ? fmin(end, emission->duration) : end) - start;
    if (seconds > 0) {
        double amount = emission->rate * from->thinning * seconds;
        launch(from, way, accrue(&from->emitter->due_by_time, amount, seconds / (end - start)), 1);
    }
}

static void emit_over_distance(const source *from, const stretch *way, float distance) {
    double rate = from->emitter->emission.rate_over_distance * from->thinning;
    double amount = rate * distance / from->instance->scale;
    launch(from, way, accrue(&from->emitter->due_by_distance, amount, 1), 1);
}

/* Leaves a gap in its ids, which ends a ribbon, and starts a new trail with a particle. */
static void break_trail(skl_emitter *emitter) {
    emitter->next_id++;
    emitter->due_by_distance = 1;
}

static void lay(const source *from, skl_point start, skl_point end, double age) {
    stretch way = {skl_point_offset(start, from->emitter->anchor),
                   skl_point_offset(end, from->emitter->anchor), age, age};
    emit_over_distance(from, &way, skl_length(skl_point_offset(end, start)));
}

/* Only what was born within one lifetime can still be there. */
static void prewarm(const source *from, skirl_vec3 place, double tick_seconds) {
    skl_emitter *emitter = from->emitter;
    const skirl_particles_desc *desc = &emitter->system->desc;
    double start = fmax((double)desc->prewarm - desc->lifetime.max, 0);
    double interval = emitter->emission.burst_interval;
    emitter->next_burst = interval > 0 ? ceil(start / interval) : start > 0;
    stretch way = {place, place, desc->prewarm - start + tick_seconds, tick_seconds};
    emit_over_time(from, &way, start, desc->prewarm);
}

/* Returns whether it has more to emit. */
static bool emit(const source *from, const skl_moment *moment) {
    const skl_instance *instance = from->instance;
    const skl_emitter *emitter = from->emitter;
    const skirl_particles_desc *desc = &emitter->system->desc;
    const skirl_emission *emission = &emitter->emission;
    skirl_vec3 travel =
        skl_point_offset(instance->motion.now.position, instance->motion.before.position);
    stretch way = {.from_age = moment->seconds};
    if (!desc->local_space) {
        way.from = skl_point_offset(instance->motion.before.position, emitter->anchor);
        way.to = skl_point_offset(instance->motion.now.position, emitter->anchor);
        float per_second = moment->seconds > 0 ? from->effects->world.tick_rate : 0;
        way.velocity = skl_scale(travel, desc->velocity.inherit * per_second);
    }
    if (!instance->begun && desc->prewarm > 0) {
        prewarm(from, way.from, moment->seconds);
    }
    double start = desc->prewarm + (double)instance->ticks / from->effects->world.tick_rate;
    bool in_time = emission->duration == 0 || start < emission->duration;
    if (instance->has_jumped) {
        if (in_time && !desc->local_space) {
            lay(from, instance->jump_from[0], instance->jump_from[1], moment->seconds);
        }
        break_trail(from->emitter);
    }
    emit_over_time(from, &way, start, start + moment->seconds);
    if (in_time && emission->rate_over_distance > 0) {
        emit_over_distance(from, &way, skl_length(travel));
    }
    bool repeats = emission->burst_count > 0 && emission->burst_interval > 0;
    return in_time && (emission->rate > 0 || emission->rate_over_distance > 0 || repeats);
}

/* A layer grows only once its last particles to leave are gone, so its pool never overflows. */
static void tend_layer(const source *from, uint32_t wanted) {
    skl_emitter *emitter = from->emitter;
    skl_system *system = emitter->system;
    if (from->tick >= emitter->layer_faded_at) {
        emitter->layer_fading = 0;
    }
    if (wanted < emitter->layer_count) {
        emitter->layer_fading += emitter->layer_count - wanted;
        /* Some may have yet to fade in. */
        emitter->layer_faded_at = from->tick + 2 * system->life_ticks;
        emitter->layer_count = wanted;
        skl_instance_keep(from->instance, system, from->tick, 2 * system->life_ticks);
    } else if (wanted > emitter->layer_count && emitter->layer_fading == 0) {
        uint32_t kind = from->instance->begun ? SKL_REQUEST_LAYER_FADING_IN : SKL_REQUEST_LAYER;
        skl_request *request = submit(from, kind, wanted - emitter->layer_count, 0);
        if (request) {
            request->first_id = emitter->layer_count;
        }
        emitter->layer_count = wanted;
    }
    system->next.layer_count += (uint64_t)emitter->layer_count + emitter->layer_fading;
}

static source source_of(skl_effects *effects, uint32_t slot, const skl_moment *moment) {
    skl_emitter *emitter = skl_handles_item(&effects->emitters, slot);
    return (source){effects,        skl_handles_item(&effects->instances, emitter->instance),
                    emitter,        slot,
                    moment->number, skl_system_thinning(emitter->system, effects)};
}

bool skl_instance_tick(skl_effects *effects, skl_instance *instance, const skl_moment *moment) {
    skl_instance_catch_up(effects, instance);
    skl_motion_tick(&instance->motion, moment->share);
    bool emits = instance->emits && instance->state != SKL_STOPPED;
    bool has_more = false;
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        source from = source_of(effects, instance->emitters[i], moment);
        skl_emitter_frame *frame = &effects->tick.emitters[from.slot];
        const skl_system *system = from.emitter->system;
        skl_emitter_follow(effects, instance, from.emitter, moment, frame);
        if (system->desc.ambient.enabled) {
            skirl_tier tier = *effects->world.tier;
            tend_layer(&from, emits ? skl_system_layer_count(system, effects, tier) : 0);
            frame->layer_count = from.emitter->layer_count;
            has_more |= emits;
        } else if (emits) {
            has_more |= emit(&from, moment);
        }
        has_more |= from.emitter->has_orders;
        from.emitter->has_orders = false;
    }
    instance->begun = true;
    instance->has_jumped = false;
    instance->ticks += moment->seconds > 0;
    if (instance->state == SKL_STOPPING_NEXT_TICK ||
        (instance->state == SKL_STOPPING && moment->share >= 1)) {
        instance->state = SKL_STOPPED;
    }
    return has_more;
}

void skl_order_fill(skl_effects *effects, const skl_order *order, const skl_moment *moment) {
    source from = source_of(effects, order->emitter, moment);
    skl_emitter *emitter = from.emitter;
    if (!order->is_puff) {
        if (order->breaks_trail) {
            break_trail(emitter);
        }
        lay(&from, order->from, order->to, moment->seconds);
        return;
    }
    uint64_t life_ticks =
        order->lifetime > 0
            ? skl_system_life_ticks(emitter->system, effects->world.tick_rate, order->lifetime)
            : emitter->system->life_ticks;
    skl_request *request = submit(&from, SKL_REQUEST_PUFF, 1, life_ticks);
    if (request) {
        request->first_place = skl_point_offset(order->from, emitter->anchor);
        request->first_age = (float)moment->seconds;
        request->velocity = order->velocity;
        request->first_id = skl_hash(emitter->next_puff++); /* Scattered, so in no ribbon. */
        request->lifetime = order->lifetime;
        request->look = order->size > 0 ? skl_pack_size(order->size) : 0;
    }
}
