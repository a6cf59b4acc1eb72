/* A fluid on the CPU. */
#include "fluid/solver_cpu.h"

static void destroy(skl_fluid_solver *base) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    void *const arrays[] = {solver->drops,
                            solver->particles,
                            solver->spare_particles,
                            solver->ids,
                            solver->spare_ids,
                            solver->block_counts,
                            solver->wet,
                            solver->pagings[0].table,
                            solver->pagings[0].owners,
                            solver->pagings[1].table,
                            solver->pagings[1].owners,
                            solver->sums,
                            solver->nodes,
                            solver};
    const skirl_allocator *allocator = base->fluid->owner->world.allocator;
    for (size_t i = 0; i < SKL_COUNT(arrays); i++) {
        skl_free(allocator, arrays[i]);
    }
}

static void begin_tick(skl_fluid_solver *base, const skl_collider_table *colliders) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    solver->colliders = colliders;
    memset(solver->reactions, 0, colliders->sensor_count * sizeof solver->reactions[0]);
}

/* Turns the last substep's sums into velocity and density, and clears them. */
static void update_nodes(skl_cpu_fluid *solver, float carry) {
    const skl_fluid_tick *tick = &solver->base.fluid->tick;
    size_t end = (size_t)solver->read_paging->end * SKL_PAGE_NODES;
    for (size_t node = 0; node < end; node++) {
        const uint32_t *sums = solver->sums[node].channels;
        float mass = (float)(int32_t)sums[3];
        float scale = mass > 0 ? carry / mass : 0;
        skirl_vec3 momentum = {(float)(int32_t)sums[0], (float)(int32_t)sums[1],
                               (float)(int32_t)sums[2]};
        skirl_vec3 velocity = skl_add_scaled(tick->gravity, momentum, scale);
        solver->nodes[node] =
            (skl_vec4){velocity.x, velocity.y, velocity.z, mass * tick->unit_density};
    }
    memset(solver->sums, 0, end * sizeof *solver->sums);
}

static void substep(skl_fluid_solver *base, skl_substep step, bool sorts) {
    skl_cpu_fluid *solver = (skl_cpu_fluid *)base;
    skl_fluid *fluid = base->fluid;
    solver->read_paging = solver->paging;
    update_nodes(solver, step.carry);
    if (sorts) {
        skl_cpu_fluid_append(solver, step.birth_count);
        skl_cpu_fluid_sort(solver);
    }
    solver->tally.counts[SKL_TALLY_OVERFLOWS] += solver->pages_ran_out;
    skl_surroundings around = {.tick = &fluid->tick,
                               .substep = step,
                               .is_gas = skl_fluid_is_gas(fluid),
                               .colliders = solver->colliders->rows,
                               .drops = solver->drops,
                               .tally = &solver->tally};
    for (const skl_wet_block *block = solver->wet; block < solver->wet + solver->wet_count;
         block++) {
        around.nodes = block->nodes;
        around.is_starved = block->is_starved;
        skl_step_block_plainly(solver, &around, block);
    }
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

static const skl_fluid_solver_calls calls = {
    .destroy = destroy, .begin_tick = begin_tick, .substep = substep, .capture = capture};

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
    solver->wet = take(solver, skl_min_u32(tick->pages.w, (uint32_t)capacity),
                       sizeof(skl_wet_block), &has_all);
    for (size_t i = 0; i < SKL_COUNT(solver->pagings); i++) {
        solver->pagings[i] = (skl_paging){
            take(solver, tick->pages.w, sizeof(uint32_t), &has_all),
            take(solver, tick->page_capacity, sizeof(uint32_t), &has_all), SKL_FIRST_PAGE};
    }
    solver->sums = take(solver, nodes, sizeof(skl_node_sums), &has_all);
    solver->nodes = take(solver, nodes, sizeof(skl_vec4), &has_all);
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
    solver->engine = engine;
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
