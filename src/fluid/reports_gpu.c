/* What comes back from the GPU: counts and reactions each frame, and a capture when asked for. */
#include "fluid/solver_gpu.h"

static skl_fluid_report *report_at(skl_gpu_fluid *solver, uint32_t index) {
    return &solver->reports[(solver->oldest_report + index) % SKL_FLUID_REPORTS];
}

/* A second step in a frame reports over the first. */
void skl_gpu_fluid_report(skl_fluid_solver *base) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    uint64_t frame = skl_gpu_frame_number(solver->gpu);
    bool is_begun =
        solver->report_count > 0 && report_at(solver, solver->report_count - 1)->frame == frame;
    if (!solver->has_news || (!is_begun && solver->report_count == SKL_FLUID_REPORTS)) {
        return;
    }
    solver->report_count += !is_begun;
    skl_fluid_report *report = report_at(solver, solver->report_count - 1);
    *report = (skl_fluid_report){report->readback, frame, solver->sensor_count,
                                 base->fluid->tick.top_speed};
    size_t bytes = offsetof(skl_fluid_ledger, reactions) +
                   sizeof(int64_t) * SKL_REACTION_SUMS * solver->sensor_count;
    skl_gpu_copy(solver->gpu, (skl_binding){solver->buffers[SKL_FLUID_LEDGER]},
                 skl_readback_target(report->readback), 0, bytes);
    solver->has_news = false;
}

/* A capture comes back as the tallies, and then the drops. */
#define CAPTURED_DROPS (SKL_TALLIES * sizeof(uint32_t))

bool skl_gpu_fluid_poll(skl_fluid_solver *base) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    while (solver->report_count > 0 && skl_readback_data(report_at(solver, 0)->readback)) {
        const skl_fluid_report *report = report_at(solver, 0);
        const skl_fluid_ledger *ledger = skl_readback_data(report->readback);
        if (!report->is_stale) {
            base->fluid->counts.wet_blocks = ledger->wet_blocks;
            skl_take_counts(base->fluid, ledger->tallies, ledger->reactions, report->sensor_count,
                            report->top_speed);
        }
        skl_readback_reset(report->readback);
        solver->oldest_report = (solver->oldest_report + 1) % SKL_FLUID_REPORTS;
        solver->report_count--;
    }
    const unsigned char *captured = solver->capture ? skl_readback_data(solver->capture) : NULL;
    if (captured) {
        skl_finish_capture(base->fluid, (const skl_drop *)(captured + CAPTURED_DROPS),
                           (const uint32_t *)captured);
        skl_readback_destroy(solver->capture);
        solver->capture = NULL;
    }
    return solver->has_news;
}

skirl_result skl_gpu_fluid_capture(skl_fluid_solver *base) {
    skl_gpu_fluid *solver = (skl_gpu_fluid *)base;
    skl_gpu *gpu = solver->gpu;
    uint64_t bytes = base->fluid->outline.most * sizeof(skl_drop);
    skl_readback *readback = NULL;
    SKL_TRY(skl_readback_create(gpu, "fluid capture", CAPTURED_DROPS + bytes, &readback));
    skirl_result result = skl_gpu_open(gpu);
    if (result == SKIRL_OK) {
        WGPUBuffer target = skl_readback_target(readback);
        skl_gpu_copy(gpu, (skl_binding){solver->buffers[SKL_FLUID_LEDGER]}, target, 0,
                     CAPTURED_DROPS);
        skl_gpu_copy(gpu, (skl_binding){solver->buffers[SKL_FLUID_DROPS]}, target, CAPTURED_DROPS,
                     bytes);
        result = skl_gpu_close(gpu);
    }
    skl_readback_destroy(result == SKIRL_OK ? solver->capture : readback);
    if (result == SKIRL_OK) {
        solver->capture = readback;
    }
    return result;
}
