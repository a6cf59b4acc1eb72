/* Lists the neighbours of each particle of a liquid. density_search.wgsl is its twin. */
#include "bodies/grains/density.h"
#include "bodies/grains/density_search.wgsl.h"
#include "bodies/grid/grid.h"

/* Returns how many there are, whether or not the list holds them. */
static uint32_t list_within(const skl_body_work *work, const skl_body *body, uint32_t particle,
                            float reach) {
    const skl_arrays *at = &work->at;
    const skl_grid_plan *plan = &work->tick->grid;
    const skl_body_place *place = &at->places[particle];
    skirl_vec3 position = skl_add(place->base, place->offset);
    skl_span own = skl_body_span(body, SKL_PER_PARTICLE);
    float listed = SKL_LIQUID_LISTED * reach;
    float sought = SKL_LIQUID_SEARCH * reach;
    skl_grid_walk walk =
        skl_walk_grid(&plan->layers[skl_layer_for(plan, SKL_CLASS_PARTICLES, place->radius)],
                      position, (skirl_vec3){sought, sought, sought});
    uint32_t count = 0;
    for (const skl_entry *other = NULL; (other = skl_next_entry(at, &walk));) {
        skirl_vec3 span = skl_sub(other->position, position);
        skirl_vec3 drift = skl_sub(other->velocity, at->goings[particle].velocity);
        if (skl_nearest_approach(span, drift, work->tick->round_seconds) < listed &&
            other->item != particle && other->item - own.first < own.count) {
            at->neighbours[particle].items[skl_min_u32(count++, SKL_LIQUID_NEIGHBOURS - 1)] =
                other->item;
        }
    }
    return count;
}

/* Where there are too many it looks again, less far, since the grid's order must not choose. */
static void search_run(const skl_body_work *work, uint32_t group) {
    const skl_arrays *at = &work->at;
    skl_run run = at->runs[group];
    const skl_body *body = &at->bodies[run.body];
    for (uint32_t i = run.first; (body->flags & SKL_IS_LIQUID) && i < run.first + run.count; i++) {
        float reach = body->grains.reach;
        uint32_t found = list_within(work, body, i, reach);
        uint32_t count = found;
        for (uint32_t tries = 1; count > SKL_LIQUID_NEIGHBOURS && tries < SKL_LIQUID_SEARCHES;
             tries++) {
            reach *= SKL_LIQUID_NARROWING;
            count = list_within(work, body, i, reach);
        }
        at->neighbours[i].count = count > SKL_LIQUID_NEIGHBOURS ? 0 : count;
        if (found > at->neighbours[i].count) {
            skl_add_count(&at->counts[SKL_COUNT_CONTACTS], found - at->neighbours[i].count);
        }
    }
}

const skl_body_pass skl_liquid_search_pass = {"liquid search",
                                              skl_bodies_grains_density_search_wgsl,
                                              {SKL_RUNS, SKL_BODIES, SKL_PLACES, SKL_GOINGS,
                                               SKL_CELLS, SKL_ENTRIES, SKL_WRITE(SKL_NEIGHBOURS),
                                               SKL_WRITE(SKL_COUNTS)},
                                              search_run,
                                              1};
