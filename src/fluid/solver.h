/* What holds a fluid's particles and its grid, and runs its substeps: the CPU or the GPU. */
#ifndef SKL_FLUID_SOLVER_H
#define SKL_FLUID_SOLVER_H

#include "archive/ranges.h"
#include "fluid/state.h"

#define SKL_PAGE_BYTES (SKL_PAGE_NODES * 4 * sizeof(uint32_t))

typedef struct skl_fluid_totals {
    uint32_t slots; /* Its particles, with those gone since the last sort. */
    uint32_t wet_blocks;
    uint32_t pages; /* Perhaps more than there are. */
} skl_fluid_totals;

/* A solver's state between two ticks. A snapshot has these arrays in this order, and the last four
 * may be longer than they need to be. */
typedef struct skl_saved_fluid {
    skl_fluid_totals totals;
    const uint32_t *tallies;
    uint32_t sensor_count;
    const void *reactions; /* Their sums, if the host may not have had them yet. */
    const skl_drop *drops;
    const skl_fluid_particle *particles;
    const uint32_t *ids;   /* Of the particles. If it is empty they are by id, with gaps. */
    const uint32_t *pages; /* The number of each of... */
    const void *nodes;     /* ...these. */
} skl_saved_fluid;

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
    /* Writes its arrays, as skl_saved_fluid lists them. */
    void (*save)(const skl_fluid_solver *solver, skl_archive *archive);
    /* Arranges to become its `saved`, if the load succeeds. */
    void (*load)(skl_fluid_solver *solver, skl_archive *archive);
} skl_fluid_solver_calls;

/* The first field of either solver. */
struct skl_fluid_solver {
    const skl_fluid_solver_calls *calls;
    skl_fluid *fluid;
    const skl_drop *drops; /* NULL on the GPU. */
    uint64_t bytes;
    skl_berth_room room; /* Of its berth. It has none until there are bodies. */
    uint64_t berth_bytes;
    skl_saved_fluid saved; /* While a snapshot is being loaded. It has been checked. */
};

/* berths.c */

bool skl_room_holds(skl_berth_room room, skl_berth_room wanted);

/* Whether it holds that, and is not so much larger that clearing it would slow every load. */
bool skl_room_suits(skl_berth_room room, skl_berth_room wanted);
skl_berth_room skl_grown_room(skl_berth_room had, skl_berth_room wanted);
skirl_result skl_make_berth(skl_fluid_solver *solver, skl_berth_room room);
void skl_archive_berth(skl_fluid_solver *solver, skl_archive *archive);

/* saved_fluids.c: puts the saved particles in the first slots, and each saved page in the table. */
void skl_unpack_fluid(const skl_fluid_solver *solver, skl_fluid_particle *particles, uint32_t *ids,
                      uint32_t *table);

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
