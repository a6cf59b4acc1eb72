/* The inside of the CPU solver. */
#ifndef SKL_FLUID_SOLVER_CPU_H
#define SKL_FLUID_SOLVER_CPU_H

#include "base/processor.h"
#include "base/thread.h"
#include "fluid/solver.h"

/* Pages share so many locks. Each is held only while a tile's sums are added to one page. */
#define SKL_PAGE_LOCKS 64U

typedef struct skl_wet_block {
    uint32_t place[3];
    uint32_t first, count; /* Its slots. */
    /* So many stayed in it through a sort, and come first. They were in the slots from `before`. */
    uint32_t stayers, before;
    skl_node_span nodes;
    bool is_starved;
} skl_wet_block;

/* The pages that one sort handed out. */
typedef struct skl_paging {
    uint32_t *table;  /* Each page's place in a grid, or 0. */
    uint32_t *owners; /* The page in each place. */
    uint32_t end;     /* Of the places in use. */
} skl_paging;

/* Momentum and mass, which wrap as they are summed. */
typedef struct skl_node_sums {
    uint32_t channels[4];
} skl_node_sums;

typedef struct skl_cpu_fluid skl_cpu_fluid;

typedef struct skl_fluid_kernel {
    /* Turns the sums of the nodes from `first` up to `end` into velocity and density, and clears
     * them. */
    void (*update_nodes)(skl_cpu_fluid *solver, float carry, size_t first, size_t end);
    /* A substep of the wet blocks from `first` up to `end`. */
    void (*step_blocks)(skl_cpu_fluid *solver, skl_surroundings around, uint32_t first,
                        uint32_t end);
} skl_fluid_kernel;

/* The reference adds straight to the grid, so only one thread may run it. */
extern const skl_fluid_kernel skl_fluid_kernel_reference;
extern const skl_fluid_kernel skl_fluid_kernel_sse2, skl_fluid_kernel_avx2, skl_fluid_kernel_neon;

struct skl_cpu_fluid {
    skl_fluid_solver base;
    const skl_fluid_kernel *kernel;
    skl_jobs *jobs;
    skl_monitor *locks[SKL_PAGE_LOCKS]; /* The first also guards the tally. */
    const skl_collider_table *colliders;

    skl_berth *berth;
    skl_drop *drops;
    skl_fluid_particle *particles, *spare_particles; /* By slot. */
    uint32_t *ids, *spare_ids;
    uint32_t count; /* With those gone since the last sort. */

    uint32_t *block_counts; /* Zeros between sorts. */
    skl_wet_block *wet, *spare_wet;
    uint32_t wet_count;

    skl_paging pagings[2];
    skl_paging *paging;            /* The last sort's, for `sums`. */
    const skl_paging *read_paging; /* For `nodes`: the earlier one, just after a sort. */
    bool pages_ran_out;
    skl_node_sums *sums;
    skl_vec4 *nodes; /* Velocity and density. */

    skl_fluid_tally tally;
    int64_t reactions[SKIRL_MAX_SENSORS][SKL_REACTION_SUMS];
};

static inline uint32_t skl_page_number(const skl_fluid_tick *tick, uint32_t x, uint32_t y,
                                       uint32_t z) {
    return x + tick->pages.x * (y + tick->pages.y * z);
}

/* saved_cpu.c */

void skl_cpu_fluid_save(const skl_fluid_solver *base, skl_archive *archive);
void skl_cpu_fluid_load(skl_fluid_solver *base, skl_archive *archive);

/* sort_cpu.c */

/* Appends the fluid's births. They take the lowest free ids. */
void skl_cpu_fluid_append(skl_cpu_fluid *solver, uint32_t birth_count);

/* A sort has three steps. Threads may share the first and the last, by ranges of wet blocks. */

/* Puts the particles that are still within each block before those that have left it. */
void skl_cpu_fluid_sift(skl_cpu_fluid *solver, uint32_t first, uint32_t end);

/* Lists the wet blocks anew, files the particles that are new to one, and hands out pages and
 * colliders. */
void skl_cpu_fluid_sort(skl_cpu_fluid *solver);

/* Brings the particles that stayed in each block to its new slots. */
void skl_cpu_fluid_bring_stayers(skl_cpu_fluid *solver, uint32_t first, uint32_t end);

#endif
