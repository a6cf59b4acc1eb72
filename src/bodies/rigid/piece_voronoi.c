/* The cells that a solid breaks into. */
#include "base/random.h"
#include "bodies/place.h"
#include "bodies/rigid/piece_polytope.h"

#include <float.h>

/* Each site is the loneliest of so many (Mitchell, 1991). More would make the cells more alike. */
#define CANDIDATES 5U
/* Candidates are drawn in toward the middle by this, so that no cell is a mere flake. */
#define INSET 0.92F

static skirl_vec3 draw_within(const skl_polytope *solid, skl_box bounds, uint32_t id) {
    skirl_vec3 shares = {skl_random(id, 0), skl_random(id, 1), skl_random(id, 2)};
    skirl_vec3 point = skl_add(bounds.min, skl_mul(skl_sub(bounds.max, bounds.min), shares));
    while (skl_polytope_depth(solid, point) < 0 && skl_length(point) > 0) {
        point = skl_scale(point, 0.5F);
    }
    return skl_scale(point, INSET);
}

void skl_scatter_sites(const skl_polytope *solid, uint32_t seed, skirl_vec3 *sites,
                       uint32_t count) {
    skl_box bounds = skl_polytope_bounds(solid);
    for (uint32_t site = 0; site < count; site++) {
        float loneliest = -1;
        for (uint32_t i = 0; i < CANDIDATES; i++) {
            skirl_vec3 point =
                draw_within(solid, bounds, skl_hash_pair(seed, site * CANDIDATES + i));
            float nearest = FLT_MAX;
            for (uint32_t other = 0; other < site; other++) {
                skirl_vec3 away = skl_sub(point, sites[other]);
                nearest = skl_min(nearest, skl_dot(away, away));
            }
            sites[site] = nearest > loneliest ? point : sites[site];
            loneliest = skl_max(loneliest, nearest);
        }
    }
}

/* Nearer sites cut first, in shells that double, and soon the rest are too far to reach. */
void skl_cut_cell(skl_polytope *solid, const skirl_vec3 *sites, uint32_t count, uint32_t site) {
    float inner = 0;
    float outer = solid->reach / (float)count;
    while (inner < 2 * skl_polytope_radius(solid, sites[site])) {
        for (uint32_t other = 0; other < count; other++) {
            skirl_vec3 away = skl_sub(sites[other], sites[site]);
            float distance = skl_length(away);
            if (distance > inner && distance <= outer) {
                skirl_vec3 between = skl_mix3(sites[site], sites[other], 0.5F);
                skl_polytope_cut(solid, away, skl_dot(away, between), true);
            }
        }
        inner = outer;
        outer *= 2;
    }
}
