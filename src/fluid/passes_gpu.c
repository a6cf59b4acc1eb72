/* A substep on the GPU: one dispatch, after three more if it sorts, and one if it meets bodies. */
#include "fluid/solver_gpu.h"

#include "fluid/allot.wgsl.h"
#include "fluid/clear.wgsl.h"
#include "fluid/count.wgsl.h"
#include "fluid/file.wgsl.h"
#include "fluid/pour.wgsl.h"
#include "fluid/substep.wgsl.h"
#include "fluid/substep_coupled.wgsl.h"

/* Only the GPU knows how many blocks are wet. Its workgroups stride over them, and these guesses
 * decide how many share the work. */
#define PARTICLES_PER_WET_BLOCK 128U
#define LEAST_WET_BLOCKS 16U
#define BLOCKS_PER_ALLOTTING_GROUP 64U

_Static_assert(SKL_ALLOT_JOBS == SKL_ALLOT_PAGES + SKL_TILE_PAGES, "each page has a job");

typedef enum resource {
    NONE,
    TICK,
    TURN,
    INDEX,
    READ_INDEX,
    UNSORTED,
    PARTICLES,
    READ_GRID,
    WRITTEN_GRID,
    SPENT_GRID,
    COLLIDERS,
    DROPS,
    LEDGER,
    BIRTHS,
    BERTH,
    RESOURCES
} resource;

static const skl_slot_kind slot_kinds[RESOURCES] = {
    [TICK] = SKL_SLOT_UNIFORM,    [TURN] = SKL_SLOT_UNIFORM,       [INDEX] = SKL_SLOT_WRITE,
    [READ_INDEX] = SKL_SLOT_READ, [UNSORTED] = SKL_SLOT_READ,      [PARTICLES] = SKL_SLOT_WRITE,
    [READ_GRID] = SKL_SLOT_READ,  [WRITTEN_GRID] = SKL_SLOT_WRITE, [SPENT_GRID] = SKL_SLOT_WRITE,
    [COLLIDERS] = SKL_SLOT_READ,  [DROPS] = SKL_SLOT_WRITE,        [LEDGER] = SKL_SLOT_WRITE,
    [BIRTHS] = SKL_SLOT_TABLE,    [BERTH] = SKL_SLOT_WRITE,
};

static const struct {
    const char *label;
    const unsigned char *source;
    resource slots[SKL_MAX_SLOTS];
} passes[SKL_FLUID_PASSES] = {
    {"fluid pour", skl_fluid_pour_wgsl, {TICK, TURN, INDEX, PARTICLES, LEDGER, DROPS, BIRTHS}},
    {"fluid count", skl_fluid_count_wgsl, {TICK, TURN, INDEX, UNSORTED}},
    {"fluid allot", skl_fluid_allot_wgsl, {TICK, TURN, INDEX, COLLIDERS, LEDGER}},
    {"fluid file", skl_fluid_file_wgsl, {TICK, TURN, INDEX, UNSORTED, PARTICLES}},
    {"fluid substep",
     skl_fluid_substep_wgsl,
     {TICK, TURN, READ_INDEX, PARTICLES, READ_GRID, WRITTEN_GRID, SPENT_GRID, COLLIDERS, DROPS,
      LEDGER}},
    {"fluid clear", skl_fluid_clear_wgsl, {TICK, TURN, READ_INDEX, SPENT_GRID}},
    {"fluid substep",
     skl_fluid_substep_coupled_wgsl,
     {TICK, TURN, READ_INDEX, PARTICLES, READ_GRID, WRITTEN_GRID, BERTH, COLLIDERS, DROPS, LEDGER}},
};

skirl_result skl_gpu_fluid_compile(skl_gpu_fluid *solver, skl_fluid_pass first,
                                   skl_fluid_pass end) {
    for (size_t pass = first; pass < end; pass++) {
        skl_program_desc desc = {.label = passes[pass].label, .source = passes[pass].source};
        for (size_t slot = 0; passes[pass].slots[slot] != NONE; slot++) {
            desc.slots[slot].kind = slot_kinds[passes[pass].slots[slot]];
        }
        if (pass == SKL_FLUID_SUBSTEP || pass == SKL_FLUID_COUPLED_SUBSTEP) {
            desc.constants[0] = (skl_constant){"IS_GAS", skl_fluid_is_gas(solver->base.fluid)};
        }
        SKL_TRY(skl_gpu_program(solver->gpu, &desc, &solver->programs[pass]));
    }
    return SKIRL_OK;
}

void skl_gpu_fluid_begin_tick(skl_fluid_solver *base, const skl_collider_table *colliders) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    solver->colliders = skl_collider_copy_update(&solver->collider_copy, solver->gpu, colliders);
    solver->tick = skl_gpu_upload(solver->gpu, &base->fluid->tick, sizeof base->fluid->tick);
    solver->sensor_count = colliders->sensor_count;
    solver->has_news = true;
    skl_gpu_clear(solver->gpu, solver->buffers[SKL_FLUID_LEDGER],
                  offsetof(skl_fluid_ledger, reactions),
                  sizeof(int64_t) * SKL_REACTION_SUMS * colliders->sensor_count);
}

static uint32_t totals_of(uint32_t sort) {
    return sort % SKL_SORTS_KEPT * SKL_TOTAL_WORDS;
}

static skl_turn turn_of(const skl_gpu_fluid *solver, skl_substep substep) {
    const skl_index_layout *layout = &solver->layout;
    uint32_t sort = solver->sorts;
    return (skl_turn){.substep = substep,
                      .totals = totals_of(sort),
                      .earlier_totals = totals_of(sort - 1),
                      .next_totals = totals_of(sort + 1),
                      .stale_totals = totals_of(sort - 2),
                      .spent_totals =
                          totals_of(solver->grid_sorts[(solver->read_grid + 2) % SKL_GRIDS]),
                      .ids = layout->ids[sort % 2],
                      .earlier_ids = layout->ids[(sort - 1) % 2],
                      .table = layout->tables[sort % 2],
                      .read_table = layout->tables[solver->grid_sorts[solver->read_grid] % 2],
                      .owners = layout->owners[sort % 2],
                      .counts = layout->counts,
                      .firsts = layout->firsts,
                      .wet = layout->wet,
                      .most = solver->base.fluid->outline.most};
}

static void dispatch(const skl_gpu_fluid *solver, skl_fluid_pass pass, const skl_binding *resources,
                     uint32_t groups) {
    skl_binding bindings[SKL_MAX_SLOTS] = {0};
    for (size_t slot = 0; passes[pass].slots[slot] != NONE; slot++) {
        bindings[slot] = resources[passes[pass].slots[slot]];
    }
    groups = skl_min_u32(skl_max_u32(groups, 1), skl_gpu_max_groups(solver->gpu));
    uint32_t rows =
        pass == SKL_FLUID_ALLOT ? skl_min_u32(SKL_ALLOT_JOBS, skl_gpu_max_groups(solver->gpu)) : 1;
    skl_gpu_dispatch(solver->gpu, solver->programs[pass], bindings, groups, rows);
}

void skl_gpu_fluid_substep(skl_fluid_solver *base, skl_substep substep, bool sorts) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    const skl_fluid *fluid = base->fluid;
    const WGPUBuffer *buffers = solver->buffers;
    solver->sorts += sorts;
    uint32_t written_grid = (solver->read_grid + 1) % SKL_GRIDS;
    skl_turn turn = turn_of(solver, substep);
    skl_binding resources[RESOURCES] = {
        [TICK] = solver->tick,
        [TURN] = skl_gpu_upload(solver->gpu, &turn, sizeof turn),
        [INDEX] = {buffers[SKL_FLUID_INDEX]},
        [READ_INDEX] = {buffers[SKL_FLUID_INDEX]},
        [UNSORTED] = {buffers[SKL_FLUID_PARTICLES + (solver->sorts - 1) % 2]},
        [READ_GRID] = {buffers[SKL_FLUID_GRIDS + solver->read_grid]},
        [WRITTEN_GRID] = {buffers[SKL_FLUID_GRIDS + written_grid]},
        [SPENT_GRID] = {buffers[SKL_FLUID_GRIDS + (written_grid + 1) % SKL_GRIDS]},
        [COLLIDERS] = solver->colliders,
        [DROPS] = {buffers[SKL_FLUID_DROPS]},
        [LEDGER] = {buffers[SKL_FLUID_LEDGER]},
        [BERTH] = {solver->berth}};
    if (substep.birth_count > 0) {
        resources[PARTICLES] = resources[UNSORTED];
        resources[BIRTHS] =
            skl_gpu_upload(solver->gpu, fluid->births, substep.birth_count * sizeof(skl_drop));
        dispatch(solver, SKL_FLUID_POUR, resources, 1);
    }
    resources[PARTICLES].buffer = buffers[SKL_FLUID_PARTICLES + solver->sorts % 2];
    uint32_t most = fluid->outline.most;
    uint32_t blocks =
        skl_min_u32(most / PARTICLES_PER_WET_BLOCK + LEAST_WET_BLOCKS, fluid->tick.pages.w);
    if (sorts) {
        dispatch(solver, SKL_FLUID_COUNT, resources, skl_divide_up(most, SKL_FLUID_THREADS));
        dispatch(solver, SKL_FLUID_ALLOT, resources,
                 skl_divide_up(blocks, BLOCKS_PER_ALLOTTING_GROUP));
        dispatch(solver, SKL_FLUID_FILE, resources, skl_divide_up(most, SKL_FLUID_THREADS));
    }
    if (substep.is_coupled) {
        dispatch(solver, SKL_FLUID_CLEAR, resources, blocks * SKL_PAGE_NODES / SKL_FLUID_THREADS);
    }
    dispatch(solver, substep.is_coupled ? SKL_FLUID_COUPLED_SUBSTEP : SKL_FLUID_SUBSTEP, resources,
             blocks);
    solver->read_grid = written_grid;
    solver->grid_sorts[written_grid] = solver->sorts;
}
