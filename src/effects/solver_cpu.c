/* The solver whose particles are in the host's memory. */
#include "base/alloc.h"
#include "base/error.h"
#include "effects/passes.h"
#include "effects/state.h"

typedef struct cpu_solver {
    skl_solver base;
    skl_engine engine;
    uint32_t *halves[2]; /* The first has the particles. */
    uint32_t *old_half;  /* Has them instead, between a resize and its move. */
    skl_marks *marks;
    skl_plan plans[SKL_MAX_POOLS];
} cpu_solver;

static const skirl_allocator *allocator_of(const cpu_solver *solver) {
    return solver->base.effects->world.allocator;
}

static void move(skl_solver *base) {
    cpu_solver *solver = (cpu_solver *)base;
    const skl_effects *effects = solver->base.effects;
    for (uint32_t slot = 0; solver->old_half && slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            skl_copy_pool(solver->old_half, solver->halves[0],
                          skl_copy_of(system->settled_place, system->place, system->most));
            system->settled_place = system->place;
        }
    }
    skl_free(allocator_of(solver), solver->old_half);
    solver->old_half = NULL;
}

static void release(cpu_solver *solver) {
    skl_free(allocator_of(solver), solver->halves[0]);
    skl_free(allocator_of(solver), solver->halves[1]);
    skl_free(allocator_of(solver), solver->marks);
}

static void destroy(skl_solver *base) {
    cpu_solver *solver = (cpu_solver *)base;
    release(solver);
    skl_free(allocator_of(solver), solver);
}

static skirl_result resize(skl_solver *base, skl_extent extent) {
    cpu_solver *solver = (cpu_solver *)base;
    const skirl_allocator *allocator = allocator_of(solver);
    uint32_t *first = skl_alloc(allocator, extent.words, sizeof *first);
    uint32_t *second = skl_alloc(allocator, extent.words, sizeof *second);
    skl_marks *marks =
        skl_alloc(allocator, (size_t)extent.chunks * SKL_CHUNK_STRIDE + 1, sizeof *marks);
    if (!first || !second || !marks) {
        skl_free(allocator, first);
        skl_free(allocator, second);
        skl_free(allocator, marks);
        return SKL_OUT_OF_MEMORY(base->effects->world.error, "the particles' pools");
    }
    solver->old_half = solver->halves[0];
    solver->halves[0] = NULL;
    release(solver);
    solver->halves[0] = first;
    solver->halves[1] = second;
    solver->marks = marks;
    return SKIRL_OK;
}

static void run(skl_solver *base, const skl_tick *tick) {
    cpu_solver *solver = (cpu_solver *)base;
    skl_work work = {tick, solver->halves[0], solver->halves[1], solver->marks, solver->plans};
    skl_run_passes(base->effects, solver->engine, &work);
    solver->halves[1] = solver->halves[0];
    solver->halves[0] = work.target;
}

/* The systems' tallies are always up to date. */
static void report(skl_solver *base) {
    (void)base;
}

static bool poll(skl_solver *base) {
    (void)base;
    return false;
}

static skirl_result capture(skl_solver *base, skl_capture *into) {
    for (uint32_t i = 0; i < into->pool_count; i++) {
        skl_captured_pool *pool = &into->pools[i];
        const skl_system *system = base->effects->systems[pool->slot];
        into->memory[pool->slot] = system->most;
        skl_copy_pool(skl_solver_cpu_memory(base), into->memory,
                      skl_copy_of(system->place, pool->place, system->most));
        pool->spawned += system->tally.spawned;
        pool->dropped += system->tally.dropped;
    }
    into->state = SKL_CAPTURE_READY;
    return SKIRL_OK;
}

static const void *archive_words(skl_solver *base, skl_archive *archive, skl_solver_array array,
                                 size_t word, size_t count) {
    (void)array;
    uint32_t *memory = ((cpu_solver *)base)->halves[0];
    return skl_archive_bulk(archive, memory + word, count * sizeof *memory);
}

const uint32_t *skl_solver_cpu_memory(const skl_solver *solver) {
    return ((const cpu_solver *)solver)->halves[0];
}

skirl_result skl_solver_cpu_create(skl_effects *effects, skl_engine engine, skl_solver **solver) {
    static const skl_solver_calls calls = {destroy, resize, move,    run,
                                           report,  poll,   capture, archive_words};
    cpu_solver *made = skl_alloc(effects->world.allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "the CPU solver");
    }
    made->base = (skl_solver){&calls, effects, UINT64_MAX, false};
    made->engine = engine;
    *solver = &made->base;
    return SKIRL_OK;
}
