/* Building cloth, ropes and soft bodies: particles, and the strands that become their links. */
#ifndef SKL_BODIES_WEB_H
#define SKL_BODIES_WEB_H

#include "base/alloc.h"
#include "bodies/blueprint.h"

/* Stiffness is stated by what a body's own weight does to it under this gravity. */
#define SKL_STATED_GRAVITY 9.81F

#define SKL_LONGEST_WEB_SUBSTEP (1 / 480.0F)

/* A link among the whole body's particles. A thread has each of its two ends twice. */
typedef struct skl_strand {
    uint32_t ends[4];
    float weights[2]; /* Of the second and the fourth. */
    float compliance;
    float reach;    /* Above 0 for a stay, which pulls only when it is longer than this. */
    bool is_in_net; /* See weave.c. */
} skl_strand;

/* Its blueprint has its particles, and its faces name their threads by their strands. Strands are
 * coloured in their order, so those that run the same way should follow each other. */
typedef struct skl_web {
    skl_blueprint *blueprint;
    skl_strand *strands; /* The threads, then the bends. */
    uint32_t count, thread_count;
    uint32_t columns;     /* Of a grid that has nets, or 0... */
    uint32_t strides[2];  /* ...and how many columns and rows each of their meshes spans. */
    bool is_convex_sheet; /* It lies flat at rest, so the shortest ways along it are straight. */
    float tether_slack;   /* The share by which it may stretch from its pins. Below 0 for any. */
    float given_strain;   /* The most that its own weight or pressure gives it. */
    float own_slack;      /* It may stretch by this share more, but not under a load on a pin. */
} skl_web;

/* The strain at the top of a hanging metre. */
static inline float skl_strain_of(float stiffness) {
    float give = (1 - stiffness) * (1 - stiffness);
    return 0.3F * give * give;
}

static inline skl_strand skl_thread(uint32_t a, uint32_t b, float compliance) {
    return (skl_strand){{a, a, b, b}, {0, 0}, compliance};
}

static inline float skl_rest_distance(const skl_blueprint *blueprint, uint32_t a, uint32_t b) {
    return skl_length(skl_sub(blueprint->at.rests[a].position, blueprint->at.rests[b].position));
}

/* web.c */

/* Keeps the middle of three particles in line with the others, `spacing` away, in a strip that has
 * `mass` for each particle. */
skl_strand skl_bend(const uint32_t row[3], float mass, float spacing, float bending);

/* The longest substeps in which a strip of that length, under its own weight, is solved well: its
 * threads, and its bends. */
float skl_substep_for_threads(float spacing, float length);
float skl_substep_for_bends(float spacing, float bending);

/* Sets the blueprint's flags and what follows from its desc's damping and wind_response. */
void skl_set_manners(skl_blueprint *blueprint, float damping, float wind_response,
                     bool meets_bodies, bool self_collision);

/* Gives the blueprint its pins, tethers, patches and links. `mesh` numbers the pins' vertices,
 * unless it is NULL. It frees the strands, whatever the result. */
skirl_result skl_finish_web(skl_web *web, const skl_mesh *mesh, const skirl_pin *pins,
                            uint32_t pin_count);

/* surface_web.c */

/* An edge of a mesh. */
typedef struct skl_edge {
    uint32_t ends[2];
    uint32_t across[2]; /* The third corners of its first two triangles. */
    uint32_t triangles;
    float area; /* Of all those. */
} skl_edge;

typedef struct skl_edges {
    skl_edge *at; /* The caller frees these. */
    uint32_t count;
    float area;    /* Of the whole mesh. */
    float spacing; /* The side of a square that is an inner particle's share of that. */
} skl_edges;

/* Gives the blueprint a particle for each point, whose radius is `plumpness` spacings, with its
 * share of the body's mass; and the faces, fans and skin. Faces name their threads by `edges`. With
 * a grid's number of `columns`, edges go along rows, then along columns, then across. */
skirl_result skl_lay_surface(skl_blueprint *blueprint, const skl_mesh *mesh, uint32_t columns,
                             float plumpness, skirl_vec3 velocity, skl_edges *edges);

/* A thread that stretches by `strain` at the top of a hanging metre. */
skl_strand skl_thread_along(const skl_blueprint *blueprint, const skl_edges *edges, uint32_t edge,
                            float strain);

/* hinges.c: adds at most a strand for each edge. `rigidity` is a plate's, in N m. */

void skl_add_hinges(skl_web *web, const skl_edges *edges, float rigidity);

/* weave.c: gives a grid its strands, of which it needs room for so many, and its substep. */

#define SKL_GRID_STRANDS 11U /* For each particle. */
void skl_weave_grid(skl_web *web, const skirl_cloth_desc *desc, const skl_edges *edges);

/* patches.c */

skirl_result skl_cut_patches(const skl_web *web);

/* tethers.c */

skirl_result skl_tie_tethers(const skl_web *web);

/* The builders. Each desc has been checked, and is in Skirl's own axes. A mesh is scaled, and a
 * cloth's is NULL for a grid. */

skirl_result skl_build_cloth(skl_blueprint *blueprint, const skirl_cloth_desc *desc,
                             const skl_mesh *mesh);
skirl_result skl_build_soft(skl_blueprint *blueprint, const skirl_soft_desc *desc,
                            const skl_mesh *mesh);

/* The desc's `end` is measured from its start. */
skirl_result skl_build_rope(skl_blueprint *blueprint, const skirl_rope_desc *desc,
                            skirl_vec3 gravity);

/* shell.c: an even mesh over a primitive. Free it whatever the result. */
skirl_result skl_make_shell(skirl_primitive shape, skirl_vec3 size, uint32_t resolution,
                            skl_mesh *mesh, skirl_error *error);

#endif
