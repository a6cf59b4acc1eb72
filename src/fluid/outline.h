/* What the rest of Skirl may read of a world's fluids. All is in Skirl's own axes and units. */
#ifndef SKL_FLUID_OUTLINE_H
#define SKL_FLUID_OUTLINE_H

#include "fields/broad_phase.h"
#include "fluid/drop.h"
#include "skirl/fluid.h"
#include "skirl/fluid_look.h"

typedef struct skl_fluids skl_fluids;

typedef struct skl_fluid_outline {
    skirl_fluid handle;
    skirl_fluid_type type;
    skirl_boundary boundary;
    skl_point corner; /* Of its grid, from the world's present origin. */
    skl_box walls;    /* Its boundary, from that corner. */
    float spacing;    /* Between particles at rest: each stands for a cube of this side. */
    float cell_size;
    float depth;       /* How deep it can be expected to stand; for a gas, how tall it starts. */
    float usual_speed; /* That of its fall and its inflows. */
    float levelness;   /* 0 to 1: how surely its top is level wherever it is still. */
    float particle_mass;
    float rest_density;
    float viscosity;
    float whitewater;
    skl_pressure_law law; /* In Pa. */

    uint32_t capacity;     /* Its ids... */
    uint32_t most;         /* ...of which none from this one on has been used yet. */
    const skl_drop *drops; /* One for each id. NULL if it is simulated on the GPU. */
    uint64_t version;      /* Changes when the drops do. */

    /* Kept for drawing. Its `size` is 0 until the host has set one. */
    skirl_fluid_look_desc look;
} skl_fluid_outline;

/* Oldest first; NULL past the last. It lasts as long as its fluid. */
skl_fluid_outline *skl_fluids_outline(const skl_fluids *fluids, uint32_t index);

/* Fails if the handle is stale. */
skirl_result skl_fluids_find_outline(const skl_fluids *fluids, skirl_fluid fluid,
                                     skl_fluid_outline **outline);

#endif
