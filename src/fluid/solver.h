/* What holds a fluid's particles and its grid, and runs its substeps: the CPU or the GPU. */
#ifndef SKL_FLUID_SOLVER_H
#define SKL_FLUID_SOLVER_H

#include "fluid/state.h"

typedef struct skl_fluid_solver_calls {
    void (*destroy)(skl_fluid_solver *solver);
    /* The fluid's tick is filled in, and `colliders` last through it. */
    void (*begin_tick)(skl_fluid_solver *solver, const skl_collider_table *colliders);
    /* If it `sorts`, the fluid's births come first. */
    void (*substep)(skl_fluid_solver *solver, skl_substep substep, bool sorts);
    /* NULL on the CPU, which counts as it goes. */
    void (*report)(skl_fluid_solver *solver);
    bool (*poll)(skl_fluid_solver *solver);
    /* Fills the fluid's capture, now or in a later poll. */
    skirl_result (*capture)(skl_fluid_solver *solver);
    /* Replaces its berth with one of zeros. A failure changes nothing. */
    skirl_result (*make_berth)(skl_fluid_solver *solver, uint64_t bytes);
    /* Writes its header, and clears its marks. */
    void (*open_berth)(skl_fluid_solver *solver, const skl_basin *basin);
    skl_shore (*shore)(const skl_fluid_solver *solver);
} skl_fluid_solver_calls;

/* The first field of either solver. */
struct skl_fluid_solver {
    const skl_fluid_solver_calls *calls;
    skl_fluid *fluid;
    const skl_drop *drops; /* NULL on the GPU. */
    uint64_t bytes;
    skl_berth_room room; /* Of its berth. It has none until there are bodies. */
    uint64_t berth_bytes;
};

skirl_result skl_fit_berth(skl_fluid_solver *solver, skl_berth_room room);

/* Fails with the field and the limit if a buffer would be too large for the device. */
skirl_result skl_fluid_fits_gpu(const skl_fluid *fluid, const skl_gpu *gpu);

/* Each starts with the fluid's seeds. */
skirl_result skl_fluid_solver_cpu_create(skl_fluid *fluid, skl_engine engine,
                                         skl_fluid_solver **made);
skirl_result skl_fluid_solver_gpu_create(skl_fluid *fluid, skl_engine engine,
                                         skl_fluid_solver **made);

/* Completes the fluid's capture with its drops, and the counts as they were then. */
void skl_finish_capture(skl_fluid *fluid, const skl_drop *drops,
                        const uint32_t tallies[SKL_TALLIES]);

#endif
