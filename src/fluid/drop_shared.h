/* A fluid's particles as the last tick left them, for all that reads them. The solver keeps its own
 * tighter copy, sorted by block. */
#ifndef SKL_FLUID_DROP_SHARED_H
#define SKL_FLUID_DROP_SHARED_H

#include "base/vector.h"

/* A particle's id is its index. It keeps that for life, and a later one may then take it. */
typedef struct skl_drop {
    skirl_vec3 position; /* Metres from the fluid's corner. */
    float density;       /* Over the rest density. 0 if no particle has this id. */
    skirl_vec3 velocity; /* m/s. A tick earlier it was about this far back. */
    /* Two shares from 0 to 1, as pack2x16unorm packs them.
     * x: a liquid's foam, which breaking whips up and which then fades; or a gas's life left.
     * y: its cover, the share of its surroundings that is fluid: 1 deep inside, about 0.6 at a flat
     *    surface or a wall, and under 0.1 for a lone drop. */
    uint32_t marks;
} skl_drop;

/* Tait's equation with an exponent of 5, which goes on in a straight line past the density where
 * sound would outrun a substep. Tension is limited. */
typedef struct skl_pressure_law {
    float modulus; /* In the unit that pressure is wanted in. */
    float knee;    /* A density over the rest density, less 1. */
    float tension; /* In the same unit. */
} skl_pressure_law;

#endif
