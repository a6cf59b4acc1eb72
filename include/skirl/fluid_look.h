/* Skirl: how views draw a fluid. A look never changes the simulation. */
#ifndef SKIRL_FLUID_LOOK_H
#define SKIRL_FLUID_LOOK_H

#include "skirl/base.h"

typedef enum skirl_fluid_display {
    SKIRL_DISPLAY_SURFACE,  /* A liquid's surface, or a gas's smoke. */
    SKIRL_DISPLAY_SPEED,    /* Its particles, coloured by their speed. */
    SKIRL_DISPLAY_PRESSURE, /* Likewise by their pressure. */
    SKIRL_DISPLAY_HIDDEN
} skirl_fluid_display;

typedef struct skirl_fluid_look_desc {
    size_t size;
    skirl_fluid_display display; /* SURFACE */
    /* What its depths scatter back. With an alpha of 0, that of clear water or grey smoke. */
    skirl_color color; /* {0, 0, 0, 0} */
    /* What is left of white light after absorption_distance. With an alpha of 0, from `color`. */
    skirl_color absorption_color; /* {0, 0, 0, 0} */
    float absorption_distance;    /* Metres. 0: from the fluid's depth */
    skirl_color emissive;         /* The light that its depths give off, as lava or fire. Black */
    float resolution_scale;       /* Of the view's size, 0.125 to 1. 0.5 */
    uint32_t filter_iterations;   /* More are smoother. 0 to 8. 2 */
} skirl_fluid_look_desc;
SKIRL_DEFAULTS(skirl_fluid_look)

SKIRL_API skirl_result skirl_fluid_set_look(skirl_world *world, skirl_fluid fluid,
                                            const skirl_fluid_look_desc *desc);

/* Fills a look that came from skirl_fluid_look_defaults. */
SKIRL_API skirl_result skirl_fluid_get_look(skirl_world *world, skirl_fluid fluid,
                                            skirl_fluid_look_desc *look);

#endif
