/* What tick.h declares, across lanes. Each *_lanes.h here is the twin of the .c file of that name,
 * and rounds exactly as it does. Only the sign of a zero may differ, where no result shows it. */
#ifndef SKL_FLUID_TICK_LANES_H
#define SKL_FLUID_TICK_LANES_H

#include "base/lanes.h"
#include "fluid/tick.h"

/* An skl_local_field, with the fourth channel apart. */
typedef struct wide_field {
    wide3 velocity;
    wide3 slopes[3];
    wide density;
    wide3 density_slope;
} wide_field;

typedef struct wide_touch {
    wide3 velocity;
    wide3 kick;
    wide3 leverage[3];
    wide openness;
    wide3 lean;
} wide_touch;

typedef struct wide_meeting {
    wide_touch touch;
    wide3 shade;
    wide3 depth;
    wide3 carrier;
    wide_bits takes_part; /* In this round. */
    wide_bits was_stopped;
} wide_meeting;

/* A particle in each lane. A lane that is not live holds a place within the tile all the same. */
typedef struct wide_group {
    wide_bits position[3]; /* Without its flags. */
    wide strain, packing;
    wide_bits is_live, is_loose;
    wide_bits is_gone;
    wide3 place; /* In cells, as the substep begins. */
    wide_field field;
    wide_meeting meeting;
    const uint32_t *ids;
} wide_group;

SKL_WIDE wide3 wide_particle_cells(const wide_bits position[3]) {
    wide3 units = {wide_from_bits(position[0]), wide_from_bits(position[1]),
                   wide_from_bits(position[2])};
    return wide3_scale(units, wide_of(1 / SKL_CELL_UNITS));
}

SKL_WIDE void wide_count(skl_fluid_tally *tally, uint32_t which, wide_bits mask) {
    for (uint32_t lanes = bits_lanes(mask); lanes != 0; lanes &= lanes - 1) {
        tally->counts[which]++;
    }
}

#endif
