/* Skirl: a host's lamps, in physical units. They shine on what the world's views draw, so they are
 * not in a CPU-only core. They are no part of the simulation, or of a snapshot. */
#ifndef SKIRL_LIGHTS_H
#define SKIRL_LIGHTS_H

#include "skirl/base.h"

#define SKIRL_MAX_LIGHTS 65536U /* In one world, over all groups. */

/* The value in a linear picture of a luminance of 1 cd/m², unless a frame says otherwise. A matt
 * white surface shows 1 under 24 lux. */
#define SKIRL_VALUE_PER_NIT 0.13F

typedef enum skirl_light_type {
    SKIRL_LIGHT_POINT,
    SKIRL_LIGHT_SPOT,       /* It shines along `direction`. */
    SKIRL_LIGHT_TUBE,       /* It lies along `direction`, with `position` at its middle. */
    SKIRL_LIGHT_DIRECTIONAL /* A sun or a moon. Only skirl_stage_set_key_lights takes one. */
} skirl_light_type;

/* In a group, it is in the host's axes and units. */
typedef struct skirl_light_desc {
    size_t size;
    skirl_light_type type; /* POINT */
    skirl_vec3 position;   /* {0, 0, 0} */
    skirl_vec3 direction;  /* Of any length. Zero is down. {0, 0, 0} */
    float lumens;          /* All of its light. 800 */
    float candela;         /* If not 0, in place of that: the lux at 1 m, within its cone. 0 */
    skirl_color color;     /* A filter over it. {1, 1, 1, 1} */
    float kelvin;          /* Its colour temperature, from 1000 to 15,000; 0 is white. 0 */
    /* It fades to nothing here, and its cost goes with this. With 0, where it gives 0.08 lux. 0 */
    float range;
    float radius;      /* Of the lamp itself; it is at least 1 cm. 0 */
    float length;      /* Of a tube. 1 */
    float angle;       /* A spot's full cone, up to pi. pi / 4 */
    float penumbra;    /* The share of that angle over which it fades. 0.5 */
    float flicker;     /* The share of its light that wavers. 0 */
    float beam;        /* Scales its glow in the stage's air. 1 */
    float lux;         /* Of a directional light, in place of lumens and candela. 20 */
    bool cast_shadows; /* Asks for a shadow map. Only skirl_stage_set_key_lights takes it. false */
} skirl_light_desc;
SKIRL_DEFAULTS(skirl_light)

/* Lights that are given together. A group costs no CPU time until it is set again. */
typedef struct skirl_lights {
    uint64_t id;
} skirl_lights;

/* A group with room for `capacity` lights, which has none yet. It may compile pipelines, so call it
 * while loading. The world needs a device: set `draws` or `device` in its desc. */
SKIRL_API skirl_result skirl_lights_create(skirl_world *world, uint32_t capacity,
                                           skirl_lights *group);

/* Replaces the group's lights with a copy of these. It never allocates. */
SKIRL_API skirl_result skirl_lights_set(skirl_world *world, skirl_lights group,
                                        const skirl_light_desc *lights, uint32_t count);

SKIRL_API skirl_result skirl_lights_destroy(skirl_world *world, skirl_lights group);

#endif
