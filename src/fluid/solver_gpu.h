/* The inside of the GPU solver. */
#ifndef SKL_FLUID_SOLVER_GPU_H
#define SKL_FLUID_SOLVER_GPU_H

#include "fields/colliders_gpu.h"
#include "fluid/index_shared.h"
#include "fluid/solver.h"

#define SKL_GRIDS 3U
#define SKL_FLUID_REPORTS 4U /* That may be on their way at once. */

typedef enum skl_fluid_buffer {
    SKL_FLUID_DROPS,
    SKL_FLUID_INDEX,
    SKL_FLUID_LEDGER,
    SKL_FLUID_PARTICLES, /* Two. */
    SKL_FLUID_GRIDS = SKL_FLUID_PARTICLES + 2,
    SKL_FLUID_BUFFERS = SKL_FLUID_GRIDS + SKL_GRIDS
} skl_fluid_buffer;

typedef enum skl_fluid_pass {
    SKL_FLUID_POUR,
    SKL_FLUID_COUNT,
    SKL_FLUID_ALLOT,
    SKL_FLUID_FILE,
    SKL_FLUID_SUBSTEP,
    SKL_FLUID_CLEAR, /* From here on they are compiled once there are bodies. */
    SKL_FLUID_COUPLED_SUBSTEP,
    SKL_FLUID_PASSES
} skl_fluid_pass;

/* The first word of each array of the index. See index_shared.h. */
typedef struct skl_index_layout {
    uint32_t ids[2], tables[2], owners[2];
    uint32_t counts, firsts, wet;
    uint32_t words;
} skl_index_layout;

/* The start of ledger.wgsl's Ledger. */
typedef struct skl_fluid_ledger {
    uint32_t tallies[SKL_TALLIES];
    uint32_t wet_blocks;
    uint32_t padding;
    int64_t reactions[SKL_REACTION_WORDS / 2];
} skl_fluid_ledger;

typedef struct skl_fluid_report {
    skl_readback *readback;
    uint64_t frame;
    uint32_t sensor_count;
    float top_speed;
    bool is_stale; /* A snapshot has been restored since. */
} skl_fluid_report;

typedef struct skl_gpu_fluid {
    skl_fluid_solver base;
    skl_gpu *gpu;
    const skl_program *programs[SKL_FLUID_PASSES];
    WGPUBuffer buffers[SKL_FLUID_BUFFERS];
    WGPUBuffer berth;
    skl_index_layout layout;
    skl_collider_copy collider_copy;

    skl_binding tick, colliders; /* Of this tick. */
    uint32_t sensor_count;
    uint32_t sorts;                 /* So far. It may wrap. */
    uint32_t read_grid;             /* The next is written, and the third cleared. */
    uint32_t grid_sorts[SKL_GRIDS]; /* The sort whose pages each was written with. */

    skl_fluid_report reports[SKL_FLUID_REPORTS];
    uint32_t oldest_report, report_count;
    bool has_news;
    skl_readback *capture;
} skl_gpu_fluid;

uint64_t skl_fluid_buffer_bytes(const skl_fluid *fluid, uint32_t buffer);

/* passes_gpu.c */

/* The passes from `first` up to `end`. */
skirl_result skl_gpu_fluid_compile(skl_gpu_fluid *solver, skl_fluid_pass first, skl_fluid_pass end);
void skl_gpu_fluid_begin_tick(skl_fluid_solver *base, const skl_collider_table *colliders);
void skl_gpu_fluid_substep(skl_fluid_solver *base, skl_substep substep, bool sorts);

/* saved_gpu.c */

void skl_gpu_fluid_save(const skl_fluid_solver *base, skl_archive *archive);
void skl_gpu_fluid_load(skl_fluid_solver *base, skl_archive *archive);

/* reports_gpu.c */

void skl_gpu_fluid_report(skl_fluid_solver *base);
bool skl_gpu_fluid_poll(skl_fluid_solver *base);
skirl_result skl_gpu_fluid_capture(skl_fluid_solver *base);

#endif
