#include "effects/demand.h"

#include "effects/state.h"

/* A particle is removed a little after its life ends. */
#define LINGER_SECONDS 0.1

/* A family that is its own ancestor has no end, so only so many generations are counted. */
#define GENERATIONS 4

/* A trickle of particles that never die would otherwise ask for the largest pool at once. */
#define LONGEST_FORESIGHT_SECONDS 600

#define GROWTH 1.5

/* The births within `seconds`, or within ten minutes. Those by distance cannot be known. */
static double births_within(const skirl_emission *emission, double seconds) {
    double span = fmin(seconds, LONGEST_FORESIGHT_SECONDS) + LINGER_SECONDS;
    span = emission->duration > 0 ? fmin(span, emission->duration) : span;
    double bursts = emission->burst_interval > 0 ? 1 + span / emission->burst_interval : 1;
    return ceil(emission->rate * span + emission->burst_count * floor(bursts));
}

uint32_t skl_first_capacity(const skirl_particles_desc *desc) {
    if (desc->max_particles > 0) {
        return desc->max_particles;
    }
    double wanted = births_within(&desc->emission, desc->lifetime.max);
    double most = skl_max_u32(SKL_MOST_FIRST_CAPACITY, desc->emission.burst_count);
    return (uint32_t)fmin(fmax(wanted, SKL_LEAST_OWN_CAPACITY), most);
}

/* A pool that meets a limit takes what it can, and counts what it drops. */
static skirl_result grow(skl_effects *effects, skl_system *system) {
    double most = SKL_MOST_OWN_CAPACITY;
    if (system->desc.budget == SKIRL_BUDGET_BURST) {
        uint32_t budget = 0;
        for (skirl_tier tier = SKIRL_TIER_LOW; tier <= SKIRL_TIER_ULTRA; tier++) {
            budget = skl_max_u32(budget, effects->world.budgets[tier].burst);
        }
        most = fmin(most, budget);
    }
    if (system->desc.max_particles == 0 && fmin(system->demand, most) > system->pool.capacity) {
        double capacity = fmin(fmax(system->demand, GROWTH * system->pool.capacity), most);
        skirl_error kept = *effects->world.error;
        /* It ends at the latest on the present capacity, which cannot fail. */
        uint32_t more = (uint32_t)capacity - system->pool.capacity;
        while (skl_pool_grow(effects, system, system->pool.capacity + more) != SKIRL_OK) {
            if (effects->world.error->result == SKIRL_ERROR_OUT_OF_MEMORY) {
                return SKIRL_ERROR_OUT_OF_MEMORY;
            }
            more = more / 2 < system->pool.capacity / 4 ? 0 : more / 2;
        }
        *effects->world.error = kept;
    }
    return SKIRL_OK;
}

/* `each` of the system's particles come of one birth of the emission. Every particle is taken to
 * set off each of its sub-emitters once.
 * NOLINTNEXTLINE(misc-no-recursion): it ends after GENERATIONS. */
static bool spread(skl_effects *effects, skl_system *system, const skirl_emission *emission,
                   double each, int generation) {
    if (!system->desc.ambient.enabled) {
        system->demand += each * births_within(emission, system->desc.lifetime.max);
    }
    bool has_room = each <= 0 || grow(effects, system) == SKIRL_OK;
    for (size_t i = 0; generation < GENERATIONS && i < SKIRL_MAX_SUB_EMITTERS; i++) {
        if (system->children[i]) {
            has_room &= spread(effects, system->children[i], emission,
                               each * system->desc.sub_emitters[i].count, generation + 1);
        }
    }
    return has_room;
}

skirl_result skl_demand_change(skl_effects *effects, const skl_emitter *emitter, int change) {
    return spread(effects, emitter->system, &emitter->emission, change, 1)
               ? SKIRL_OK
               : SKIRL_ERROR_OUT_OF_MEMORY;
}

skirl_emission skl_layer_landings(const skl_effects *effects, const skl_system *system) {
    const skirl_ambient *layer = &system->desc.ambient;
    float speed = fabsf(layer->vertical_from + layer->vertical_to) / 2;
    float depth = skl_max(layer->height.max - layer->height.min, 1);
    float count =
        system->desc.collision.enabled ? (float)skl_system_layer_room(system, effects, 1) : 0;
    return (skirl_emission){.rate = count * speed / depth};
}
