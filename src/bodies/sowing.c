#include "bodies/sowing.h"

#include "base/random.h"

skl_plot skl_plot_for(const skl_blueprint *blueprint, const skl_collider_table *colliders) {
    skl_plot plot = {colliders, .rotation = blueprint->pose.rotation, .seed = blueprint->body.seed};
    skl_split_point(blueprint->pose.position, &plot.centre, &plot.centre_error);
    return plot;
}

float skl_plot_gap(const skl_plot *plot, skirl_vec3 place, float reach) {
    const skl_vec4 *rows = plot->colliders->rows;
    skirl_vec3 low = skl_sub(skl_add(plot->centre, place), (skirl_vec3){reach, reach, reach});
    skirl_vec3 high = skl_add_scaled(low, (skirl_vec3){2, 2, 2}, reach);
    skirl_vec3 offset = skl_add(plot->centre_error, place);
    uint32_t node = SKL_FIRST_NODE_ROW;
    float gap = reach;
    for (const skl_vec4 *leaf = NULL;
         (leaf = skl_next_leaf(rows, &node, skl_nodes_end(rows), low, high));) {
        gap = skl_min(gap, skl_solid_near(skl_leaf_solid(rows, leaf), plot->centre, offset, 1).gap);
    }
    return gap;
}

skirl_vec3 skl_plot_jitter(const skl_plot *plot, uint32_t site) {
    uint32_t id = skl_hash_pair(plot->seed, site);
    skirl_vec3 corner = {skl_random(id, 0), skl_random(id, 1), skl_random(id, 2)};
    return skl_sub(corner, (skirl_vec3){0.5F, 0.5F, 0.5F});
}

/* Knuth's selection sampling. */
uint32_t skl_pick_sites(skl_site_finder *find, const void *lattice, skl_span sites, uint32_t wanted,
                        skl_rest *rests) {
    skirl_vec3 place;
    uint32_t left = 0;
    for (uint32_t i = 0; i < sites.count; i++) {
        left += find(lattice, sites.first + i, &place);
    }
    uint32_t taken = 0;
    for (uint32_t site = sites.first; left > 0 && taken < wanted; site++) {
        if (find(lattice, site, &place) && skl_hash(site) % left-- < wanted - taken) {
            rests[taken++].position = place;
        }
    }
    return taken;
}
