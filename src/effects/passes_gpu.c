/* A tick on the GPU: at most eight dispatches, however many effects there are. */
#include "base/error.h"
#include "effects/solver_gpu.h"

#include "effects/emit.wgsl.h"
#include "effects/mark.wgsl.h"
#include "effects/plan.wgsl.h"
#include "effects/report.wgsl.h"
#include "effects/scan.wgsl.h"
#include "effects/spawn.wgsl.h"
#include "effects/step.wgsl.h"

typedef enum resource {
    NONE,
    HEADER,
    POOLS,
    EMITTERS,
    REQUESTS,
    LINKS,
    SOURCE,
    COLLIDERS,
    TARGET,
    SCRATCH,
    DROPS,
    LEDGER,
    SPAWNS,
    RESOURCES
} resource;

static const skl_slot_kind slot_kinds[RESOURCES] = {
    [HEADER] = SKL_SLOT_UNIFORM, [POOLS] = SKL_SLOT_TABLE,  [EMITTERS] = SKL_SLOT_TABLE,
    [REQUESTS] = SKL_SLOT_TABLE, [LINKS] = SKL_SLOT_TABLE,  [SOURCE] = SKL_SLOT_READ,
    [COLLIDERS] = SKL_SLOT_READ, [TARGET] = SKL_SLOT_WRITE, [SCRATCH] = SKL_SLOT_WRITE,
    [DROPS] = SKL_SLOT_WRITE,    [LEDGER] = SKL_SLOT_WRITE, [SPAWNS] = SKL_SLOT_READ,
};

#define TABLES HEADER, POOLS, EMITTERS, SCRATCH

static const struct {
    const char *label;
    const unsigned char *source;
    resource slots[SKL_MAX_SLOTS];
    uint32_t numbering; /* Of a step. */
} passes[SKL_PASSES] = {
    {"mark", skl_effects_mark_wgsl, {TABLES, SOURCE}},
    {"scan", skl_effects_scan_wgsl, {TABLES, SOURCE, REQUESTS, DROPS, SPAWNS}},
    {"plan", skl_effects_plan_wgsl, {TABLES, TARGET, REQUESTS, DROPS, LINKS, LEDGER}},
    {"plain step",
     skl_effects_step_wgsl,
     {TABLES, SOURCE, TARGET, COLLIDERS, DROPS},
     SKL_WORK_PLAIN_STEP},
    {"full step",
     skl_effects_step_wgsl,
     {TABLES, SOURCE, TARGET, COLLIDERS, DROPS},
     SKL_WORK_FULL_STEP},
    {"emit", skl_effects_emit_wgsl, {TABLES, SOURCE, TARGET, COLLIDERS, REQUESTS, LINKS}},
    {"spawn", skl_effects_spawn_wgsl, {TABLES, SOURCE, TARGET, COLLIDERS, REQUESTS, SPAWNS}},
    {"report", skl_effects_report_wgsl, {TABLES, SOURCE, LINKS, LEDGER}},
};

skirl_result skl_gpu_solver_compile(skl_gpu_solver *solver) {
    for (size_t pass = 0; pass < SKL_PASSES; pass++) {
        skl_program_desc desc = {.label = passes[pass].label, .source = passes[pass].source};
        for (size_t slot = 0; passes[pass].slots[slot] != NONE; slot++) {
            desc.slots[slot].kind = slot_kinds[passes[pass].slots[slot]];
        }
        if (passes[pass].numbering) {
            desc.constants[0] = (skl_constant){"NUMBERING", passes[pass].numbering};
        }
        SKL_TRY(skl_gpu_program(solver->gpu, &desc, &solver->programs[pass]));
    }
    return SKIRL_OK;
}

/* A binding must hold at least one item. */
static skl_binding upload(skl_gpu *gpu, const void *items, uint32_t count, size_t item_bytes) {
    if (count > 0) {
        return skl_gpu_upload(gpu, items, count * item_bytes);
    }
    skl_binding binding;
    (void)skl_gpu_reserve(gpu, item_bytes, &binding);
    return binding;
}

void skl_gpu_solver_run(skl_solver *base, const skl_tick *tick) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    skl_gpu *gpu = solver->gpu;
    const skl_tick_header *header = &tick->header;
    skl_gpu_solver_note_tick(solver, tick);
    skl_binding resources[RESOURCES] = {[TARGET] = {solver->halves[1]},
                                        [SCRATCH] = {solver->scratch},
                                        [DROPS] = {solver->drops},
                                        [LEDGER] = {solver->ledger}};
    resources[SOURCE].buffer = skl_gpu_solver_particles(solver);
    /* With no spawns nothing reads the queue, and any buffer can fill its slot. */
    bool has_spawns = header->flags & SKL_TICK_HAS_SPAWNS;
    resources[SPAWNS].buffer = has_spawns ? tick->spawns->buffer : resources[SOURCE].buffer;
    resources[COLLIDERS] = skl_collider_copy_update(&solver->colliders, gpu, tick->colliders);
    resources[HEADER] = upload(gpu, header, 1, sizeof *header);
    resources[POOLS] = upload(gpu, tick->pools, header->pool_count, sizeof *tick->pools);
    resources[EMITTERS] = upload(gpu, tick->emitters, tick->emitter_count, sizeof *tick->emitters);
    resources[REQUESTS] = upload(gpu, tick->requests, tick->request_count, sizeof *tick->requests);
    resources[LINKS] = upload(gpu, tick->links, header->link_count, sizeof *tick->links);

    bool reports = header->first_report < header->link_count;
    const uint32_t groups[SKL_PASSES] = {
        [SKL_PASS_MARK] = header->groups.x,
        [SKL_PASS_SCAN] = header->pool_count,
        [SKL_PASS_PLAN] = header->pool_count,
        [SKL_PASS_PLAIN_STEP] = header->groups.y,
        [SKL_PASS_FULL_STEP] = header->groups.z,
        [SKL_PASS_EMIT] = header->groups.w,
        [SKL_PASS_SPAWN] = has_spawns ? header->pool_count : 0,
        [SKL_PASS_REPORT] = reports ? SKL_LEDGER_EVENTS / SKL_BLOCK_SIZE : 0,
    };
    for (size_t pass = 0; pass < SKL_PASSES; pass++) {
        skl_binding bindings[SKL_MAX_SLOTS] = {0};
        for (size_t slot = 0; passes[pass].slots[slot] != NONE; slot++) {
            bindings[slot] = resources[passes[pass].slots[slot]];
        }
        /* Each shader strides over the groups that a dispatch has no room for. */
        skl_gpu_dispatch(gpu, solver->programs[pass], bindings,
                         skl_min_u32(groups[pass], skl_gpu_max_groups(gpu)), 1);
    }
    solver->halves[1] = resources[SOURCE].buffer;
    solver->halves[0] = resources[TARGET].buffer;
}
