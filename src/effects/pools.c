/* Where each system's pool lies in the solver's memory. */
#include "base/alloc.h"
#include "base/error.h"
#include "effects/state.h"

#include <inttypes.h>

#define MEBIBYTE (1024.0 * 1024.0)

/* New memory has room for more pools, so that defining many does not copy them each time. */
#define MOST_SPARE_WORDS (1U << 21)
#define SPARE_CHUNKS 64U

_Static_assert(SKL_MAX_POOLS == SKIRL_MAX_KINDS, "each kind of particle has a pool");

skl_place skl_place_pool(uint32_t *words, uint32_t particles, bool has_looks) {
    uint32_t blocks = skl_divide_up(particles, SKL_BLOCK_SIZE);
    skl_place place = {*words, has_looks ? *words + blocks * SKL_BLOCK_WORDS : SKL_NO_LOOKS};
    *words += blocks * (SKL_BLOCK_WORDS + (has_looks ? SKL_BLOCK_SIZE : 0));
    return place;
}

void skl_copy_pool(const uint32_t *from, uint32_t *to, skl_pool_copy copy) {
    for (size_t i = 0; i < SKL_COUNT(copy.runs); i++) {
        skl_word_run run = copy.runs[i];
        if (run.count > 0) {
            memcpy(to + run.to, from + run.from, run.count * sizeof *to);
        }
    }
}

void skl_copy_run(const uint32_t *from, skl_place from_place, uint32_t from_index, uint32_t *to,
                  skl_place to_place, uint32_t to_index, uint32_t count) {
    const uint32_t *source = &from[skl_particle_word(from_place, from_index)];
    uint32_t *target = &to[skl_particle_word(to_place, to_index)];
    for (size_t plane = 0; plane < SKL_BLOCK_WORDS; plane += SKL_BLOCK_SIZE) {
        memcpy(target + plane, source + plane, count * sizeof *to);
    }
    if (from_place.looks_word != SKL_NO_LOOKS) {
        memcpy(&to[to_place.looks_word + to_index], &from[from_place.looks_word + from_index],
               count * sizeof *to);
    }
}

skl_place skl_append_pool(skl_extent *extent, const skl_system *system) {
    extent->chunks += skl_divide_up(system->pool.capacity, SKL_CHUNK_SIZE);
    return skl_place_pool(&extent->words, system->pool.capacity, system->has_looks);
}

static skl_extent packed_extent(const skl_effects *effects) {
    skl_extent extent = {.words = SKL_MAX_POOLS};
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        if (effects->systems[slot]) {
            (void)skl_append_pool(&extent, effects->systems[slot]);
        }
    }
    return extent;
}

static skirl_result check_limits(const skl_effects *effects, const skl_system *changed) {
    const char *name = changed->desc.name ? changed->desc.name : "(unnamed)";
    uint64_t particles = 0;
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        particles += effects->systems[slot] ? effects->systems[slot]->pool.capacity : 0;
    }
    if (particles > SKIRL_MAX_PARTICLES) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_LIMIT,
                        "the pool of \"%.100s\" (max_particles) is %" PRIu32
                        ", which makes %" PRIu64 " in all; a world holds at most %u",
                        name, changed->pool.capacity, particles, SKIRL_MAX_PARTICLES);
    }
    uint64_t bytes = (uint64_t)packed_extent(effects).words * sizeof(uint32_t);
    if (bytes > effects->solver->most_bytes) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_LIMIT,
                        "the pool of \"%.100s\" (max_particles) is %" PRIu32
                        ", so the pools need a "
                        "buffer of %.1f MiB; this device's limit is %.1f MiB",
                        name, changed->pool.capacity, (double)bytes / MEBIBYTE,
                        (double)effects->solver->most_bytes / MEBIBYTE);
    }
    return SKIRL_OK;
}

static skirl_result repack(skl_effects *effects) {
    skl_solver *solver = effects->solver;
    skl_extent room = packed_extent(effects);
    uint64_t roomy = (uint64_t)room.words + skl_min_u32(effects->used.words / 2, MOST_SPARE_WORDS);
    room.words = roomy * sizeof(uint32_t) <= solver->most_bytes ? (uint32_t)roomy : room.words;
    room.chunks += skl_min_u32(effects->used.chunks / 2, SPARE_CHUNKS);
    SKL_TRY(solver->calls->resize(solver, room));

    effects->room = room;
    effects->used = (skl_extent){.words = SKL_MAX_POOLS};
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        if (effects->systems[slot]) {
            effects->systems[slot]->place = skl_append_pool(&effects->used, effects->systems[slot]);
        }
    }
    solver->calls->move(solver);
    effects->version++;
    return SKIRL_OK;
}

static skirl_result place_new(skl_effects *effects, skl_system *system) {
    SKL_TRY(check_limits(effects, system));
    SKL_TRY(effects->world.pools_changed(effects->world.user));
    skl_extent used = effects->used;
    system->place = skl_append_pool(&used, system);
    if (used.words > effects->room.words || used.chunks > effects->room.chunks) {
        SKL_TRY(repack(effects));
    } else {
        effects->used = used;
    }
    system->settled_place = system->place;
    return SKIRL_OK;
}

skirl_result skl_pool_add(skl_effects *effects, skl_system *system) {
    uint32_t slot = 0;
    while (slot < effects->system_slots && effects->systems[slot]) {
        slot++;
    }
    if (slot == SKL_MAX_POOLS) {
        return SKL_FAIL(effects->world.error, SKIRL_ERROR_LIMIT,
                        "a world holds at most %d kinds of particle", SKIRL_MAX_KINDS);
    }
    const skirl_allocator *allocator = effects->world.allocator;
    size_t pools = (size_t)slot + 1;
    if (!SKL_RESERVE(allocator, effects->tick.pools, effects->pool_capacity, pools) ||
        !SKL_RESERVE(allocator, effects->tick.links, effects->link_capacity,
                     pools * SKL_LINKS_PER_POOL)) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "the table of pools");
    }
    system->pool.slot = slot;
    system->pool.serial = (uint32_t)effects->definitions_made + 1;
    effects->systems[slot] = system;
    effects->system_slots = skl_max_u32(effects->system_slots, slot + 1);
    skirl_result result = place_new(effects, system);
    if (result != SKIRL_OK) {
        effects->systems[slot] = NULL;
    }
    return result;
}

/* Its memory is used again at once if it is the last, and otherwise after the next repacking. */
void skl_pool_remove(skl_effects *effects, skl_system *system) {
    skl_extent own = {.words = system->place.first_word};
    (void)skl_append_pool(&own, system);
    effects->used.chunks -= own.chunks;
    if (own.words == effects->used.words) {
        effects->used.words = system->place.first_word;
    }
    effects->systems[system->pool.slot] = NULL;
    effects->version++;
}

static skirl_result reshape(skl_effects *effects, skl_system *system, uint32_t capacity,
                            bool has_looks) {
    uint32_t old_capacity = system->pool.capacity;
    bool had_looks = system->has_looks;
    if (capacity == old_capacity && has_looks == had_looks) {
        return SKIRL_OK;
    }
    system->pool.capacity = capacity;
    system->has_looks = has_looks;
    skirl_result result = check_limits(effects, system);
    result = result == SKIRL_OK ? effects->world.pools_changed(effects->world.user) : result;
    result = result == SKIRL_OK ? repack(effects) : result;
    if (result != SKIRL_OK) {
        system->pool.capacity = old_capacity;
        system->has_looks = had_looks;
    }
    return result;
}

skirl_result skl_pool_need_looks(skl_effects *effects, skl_system *system) {
    return reshape(effects, system, system->pool.capacity, true);
}

skirl_result skl_pool_grow(skl_effects *effects, skl_system *system, uint32_t capacity) {
    return reshape(effects, system, skl_max_u32(system->pool.capacity, capacity),
                   system->has_looks);
}

skirl_result skl_pool_fit_layer(skl_effects *effects, skl_system *system, uint32_t instances) {
    if (!system->desc.ambient.enabled || system->desc.max_particles > 0) {
        return SKIRL_OK;
    }
    return skl_pool_grow(effects, system, skl_system_layer_room(system, effects, instances));
}

skirl_result skl_effects_fit_layers(skl_effects *effects) {
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            SKL_TRY(skl_pool_fit_layer(effects, system, skl_max_u32(system->emitter_count, 1)));
        }
    }
    return SKIRL_OK;
}
