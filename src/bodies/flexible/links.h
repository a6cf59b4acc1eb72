/* A patch while the CPU solves it, and the kernels that do so. Each gives the same bits. */
#ifndef SKL_BODIES_LINKS_H
#define SKL_BODIES_LINKS_H

#include "base/processor.h"
#include "bodies/particles/free.h"

typedef struct skl_open_patch {
    /* Where each member will be, from `origin`, and its inverse mass... */
    skl_vec4 points[SKL_PATCH_PARTICLES];
    skl_vec4 starts[SKL_PATCH_PARTICLES]; /* ...and the same before any constraint. */
    const skl_patch *patch;
    const uint32_t *members;
    const skl_body_place *places; /* Its body's, as are the next two. */
    const skl_body_node *nodes;
    skl_going *goings;
    skl_body_link *links; /* Its own. */
    skl_body_state *state;
    skirl_vec3 origin;
    float seconds;      /* Of the substep. */
    float kick_seconds; /* 0 after the first phase. */
    float firmness;     /* 1 / seconds² */
    float locking;      /* A thread's longest, over its length at rest. */
    bool is_tethered, can_tear;
    float most_pull, most_strain, most_bend; /* Past which a link tears. */
} skl_open_patch;

/* Each takes members or links from `first` up to `end`. */
typedef void skl_patch_step(skl_open_patch *open, uint32_t first, uint32_t end);

typedef struct skl_link_kernel {
    skl_patch_step *load, *threads, *bends, *store;
} skl_link_kernel;

void skl_solve_patch(const skl_body_work *work, skl_run run);

/* The others use it for what does not fill their lanes, and for tearing and locking. */
extern const skl_link_kernel skl_link_kernel_reference;
extern const skl_link_kernel skl_link_kernel_sse2, skl_link_kernel_avx2, skl_link_kernel_neon;

#endif
