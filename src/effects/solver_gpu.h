/* The inside of the solver whose particles are on the GPU. */
#ifndef SKL_EFFECTS_SOLVER_GPU_H
#define SKL_EFFECTS_SOLVER_GPU_H

#include "effects/ledger_shared.h"
#include "effects/state.h"
#include "fields/colliders_gpu.h"

/* Frames whose reports can be on their way at once. Further ones are merged into the next. */
#define SKL_REPORTS 4

typedef struct skl_ledger {
    skl_ledger_head head;
    skl_account accounts[SKL_MAX_POOLS];
    skl_ledger_event events[SKL_LEDGER_EVENTS];
} skl_ledger;

/* A copy of the ledger, on its way to the CPU. */
typedef struct skl_report {
    skl_readback *readback;
    uint64_t frame, tick;
    uint32_t accounts;
    bool has_events;
} skl_report;

/* The world's origin, from a tick on. One report may hold events from both sides of a shift. */
typedef struct skl_era {
    uint32_t first_tick;
    skl_point origin;
} skl_era;

#define SKL_ERAS 64U /* Far more shifts than fall in the frames that are on their way. */

typedef enum skl_pass {
    SKL_PASS_MARK,
    SKL_PASS_SCAN,
    SKL_PASS_PLAN,
    SKL_PASS_PLAIN_STEP,
    SKL_PASS_FULL_STEP,
    SKL_PASS_EMIT,
    SKL_PASS_SPAWN,
    SKL_PASS_REPORT,
    SKL_PASSES
} skl_pass;

typedef struct skl_gpu_solver {
    skl_solver base;
    skl_gpu *gpu;
    const skl_program *programs[SKL_PASSES];
    WGPUBuffer halves[2]; /* The first has the particles... */
    WGPUBuffer old_half;  /* ...unless this still has. */
    WGPUBuffer scratch, ledger;
    WGPUBuffer drops; /* A count for each emitter's slot. */
    skl_collider_copy colliders;

    skl_report reports[SKL_REPORTS];
    uint32_t oldest_report, report_count;
    bool has_news, has_events; /* In the ledger, since it was last reported. */
    bool events_are_reported;
    uint64_t reported_frame;
    skl_era eras[SKL_ERAS]; /* A ring. */
    uint32_t era_count;
    skl_readback *capture;
} skl_gpu_solver;

/* The half that has the particles, once it has recorded any move that is due. */
WGPUBuffer skl_gpu_solver_particles(skl_gpu_solver *solver);
void skl_gpu_copy_pool(skl_gpu *gpu, WGPUBuffer from, WGPUBuffer to, skl_pool_copy copy);

/* passes_gpu.c */
skirl_result skl_gpu_solver_compile(skl_gpu_solver *solver);
void skl_gpu_solver_run(skl_solver *base, const skl_tick *tick);

/* reports_gpu.c */
void skl_gpu_solver_note_tick(skl_gpu_solver *solver, const skl_tick *tick);
void skl_gpu_solver_report(skl_solver *base);
bool skl_gpu_solver_poll(skl_solver *base);
skirl_result skl_gpu_solver_capture(skl_solver *base, skl_capture *capture);

#endif
