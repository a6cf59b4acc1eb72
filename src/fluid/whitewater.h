/* Whitewater: the spray, foam and bubbles that a breaking liquid puts in the spawn queue. */
#ifndef SKL_FLUID_WHITEWATER_H
#define SKL_FLUID_WHITEWATER_H

#include "fields/moment.h"
#include "fluid/outline.h"
#include "fluid/whitewater_shared.h"

/* One fluid's. */
typedef struct skl_whitewater {
    skl_fluid_outline *fluid;
    skirl_instance intakes[SKL_WHITEWATER_KINDS];
    float shares[SKL_WHITEWATER_KINDS]; /* Of each kind, that the tier leaves. */
    uint32_t room;                      /* For each kind's spawns of one tick. */
    uint32_t seed;
    const struct skl_program *count, *write; /* On the GPU. */
} skl_whitewater;

/* Its `whitewater`, less what its viscosity takes. With 0 it throws none. */
float skl_whitewater_strength(const skl_fluid_outline *fluid);

/* Fills a run for each kind, from the drops that this tick has left. `gpu` is open, or NULL. */
void skl_whitewater_throw(const skl_whitewater *whitewater, const skl_moment *moment, skl_gpu *gpu);

/* whitewater_gpu.c */
skirl_result skl_whitewater_compile(skl_whitewater *whitewater, skl_gpu *gpu);
void skl_whitewater_dispatch(const skl_whitewater *whitewater, skl_breaking breaking,
                             const skl_spawns *spawns, skl_gpu *gpu);

#endif
