/* A pass is one job of the solver, written once in C and once in WGSL. Running it is the same call
 * on either back end.
 *
 * Its work is cut into numbered groups: a workgroup each on the GPU, and a call each on the CPU.
 * Its shader includes pass.wgsl, which has bindings 0 and 1, and declares its slots from 2 on. */
#ifndef SKL_BODIES_PASS_H
#define SKL_BODIES_PASS_H

#include "bodies/arrays.h"
#include "skirl/world.h"

/* A slot is an array's id or one of the next two, and is read-only unless it has SKL_WRITE. */
#define SKL_SOLIDS ((uint32_t)SKL_ARRAYS)
#define SKL_GUEST(index) (SKL_SOLIDS + 1 + (index))
#define SKL_WRITE(slot) ((slot) | SKL_WRITTEN)
#define SKL_WRITTEN 0x100U
#define SKL_PASS_SLOTS 8U
#define SKL_GUESTS 4U

/* Memory that is not the solver's own. */
typedef struct skl_guest {
    void *memory; /* On the CPU... */
    void *buffer; /* ...or a whole WGPUBuffer. */
} skl_guest;

typedef struct skl_job {
    skl_span groups;
    skl_uvec4 given; /* For the turn. */
    skl_guest guests[SKL_GUESTS];
} skl_job;

/* What a pass is given on the CPU. */
typedef struct skl_body_work {
    skl_arrays at;
    const skl_body_tick *tick;
    skl_body_turn turn;
    const skl_vec4 *colliders;
    const skl_guest *guests;
    skirl_kernel kernel;
} skl_body_work;

typedef struct skl_body_pass {
    const char *label;
    const unsigned char *shader;
    uint32_t slots[SKL_PASS_SLOTS];
    void (*run)(const skl_body_work *work, uint32_t group);
    /* So many groups are worth a task, some 50 µs. With 0 they run in order on one thread, as they
     * must where the shader has atomics that the C does not make with skl_add_count. */
    uint32_t groups_per_task;
} skl_body_pass;

#endif
