/* The GPU solver's memory. */
#include "effects/solver_gpu.h"

#include "base/alloc.h"
#include "base/error.h"

#define STORAGE (WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)
#define WORD_BYTES sizeof(uint32_t)

static void release(WGPUBuffer *buffers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (buffers[i]) {
            wgpuBufferRelease(buffers[i]);
            buffers[i] = NULL;
        }
    }
}

static void destroy(skl_solver *base) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    WGPUBuffer buffers[] = {solver->halves[0], solver->halves[1], solver->old_half,
                            solver->scratch,   solver->ledger,    solver->drops};
    skl_collider_copy_release(&solver->colliders);
    release(buffers, SKL_COUNT(buffers));
    for (size_t i = 0; i < SKL_REPORTS; i++) {
        skl_readback_destroy(solver->reports[i].readback);
    }
    skl_readback_destroy(solver->capture);
    skl_free(base->effects->world.allocator, solver);
}

static skirl_result resize(skl_solver *base, skl_extent extent) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    const uint64_t bytes[] = {extent.words * WORD_BYTES, extent.words * WORD_BYTES,
                              SKL_MAX_POOLS * sizeof(skl_plan) +
                                  ((uint64_t)extent.chunks * SKL_CHUNK_STRIDE + 1) *
                                      sizeof(skl_marks)};
    const char *const labels[] = {"particles", "particles", "marks"};
    WGPUBuffer made[SKL_COUNT(bytes)] = {0};
    for (size_t i = 0; i < SKL_COUNT(made); i++) {
        skirl_result result = skl_gpu_buffer(solver->gpu, labels[i], bytes[i], STORAGE, &made[i]);
        if (result != SKIRL_OK) {
            release(made, i);
            return result;
        }
    }
    if (!solver->old_half) {
        solver->old_half = solver->halves[0];
        solver->halves[0] = NULL;
    }
    release(solver->halves, 2);
    release(&solver->scratch, 1);
    solver->halves[0] = made[0];
    solver->halves[1] = made[1];
    solver->scratch = made[2];
    return SKIRL_OK;
}

/* A pool may be made outside a frame, where a lent device lets nothing be recorded. */
static void move_later(skl_solver *base) {
    (void)base;
}

void skl_gpu_copy_pool(skl_gpu *gpu, WGPUBuffer from, WGPUBuffer to, skl_pool_copy copy) {
    for (size_t i = 0; i < SKL_COUNT(copy.runs); i++) {
        skl_word_run run = copy.runs[i];
        if (run.count > 0) {
            skl_gpu_copy(gpu, (skl_binding){from, run.from * WORD_BYTES}, to, run.to * WORD_BYTES,
                         run.count * WORD_BYTES);
        }
    }
}

WGPUBuffer skl_gpu_solver_particles(skl_gpu_solver *solver) {
    const skl_effects *effects = solver->base.effects;
    if (!solver->old_half) {
        return solver->halves[0];
    }
    skl_gpu_copy(solver->gpu, (skl_binding){solver->old_half}, solver->halves[0], 0,
                 SKL_MAX_POOLS * WORD_BYTES);
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        skl_system *system = effects->systems[slot];
        if (system) {
            skl_gpu_copy_pool(solver->gpu, solver->old_half, solver->halves[0],
                              skl_copy_of(system->settled_place, system->place, system->most));
            system->settled_place = system->place;
        }
    }
    release(&solver->old_half, 1);
    return solver->halves[0];
}

static const void *archive_words(skl_solver *base, skl_archive *archive, skl_solver_array array,
                                 size_t word, size_t count) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    const skl_binding arrays[] = {
        [SKL_SOLVER_PARTICLES] = {archive->is_loading ? solver->halves[0]
                                                      : skl_gpu_solver_particles(solver)},
        [SKL_SOLVER_DROPS] = {solver->drops},
        [SKL_SOLVER_ACCOUNTS] = {solver->ledger, offsetof(skl_ledger, accounts)}};
    return skl_archive_buffer(archive, arrays[array].buffer,
                              arrays[array].offset + word * WORD_BYTES, count * WORD_BYTES);
}

/* A report that is on its way keeps its turn, since its readback is busy, and tells nothing. */
static void forget_future(void *object) {
    skl_gpu_solver *solver = object;
    for (size_t i = 0; i < SKL_REPORTS; i++) {
        solver->reports[i].accounts = 0;
        solver->reports[i].has_events = false;
    }
    solver->has_news = false;
    solver->has_events = false;
    solver->events_are_reported = false;
    solver->era_count = 0;
    skl_readback_destroy(solver->capture);
    solver->capture = NULL;
    release(&solver->old_half, 1);
}

static void restart(skl_solver *base, skl_archive *archive) {
    skl_gpu_solver *solver = (skl_gpu_solver *)base;
    const skl_effects *effects = base->effects;
    uint32_t counts[SKL_MAX_POOLS];
    for (uint32_t slot = 0; slot < effects->system_slots; slot++) {
        counts[slot] = effects->systems[slot] ? effects->systems[slot]->live : 0;
    }
    skl_archive_upload(archive, solver->halves[0], 0, counts, effects->system_slots * WORD_BYTES);
    skl_archive_upload(archive, solver->ledger, 0, NULL, offsetof(skl_ledger, events));
    skl_archive_upload(archive, solver->drops, 0, NULL, effects->emitters.slots * WORD_BYTES);
    skl_archive_then(archive, forget_future, solver);
}

static skirl_result equip(skl_gpu_solver *solver) {
    skl_gpu *gpu = solver->gpu;
    SKL_TRY(skl_gpu_solver_compile(solver));
    SKL_TRY(skl_gpu_buffer(gpu, "ledger", sizeof(skl_ledger), STORAGE, &solver->ledger));
    SKL_TRY(skl_gpu_buffer(gpu, "drops", SKIRL_MAX_EMITTERS * WORD_BYTES, STORAGE, &solver->drops));
    for (size_t i = 0; i < SKL_REPORTS; i++) {
        SKL_TRY(
            skl_readback_create(gpu, "report", sizeof(skl_ledger), &solver->reports[i].readback));
    }
    return SKIRL_OK;
}

skirl_result skl_solver_gpu_create(skl_effects *effects, skl_engine engine, skl_solver **solver) {
    static const skl_solver_calls calls = {destroy,
                                           resize,
                                           move_later,
                                           skl_gpu_solver_run,
                                           skl_gpu_solver_report,
                                           skl_gpu_solver_poll,
                                           skl_gpu_solver_capture,
                                           archive_words,
                                           restart};
    skl_gpu_solver *made = skl_alloc(effects->world.allocator, 1, sizeof *made);
    if (!made) {
        return SKL_OUT_OF_MEMORY(effects->world.error, "the GPU solver");
    }
    skirl_device_info info = {.size = sizeof info};
    skirl_device_get_info(skl_gpu_device(engine.gpu), &info);
    made->base = (skl_solver){&calls, effects, info.max_buffer_bytes, true};
    made->gpu = engine.gpu;
    skirl_result result = equip(made);
    if (result != SKIRL_OK) {
        destroy(&made->base);
        return result;
    }
    *solver = &made->base;
    return SKIRL_OK;
}
