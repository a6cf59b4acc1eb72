/* A fluid on the CPU. A substep is two rounds of tasks, with the serial part of a sort between
 * them. Every sum is of integers, so neither the tasks' order nor their number changes a bit. */
#include "fluid/solver_cpu.h"

/* Work is counted in substeps of one particle. */
#define TASK_WORK 768U /* Some 25 µs, which is worth waking a thread for. */
#define TILE_WORK 16U
#define PAGE_WORK 3U
#define SIFTS_PER_WORK 24U
#define MOST_TASKS 128U

static const skl_fluid_kernel *const kernels[] = {
    [SKIRL_KERNEL_REFERENCE] = &skl_fluid_kernel_reference,
#if defined(SKL_X86_64)
    [SKIRL_KERNEL_SSE2] = &skl_fluid_kernel_sse2,
    [SKIRL_KERNEL_AVX2] = &skl_fluid_kernel_avx2,
#elif defined(SKL_ARM64)
    [SKIRL_KERNEL_NEON] = &skl_fluid_kernel_neon,
#endif
};

static void destroy(skl_fluid_solver *base) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    void *const arrays[] = {solver->berth,
                            solver->drops,
                            solver->particles,
                            solver->spare_particles,
                            solver->ids,
                            solver->spare_ids,
                            solver->block_counts,
                            solver->wet,
                            solver->spare_wet,
                            solver->pagings[0].table,
                            solver->pagings[0].owners,
                            solver->pagings[1].table,
                            solver->pagings[1].owners,
                            solver->sums,
                            solver->nodes,
                            solver};
    const skirl_allocator *allocator = base->fluid->owner->world.allocator;
    for (size_t i = 0; i < SKL_PAGE_LOCKS && solver->locks[i]; i++) {
        skl_monitor_destroy(allocator, solver->locks[i]);
    }
    for (size_t i = 0; i < SKL_COUNT(arrays); i++) {
        skl_free(allocator, arrays[i]);
    }
}

static void begin_tick(skl_fluid_solver *base, const skl_collider_table *colliders) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    solver->colliders = colliders;
    memset(solver->reactions, 0, colliders->sensor_count * sizeof solver->reactions[0]);
}

/* A substep, cut into tasks. */
typedef struct shared_substep {
    skl_cpu_fluid *solver;
    skl_substep step;
    bool sorts;
    uint32_t task_count;
} shared_substep;

static uint32_t work_before(const skl_cpu_fluid *solver, uint32_t block) {
    uint32_t slots = block < solver->wet_count ? solver->wet[block].first : solver->count;
    return slots + block * TILE_WORK;
}

/* The tasks have about equal work. */
static uint32_t first_block_of(const shared_substep *shared, uint32_t task) {
    const skl_cpu_fluid *solver = shared->solver;
    uint64_t work = (uint64_t)work_before(solver, solver->wet_count) * task / shared->task_count;
    uint32_t low = 0;
    uint32_t high = solver->wet_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (work_before(solver, middle) < work) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void update_and_sift(uint32_t task, void *context) {
    const shared_substep *shared = context;
    skl_cpu_fluid *solver = shared->solver;
    size_t pages = solver->read_paging->end;
    solver->kernel->update_nodes(solver, shared->step.carry,
                                 pages * task / shared->task_count * SKL_PAGE_NODES,
                                 pages * (task + 1) / shared->task_count * SKL_PAGE_NODES);
    if (shared->sorts) {
        skl_cpu_fluid_sift(solver, first_block_of(shared, task), first_block_of(shared, task + 1));
    }
}

static void add_tally(skl_cpu_fluid *solver, const skl_fluid_tally *tally) {
    skl_monitor_enter(solver->locks[0]);
    for (uint32_t i = 0; i < SKL_TALLIES; i++) {
        solver->tally.counts[i] += tally->counts[i];
    }
    for (uint32_t sensor = 0; sensor < solver->colliders->sensor_count; sensor++) {
        for (uint32_t i = 0; i < SKL_REACTION_SUMS; i++) {
            solver->reactions[sensor][i] += tally->reactions[sensor][i];
        }
    }
    skl_monitor_leave(solver->locks[0]);
}

static void step_blocks(uint32_t task, void *context) {
    const shared_substep *shared = context;
    skl_cpu_fluid *solver = shared->solver;
    int64_t reactions[SKIRL_MAX_SENSORS][SKL_REACTION_SUMS];
    memset(reactions, 0, solver->colliders->sensor_count * sizeof reactions[0]);
    skl_pending_sum pending[SKL_PENDING_SUMS];
    memset(pending, 0, shared->step.is_coupled ? sizeof pending : 0);
    skl_fluid_tally tally = {.reactions = reactions, .pending = pending};
    skl_surroundings around = {.tick = &solver->base.fluid->tick,
                               .substep = shared->step,
                               .is_gas = skl_fluid_is_gas(solver->base.fluid),
                               .colliders = solver->colliders->rows,
                               .berth = shared->step.is_coupled ? solver->berth : NULL,
                               .drops = solver->drops,
                               .tally = &tally};
    uint32_t first = first_block_of(shared, task);
    uint32_t end = first_block_of(shared, task + 1);
    if (shared->sorts) {
        skl_cpu_fluid_bring_stayers(solver, first, end);
    }
    solver->kernel->step_blocks(solver, around, first, end);
    add_tally(solver, &tally);
    if (around.berth) {
        skl_settle_reactions(around.berth, &tally);
    }
}

static void run_in_tasks(shared_substep shared, skl_task *task, uint32_t work) {
    shared.task_count = skl_max_u32(skl_min_u32(work / TASK_WORK, MOST_TASKS), 1);
    skl_jobs_run(shared.solver->jobs, task, &shared, shared.task_count);
}

static void substep(skl_fluid_solver *base, skl_substep step, bool sorts) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    skl_fluid *fluid = base->fluid;
    shared_substep shared = {solver, step, sorts};
    solver->read_paging = solver->paging;
    run_in_tasks(shared, update_and_sift,
                 solver->paging->end * PAGE_WORK + (sorts ? solver->count / SIFTS_PER_WORK : 0));
    if (sorts) {
        skl_cpu_fluid_append(solver, step.birth_count);
        skl_cpu_fluid_sort(solver);
    }
    solver->tally.counts[SKL_TALLY_OVERFLOWS] += solver->pages_ran_out;
    run_in_tasks(shared, step_blocks, work_before(solver, solver->wet_count));
    if (step.is_last) {
        fluid->counts.wet_blocks = solver->wet_count;
        skl_take_counts(fluid, solver->tally.counts, solver->reactions[0],
                        solver->colliders->sensor_count, fluid->tick.top_speed);
    }
}

static skirl_result capture(skl_fluid_solver *base) {
    skl_finish_capture(base->fluid, base->drops, ((skl_cpu_fluid *)base)->tally.counts);
    return SKIRL_OK;
}

static skirl_result make_berth(skl_fluid_solver *base, uint64_t bytes) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    const skl_fluids_desc *world = &base->fluid->owner->world;
    skl_berth *made =
        skl_alloc(world->allocator, (size_t)(bytes / sizeof(uint32_t)), sizeof(uint32_t));
    if (!made) {
        return SKL_OUT_OF_MEMORY(world->error, "the bodies to meet a fluid");
    }
    skl_free(world->allocator, solver->berth);
    solver->berth = made;
    return SKIRL_OK;
}

static void open_berth(skl_fluid_solver *base, const skl_basin *basin) {
    skl_berth *berth = ((skl_cpu_fluid *)base)->berth;
    berth->basin = *basin;
    memset(berth->words, 0, basin->memories * sizeof *berth->words);
}

static skl_shore shore(const skl_fluid_solver *base) {
    const skl_cpu_fluid *solver = (const skl_cpu_fluid *)base;
    return (skl_shore){solver->berth, solver->sums, solver->paging->table, 0};
}

static const skl_fluid_solver_calls calls = {.destroy = destroy,
                                             .begin_tick = begin_tick,
                                             .substep = substep,
                                             .capture = capture,
                                             .make_berth = make_berth,
                                             .open_berth = open_berth,
                                             .shore = shore,
                                             .save = skl_cpu_fluid_save,
                                             .load = skl_cpu_fluid_load};

/* Clears `has_all` if memory is short. */
static void *take(skl_cpu_fluid *solver, size_t count, size_t item_bytes, bool *has_all) {
    void *memory = skl_alloc(solver->base.fluid->owner->world.allocator, count, item_bytes);
    solver->base.bytes += count * item_bytes;
    *has_all = *has_all && memory;
    return memory;
}

static bool take_arrays(skl_cpu_fluid *solver) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    size_t capacity = solver->base.fluid->outline.capacity;
    size_t nodes = (size_t)tick->page_capacity * SKL_PAGE_NODES;
    bool has_all = true;
    solver->drops = take(solver, capacity, sizeof(skl_drop), &has_all);
    solver->particles = take(solver, capacity, sizeof(skl_fluid_particle), &has_all);
    solver->spare_particles = take(solver, capacity, sizeof(skl_fluid_particle), &has_all);
    solver->ids = take(solver, capacity, sizeof(uint32_t), &has_all);
    solver->spare_ids = take(solver, capacity, sizeof(uint32_t), &has_all);
    solver->block_counts = take(solver, tick->pages.w, sizeof(uint32_t), &has_all);
    size_t blocks = skl_min_u32(tick->pages.w, (uint32_t)capacity);
    solver->wet = take(solver, blocks, sizeof(skl_wet_block), &has_all);
    solver->spare_wet = take(solver, blocks, sizeof(skl_wet_block), &has_all);
    for (size_t i = 0; i < SKL_COUNT(solver->pagings); i++) {
        solver->pagings[i] = (skl_paging){
            take(solver, tick->pages.w, sizeof(uint32_t), &has_all),
            take(solver, tick->page_capacity, sizeof(uint32_t), &has_all), SKL_FIRST_PAGE};
    }
    solver->sums = take(solver, nodes, sizeof(skl_node_sums), &has_all);
    solver->nodes = take(solver, nodes, sizeof(skl_vec4), &has_all);
    for (size_t i = 0; i < SKL_PAGE_LOCKS && has_all; i++) {
        solver->locks[i] = skl_monitor_create(solver->base.fluid->owner->world.allocator);
        has_all = solver->locks[i] != NULL;
    }
    return has_all;
}

skirl_result skl_fluid_solver_cpu_create(skl_fluid *fluid, skl_engine engine,
                                         skl_fluid_solver **made) {
    const skl_fluids_desc *world = &fluid->owner->world;
    skl_cpu_fluid *solver = skl_alloc(world->allocator, 1, sizeof *solver);
    if (!solver) {
        return SKL_OUT_OF_MEMORY(world->error, "a fluid");
    }
    solver->base = (skl_fluid_solver){.calls = &calls, .fluid = fluid};
    if (!take_arrays(solver)) {
        destroy(&solver->base);
        return SKL_OUT_OF_MEMORY(world->error, "a fluid's particles and grid");
    }
    solver->base.drops = solver->drops;
    solver->kernel = kernels[engine.kernel];
    solver->jobs = engine.kernel == SKIRL_KERNEL_REFERENCE ? NULL : engine.jobs;
    solver->paging = solver->pagings;
    solver->tally.reactions = solver->reactions;
    solver->count = fluid->seeds.count;
    for (uint32_t id = 0; id < solver->count; id++) {
        solver->drops[id] = skl_seed_drop(fluid, id);
        solver->particles[id] = skl_particle_from_drop(&fluid->tick, &solver->drops[id]);
        solver->ids[id] = id;
    }
    *made = &solver->base;
    return SKIRL_OK;
}
