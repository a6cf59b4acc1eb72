#include "fluid/coefficients.h"

#include "base/maths.h"

#define MLS_FACTOR 4.0F /* The inverse of a quadratic B-spline's variance. */

#define SOUND_DAMPING 0.1F /* A bulk viscosity, over the speed of sound times a cell. */
#define RELAXATION 0.15F   /* While the usual flow crosses a cell. */
#define GAS_TENSION 0.1F   /* Of the usual flow's ram pressure. */
#define GAS_SWIRL 0.005F
#define THREAD_STRETCH                                                                             \
    0.25F /* The usual speed's share that a thread of honey may gain in a cell. */

#define WALL_SPRING 1.0F
#define SKIN_FRICTION 0.005F /* Of a smooth flat plate, at Reynolds numbers near 10⁶. */

/* Sums over particles are not quite integrals, and their error would set the layer along a wall
 * creeping, and in time the whole pool. A little static friction holds it. */
#define WALL_GRIP 0.015F
#define CREEP_SHARE 0.001F /* Of the usual speed. */

/* Foam needs a difference of speed across a cell that can break a ripple, draw in air, and
 * overcome viscosity. It gathers and fades in times of such a ripple. */
#define FOAM_FROUDE 0.6F
#define FOAM_SPEED 1.0F /* m/s */
#define FOAM_REYNOLDS 50.0F
#define FOAM_RISE 2.0F
#define FOAM_LIFE 8.0F
#define FOAM_LEAST_LIFE 0.5F /* Seconds. */

static void fill_stress(skl_fluid_tick *tick, const skl_flow_scales *scales, bool is_gas) {
    float viscous_part = scales->viscosity / SKL_VISCOUS_LIMIT;
    float most_sound = SKL_SOUND_LIMIT * sqrtf(skl_max(1 - viscous_part * viscous_part, 0));
    float stiffness = scales->sound * scales->sound;
    float usual = scales->usual_speed;
    tick->modulus = MLS_FACTOR * stiffness / tick->travel;
    tick->knee = skl_max(sqrtf(most_sound / scales->sound) - 1, 0);
    tick->most_strain = 1 + 2 * tick->knee;
    tick->crowded_strain = scales->parting_speed * scales->parting_speed / stiffness;
    tick->relaxation = RELAXATION * skl_min(usual, 1);
    tick->viscosity = MLS_FACTOR * scales->viscosity;
    tick->damping = MLS_FACTOR * SOUND_DAMPING * scales->sound * skl_max(1 - viscous_part, 0);
    tick->swirl = is_gas ? GAS_SWIRL : 0;

    /* A liquid can hang by the weight of a cell, which closes voids and keeps streams whole. */
    float tension = is_gas ? GAS_TENSION * usual * usual
                           : scales->weight + THREAD_STRETCH * usual * scales->viscosity;
    tick->tension = MLS_FACTOR * tension / tick->travel;
}

static void fill_walls(skl_fluid_tick *tick, const skl_flow_scales *scales) {
    float spacing = tick->spacing;
    float mean_pressure = scales->weight * scales->depth / 2;
    tick->spring = WALL_SPRING / tick->travel;
    tick->standoff = spacing / 2 + skl_min(mean_pressure / (spacing * WALL_SPRING), spacing / 4);
    tick->friction = 2 * scales->viscosity / (spacing * spacing);
    tick->skin_friction = SKIN_FRICTION / 2 * tick->travel / spacing;
    tick->grip = WALL_GRIP;
    tick->creep_speed = CREEP_SHARE * scales->usual_speed / tick->travel;
}

static void fill_foam(skl_fluid_tick *tick, const skl_flow_scales *scales) {
    float ripple_speed = sqrtf(scales->weight);
    float shear = FOAM_FROUDE * ripple_speed + FOAM_SPEED * scales->metre_a_second +
                  FOAM_REYNOLDS * scales->viscosity;
    float life = FOAM_LEAST_LIFE * scales->second + FOAM_LIFE / ripple_speed;
    tick->foam_shear = shear / tick->travel;
    tick->foam_gain = skl_min(scales->tick * ripple_speed / FOAM_RISE, 1);
    tick->foam_kept = (float)skl_exp(-scales->tick / life);
}

void skl_fill_coefficients(skl_fluid_tick *tick, const skl_flow_scales *scales, bool is_gas) {
    fill_stress(tick, scales, is_gas);
    fill_walls(tick, scales);
    fill_foam(tick, scales);
}
