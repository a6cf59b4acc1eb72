/* Particles and their tallies in a snapshot.
 *
 * The CPU stores exactly the live particles. The GPU's counts are not known when it saves, so it
 * stores every block that may be in use, and its own counts beside those that the host has. */
#include "effects/archive.h"

#define WORD_BYTES sizeof(uint32_t)

typedef struct pool_record {
    skl_tally tally;
    uint32_t most;
    uint32_t stored; /* Particles. */
} pool_record;

#define POOL(member) SKL_FIELD(pool_record, member)
SKL_LAYOUT(pool_layout, pool_record, 40, POOL(tally), POOL(most), POOL(stored));

#define TALLY(member) SKL_FIELD(skl_tally, member)
SKL_LAYOUT(tally_layout, skl_tally, 32, TALLY(spawned), TALLY(deaths), TALLY(dropped),
           TALLY(impacts));

_Static_assert(SKL_PLANES == 9 && SKL_BLOCK_SIZE == 256 && sizeof(skl_account) == 80 &&
                   sizeof(skl_census) == 192,
               "snapshots hold these whole: see 'Changing the format' in docs/snapshots.md");

typedef struct pools {
    skl_archive *archive;
    skl_effects *effects;
    bool is_from_gpu;
    /* While loading what the GPU saved: these have one for each slot. */
    const uint32_t *counts, *drops;
    const skl_account *accounts;
} pools;

static void destroy_solver(void *solver) {
    ((skl_solver *)solver)->calls->destroy(solver);
}

/* All the particles are about to be replaced, so the pools are packed afresh, and nothing moves. */
static void place_pools(skl_archive *archive, skl_effects *effects) {
    uint64_t particles = 0;
    skl_extent used = {.words = SKL_MAX_POOLS};
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            skl_place place = skl_append_pool(&used, system);
            SKL_ARCHIVE_SET(archive, system->place, skl_place, place);
            SKL_ARCHIVE_SET(archive, system->settled_place, skl_place, place);
            particles += system->pool.capacity;
        }
    }
    skl_archive_check(archive, particles <= SKIRL_MAX_PARTICLES, "the pools' size");
    if (!SKL_ARCHIVE_SET(archive, effects->used, skl_extent, used) ||
        (used.words <= effects->room.words && used.chunks <= effects->room.chunks)) {
        return;
    }
    skl_solver *solver = NULL;
    if (skl_archive_try(archive, skl_solver_create(effects, effects->engine, used, &solver)) &&
        skl_archive_else(archive, destroy_solver, solver)) {
        skl_archive_then(archive, destroy_solver, effects->solver);
        SKL_ARCHIVE_SET(archive, effects->solver, skl_solver *, solver);
        SKL_ARCHIVE_SET(archive, effects->room, skl_extent, used);
    }
}

static const void *archive_array(const pools *all, skl_solver_array array, size_t word,
                                 size_t count) {
    skl_solver *solver = all->effects->solver;
    return skl_archive_ok(all->archive)
               ? solver->calls->archive(solver, all->archive, array, word, count)
               : NULL;
}

static void archive_gpu_counts(pools *all) {
    const skl_effects *effects = all->effects;
    const size_t words[] = {effects->system_slots, effects->emitters.slots,
                            effects->system_slots * sizeof(skl_account) / WORD_BYTES};
    const skl_solver_array arrays[] = {SKL_SOLVER_PARTICLES, SKL_SOLVER_DROPS, SKL_SOLVER_ACCOUNTS};
    const void *taken[SKL_COUNT(arrays)] = {0};
    for (size_t i = 0; i < SKL_COUNT(arrays); i++) {
        if (all->archive->is_loading) {
            size_t bytes = 0;
            taken[i] = skl_archive_take(all->archive, &bytes);
            skl_archive_check(all->archive, bytes == words[i] * WORD_BYTES, "the GPU's counts");
        } else {
            archive_array(all, arrays[i], 0, words[i]);
        }
    }
    all->counts = taken[0];
    all->drops = taken[1];
    all->accounts = taken[2];
}

/* Neighbours mostly share their emitter. */
static void check_tags(const pools *all, const uint32_t *tags, uint32_t count) {
    const skl_handles *emitters = &all->effects->emitters;
    bool is_sound = true;
    for (const uint32_t *end = tags + count; is_sound && tags < end;) {
        uint32_t tag = *tags++;
        uint32_t slot = tag & SKL_TAG_EMITTER;
        is_sound = slot < emitters->slots && skl_handles_at(emitters, slot);
        while (tags < end && *tags == tag) {
            tags++;
        }
    }
    skl_archive_check(all->archive, is_sound, "a particle's emitter");
}

/* Whole blocks as they lie, then the rest plane by plane, then the looks. */
static void archive_particles(const pools *all, const skl_system *system, uint32_t stored,
                              uint32_t live) {
    uint32_t rest = stored % SKL_BLOCK_SIZE;
    uint32_t whole = stored - rest;
    size_t word = system->place.first_word;
    const uint32_t *blocks =
        archive_array(all, SKL_SOLVER_PARTICLES, word, (size_t)whole * SKL_PLANES);
    for (uint32_t i = 0; blocks && i < skl_min_u32(whole, live); i += SKL_BLOCK_SIZE) {
        size_t tags = (size_t)i * SKL_PLANES + (size_t)SKL_PLANE_TAG * SKL_BLOCK_SIZE;
        check_tags(all, blocks + tags, skl_min_u32(live - i, SKL_BLOCK_SIZE));
    }
    word += (size_t)whole * SKL_PLANES;
    for (size_t plane = 0; rest > 0 && plane < SKL_PLANES; plane++) {
        const uint32_t *words =
            archive_array(all, SKL_SOLVER_PARTICLES, word + plane * SKL_BLOCK_SIZE, rest);
        if (words && plane == SKL_PLANE_TAG) {
            check_tags(all, words, rest);
        }
    }
    if (system->has_looks) {
        archive_array(all, SKL_SOLVER_PARTICLES, system->place.looks_word, stored);
    }
}

/* The solver starts its own tallies from zero. */
static void adopt_counts(const pools *all, skl_system *system, pool_record record) {
    skl_archive *archive = all->archive;
    const skl_effects *effects = all->effects;
    uint32_t slot = system->pool.slot;
    uint32_t live = all->counts ? skl_min_u32(all->counts[slot], record.most) : record.most;
    if (all->accounts && all->accounts[slot].serial == system->pool.serial) {
        record.tally = skl_tally_sum(record.tally, skl_join_tally(all->accounts[slot].own));
    }
    SKL_ARCHIVE_SET(archive, system->own_tally, skl_tally, record.tally);
    skl_archive_set(archive, &system->tally, NULL, sizeof system->tally);
    SKL_ARCHIVE_SET(archive, system->live, uint32_t, live);
    SKL_ARCHIVE_SET(archive, system->most, uint32_t,
                    effects->solver->is_on_gpu ? record.most : live);
    if (!all->is_from_gpu && effects->solver->is_on_gpu) {
        float longest = skl_max(system->desc.lifetime.max, SKIRL_MAX_PUFF_LIFETIME);
        skl_census census = {0};
        skl_census_update(&census, effects->ticks, live,
                          skl_system_life_ticks(system, effects->world.tick_rate, longest));
        SKL_ARCHIVE_SET(archive, system->census, skl_census, census);
    }
}

static void archive_pool(const pools *all, skl_system *system) {
    skl_archive *archive = all->archive;
    pool_record record = {system->own_tally, system->most, system->most};
    if (all->is_from_gpu) {
        record.stored = skl_divide_up(record.most, SKL_BLOCK_SIZE) * SKL_BLOCK_SIZE;
    } else {
        record.tally = skl_tally_sum(record.tally, system->tally);
    }
    skl_archive_local(archive, &pool_layout, &record);
    uint32_t room = skl_divide_up(system->pool.capacity, SKL_BLOCK_SIZE) * SKL_BLOCK_SIZE;
    skl_archive_check(archive,
                      record.most <= skl_min_u32(system->pool.capacity, record.stored) &&
                          record.stored <= room,
                      "a count of particles");
    if (all->is_from_gpu) {
        skl_archive_words(archive, &system->census, sizeof system->census);
    }
    if (skl_archive_loads(archive)) {
        adopt_counts(all, system, record);
    }
    archive_particles(all, system, record.stored, system->live);
}

static void archive_totals(const pools *all) {
    skl_archive *archive = all->archive;
    skl_effects *effects = all->effects;
    skl_tally total =
        all->is_from_gpu ? effects->own_tally : skl_tally_sum(effects->own_tally, effects->tally);
    skl_archive_local(archive, &tally_layout, &total);
    for (uint32_t slot = 0; all->accounts && slot < effects->system_slots; slot++) {
        total = skl_tally_sum(total, skl_join_tally(all->accounts[slot].all));
    }
    SKL_ARCHIVE_SET(archive, effects->own_tally, skl_tally, total);
    skl_archive_set(archive, &effects->tally, NULL, sizeof effects->tally);
    for (uint32_t slot = 0; slot < effects->emitters.slots; slot++) {
        skl_emitter *emitter = skl_emitter_at(effects, slot);
        if (emitter) {
            skl_archive_words(archive, &emitter->dropped, sizeof emitter->dropped);
            uint64_t more = all->drops && emitter->spawned > 0 ? all->drops[slot] : 0;
            SKL_ARCHIVE_SET(archive, emitter->dropped, uint64_t, emitter->dropped + more);
        }
    }
}

static void forget_future(void *object) {
    skl_effects *effects = object;
    skl_capture_free(effects);
    effects->version++;
}

void skl_archive_pools(skl_archive *archive, skl_effects *effects) {
    pools all = {archive, effects};
    all.is_from_gpu = skl_archive_number(archive, effects->solver->is_on_gpu, 1, "the back end");
    if (skl_archive_loads(archive)) {
        place_pools(archive, effects);
    }
    if (all.is_from_gpu) {
        archive_gpu_counts(&all);
    }
    if (skl_archive_ok(archive)) {
        archive_totals(&all);
    }
    for (uint32_t slot = 0; skl_archive_ok(archive) && slot < effects->system_slots; slot++) {
        if (effects->systems[slot]) {
            archive_pool(&all, effects->systems[slot]);
        }
    }
    if (skl_archive_loads(archive) && effects->solver->calls->restart) {
        effects->solver->calls->restart(effects->solver, archive);
    }
    skl_archive_then(archive, forget_future, effects);
}
