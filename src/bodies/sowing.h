/* Finding places for a new body's loose particles or agents, among the colliders. */
#ifndef SKL_BODIES_SOWING_H
#define SKL_BODIES_SOWING_H

#include "bodies/blueprint.h"
#include "fields/colliders.h"
#include "fields/solids.h"

/* Places are measured from its centre, in the world's axes. */
typedef struct skl_plot {
    const skl_collider_table *colliders;
    skirl_vec3 centre, centre_error;
    skirl_quat rotation;
    uint32_t seed;
} skl_plot;

skl_plot skl_plot_for(const skl_blueprint *blueprint, const skl_collider_table *colliders);

/* The least gap between a place and a collider, or `reach` if that is less. */
float skl_plot_gap(const skl_plot *plot, skirl_vec3 place, float reach);

/* A random point of a cube about the origin, one unit across. */
skirl_vec3 skl_plot_jitter(const skl_plot *plot, uint32_t site);

/* Gives a numbered site's place, or false if nothing may start there. */
typedef bool skl_site_finder(const void *lattice, uint32_t site, skirl_vec3 *place);

/* Takes up to `wanted` of the free sites, evenly at random and in their order, as the positions of
 * `rests`. Returns how many. */
uint32_t skl_pick_sites(skl_site_finder *find, const void *lattice, skl_span sites, uint32_t wanted,
                        skl_rest *rests);

/* clearing.c: moves a built body of free particles off the planes that it lies across, to the side
 * that its centre is on, or against gravity on a tie. */
void skl_clear_of_planes(skl_blueprint *blueprint, const skl_collider_table *colliders,
                         skirl_vec3 gravity);

#endif
