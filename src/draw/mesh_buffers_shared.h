/* What the pass that writes bodies' meshes into a host's buffers is told. */
#ifndef SKL_DRAW_MESH_BUFFERS_SHARED_H
#define SKL_DRAW_MESH_BUFFERS_SHARED_H

#include "base/vector.h"

#define SKL_MESH_THREADS 64U

/* What a dispatch writes. */
#define SKL_MESH_VERTICES 0U
#define SKL_MESH_INDICES 1U
#define SKL_MESH_TRANSFORMS 2U
#define SKL_MESH_OUTPUTS 3U

/* One body of the host's list. */
typedef struct skl_mesh_part {
    uint32_t firsts[SKL_MESH_OUTPUTS]; /* Of its items in each output. */
    uint32_t kind;
    uint32_t first_owner; /* These four are as in skl_figure. */
    uint32_t first_face;
    uint32_t vertex_word;
    uint32_t triangle_word;
    uint32_t segments; /* Of a rope. */
    float radius;      /* Of all its vertices, or 0 for each particle's own. */
    uint32_t padding_0;
    uint32_t padding_1;
} skl_mesh_part;

typedef struct skl_mesh_job {
    skirl_vec3 x_axis; /* Skirl's, in the host's space. */
    float units;       /* In a metre. */
    skirl_vec3 y_axis;
    float fraction;
    skirl_vec3 z_axis;
    uint32_t is_mirrored;
    skirl_vec3 origin; /* Of the solver's frame, likewise. */
    uint32_t unplaced;
    uint32_t output;
    uint32_t count;
    uint32_t part_count;
    uint32_t padding;
} skl_mesh_job;

#endif
