/* Pools with bodies in them, through the public API. */
#ifndef TESTS_COUPLING_FIXTURE_H
#define TESTS_COUPLING_FIXTURE_H

#include "fluid/fixture.h"

#define WATER_DENSITY 1000.0

/* The long run's longer times, which a software adapter is too slow for. */
bool runs_long(void **state);

/* A tank from the origin to `size`, with room above. */
skirl_fluid add_pool(skirl_world *world, skirl_vec3 size, uint32_t count);

skirl_body add_rigid(skirl_world *world, skirl_primitive shape, skirl_vec3 position,
                     skirl_vec3 size, float density);

skirl_body add_soft_box(skirl_world *world, skirl_vec3 position, skirl_vec3 size, float density);

/* A metre of it, along x. */
skirl_body add_rope(skirl_world *world, skirl_vec3 start, float density);

/* A level sheet of 2 kg/m². */
skirl_cloth_desc sheet_desc(skirl_vec3 position, float side, uint32_t resolution);
skirl_body add_cloth(skirl_world *world, const skirl_cloth_desc *desc);

/* A hemisphere of cloth, open at the top and pinned round its rim. */
skirl_body add_bowl(skirl_world *world, skirl_vec3 centre, float radius, float absorbency);

/* A body's particles, weighed by their masses. */
typedef struct body_figures {
    double mass, wetness;
    double centre[3], momentum[3];
    double lowest, highest, fastest;
} body_figures;

/* It waits for the GPU first. */
body_figures figures_of(skirl_world *world, skirl_body body);

#endif
