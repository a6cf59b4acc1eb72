/* The numbers that a particle's rules use in a tick, from the scales of its flow. */
#ifndef SKL_FLUID_COEFFICIENTS_H
#define SKL_FLUID_COEFFICIENTS_H

#include "fluid/tick_shared.h"

/* The most that a substep is stable with. Together they share an ellipse. */
#define SKL_SOUND_LIMIT 0.8F
#define SKL_VISCOUS_LIMIT 0.125F

/* All in cells and substeps. */
typedef struct skl_flow_scales {
    float sound; /* At the rest density. */
    float viscosity;
    float weight;
    float depth;
    float usual_speed;
    float parting_speed; /* Of particles that start too close. */
    float metre_a_second;
    float second;
    float tick;
} skl_flow_scales;

/* The tick's `travel` and `spacing` are already set. */
void skl_fill_coefficients(skl_fluid_tick *tick, const skl_flow_scales *scales, bool is_gas);

#endif
