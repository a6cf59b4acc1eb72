/* Convex solids with flat faces, from which rigid pieces are made. */
#ifndef SKL_BODIES_PIECE_POLYTOPE_H
#define SKL_BODIES_PIECE_POLYTOPE_H

#include "base/mesh.h"
#include "fields/solids.h"

/* Cuts that would pass these are not made. No shape here comes near them. */
#define SKL_POLYTOPE_FACES 256U
#define SKL_POLYGON_CORNERS 64U

typedef struct skl_polygon {
    skirl_vec3 normal;
    float distance;
    bool is_inner;
    uint32_t count;
    skirl_vec3 corners[SKL_POLYGON_CORNERS]; /* Anticlockwise from outside. */
} skl_polygon;

typedef struct skl_polytope {
    float reach; /* It lies within this of the origin. */
    uint32_t count;
    skl_polygon faces[SKL_POLYTOPE_FACES];
} skl_polytope;

/* Where a solid's mass is. */
typedef struct skl_bulk {
    float volume;
    skirl_vec3 centre;
    skirl_quat axes;    /* From its principal axes. */
    skirl_vec3 moments; /* The mean squares of its coordinates along them. */
} skl_bulk;

/* piece_polytope.c */

void skl_polytope_box(skl_polytope *solid, skl_box box);
void skl_polytope_copy(skl_polytope *copy, const skl_polytope *solid);

/* Keeps what is behind a plane. The normal may have any length. */
void skl_polytope_cut(skl_polytope *solid, skirl_vec3 normal, float distance, bool is_inner);

/* Moves it into the frame of a bulk. */
void skl_polytope_reframe(skl_polytope *solid, const skl_bulk *bulk);

/* How far a point is behind its nearest face. */
float skl_polytope_depth(const skl_polytope *solid, skirl_vec3 point);

/* The distance from a point to its farthest corner. */
float skl_polytope_radius(const skl_polytope *solid, skirl_vec3 point);
skl_box skl_polytope_bounds(const skl_polytope *solid);
skl_bulk skl_polytope_bulk(const skl_polytope *solid);

/* piece_outline.c */

/* A torus is filled in. */
void skl_outline_primitive(skl_polytope *solid, const skl_form *form);
skl_bulk skl_primitive_bulk(const skl_form *form);

/* piece_hull.c */

/* The convex hull of the mesh's outermost points, given some thickness if it is flat. It is placed
 * about the point that is returned. */
skirl_vec3 skl_outline_mesh(skl_polytope *solid, const skl_mesh *mesh);

/* piece_voronoi.c */

/* Scatters points through a solid that holds the origin: evenly, but in no pattern. */
void skl_scatter_sites(const skl_polytope *solid, uint32_t seed, skirl_vec3 *sites, uint32_t count);

/* Cuts a solid down to what is nearer to one site than to any other. */
void skl_cut_cell(skl_polytope *solid, const skirl_vec3 *sites, uint32_t count, uint32_t site);

#endif
