/* What shaders are told of the props. */
#ifndef SKL_STAGE_GEOMETRY_GEOMETRY_SHARED_H
#define SKL_STAGE_GEOMETRY_GEOMETRY_SHARED_H

#include "base/vector.h"

/* An instance's flags. */
#define SKL_PROP_SOLID 1U
#define SKL_PROP_GLASS 2U
#define SKL_PROP_CASTS_SHADOWS 4U
#define SKL_PROP_CUT_OUT 8U
#define SKL_PROP_TWO_SIDED 16U
#define SKL_PROP_NEON 32U   /* A glowing primitive, which is widened if it is thin. */
#define SKL_PROP_SPILLS 64U /* Its glow is too uneven to light as a tube, and bounces instead. */

#define SKL_PROP_DETAILS 7U

/* A mesh is a run of words of 16 bytes: a header, the triangles of each level of detail, and then
 * the vertices. A triangle is the distance in words to each of its vertices, and its face. */
#define SKL_MESH_HEADER_WORDS 4U

typedef struct skl_mesh_header {
    skirl_vec3 half_size;
    uint32_t is_closed;
    skirl_vec3 curves; /* 1 for each axis whose scale says how much detail it needs. */
    uint32_t last_detail;
    uint32_t starts[8]; /* Of each level's triangles, from the header; then their end. */
} skl_mesh_header;

typedef struct skl_prop_vertex {
    skirl_vec3 position;
    float cap; /* As skl_shape_vertex has it. */
    uint32_t normal_xy;
    uint32_t normal_z;
    skl_vec2 uv;
} skl_prop_vertex;

/* Culling and drawing read only as far as `mesh`. */
typedef struct skl_stage_instance {
    skirl_vec3 position;
    uint32_t flags;
    skirl_quat rotation;
    skirl_vec3 scale;
    float cap_offset;
    uint32_t mesh;     /* Where its header is. */
    uint32_t material; /* A row of the table of maps. */
    uint32_t seed;     /* So that equal objects differ. */
    uint32_t pattern;
    skirl_color color;
    skirl_vec3 glow;
    float roughness;
    skirl_vec3 pattern_color;
    float pattern_size;
    float metallic;
    float wetness;
    float bevel; /* The radius to which a box's edges seem rounded. */
    float core;  /* How much hotter a round glow looks at its middle than at its rim, to 1. */
} skl_stage_instance;

/* Where a moving prop was in the picture before. */
typedef struct skl_earlier_pose {
    skirl_vec3 position;
    uint32_t has_moved;
    skirl_quat rotation;
    skirl_vec3 scale;
    float padding;
} skl_earlier_pose;

#define SKL_CULL_CHUNKS 256U   /* The most workgroups that share a step of culling. */
#define SKL_CULL_THREADS 256U  /* Of each, as gpu/scan.wgsl has them. */
#define SKL_MAX_PROP_DRAWS 48U /* That are culled together. */
#define SKL_BATCH_TRIANGLES 32U
#define SKL_FLAT_ON_FLOOR_METRES 0.03F

/* Which a draw takes, by how large they look. */
#define SKL_ANY_SIZE 0U
#define SKL_OCCLUDERS 1U
#define SKL_NON_OCCLUDERS 2U

/* A tile of the depth pyramid has cells of 4, 8, 16, 32 and 64 pixels a side. */
#define SKL_PYRAMID_TILE_PIXELS 64U
#define SKL_PYRAMID_TILE_CELLS 341U

/* One draw: an eye, and the props that it is to see. */
typedef struct skl_prop_draw {
    skl_mat4 to_clip;
    skirl_vec3 origin; /* Of the positions that `to_clip` takes. */
    float floor;       /* What is lower than this, from the origin, is not shown. */
    skl_vec4 eye;      /* From the origin. If w is 0 it is infinitely far, in that direction. */
    skl_vec2 size;     /* In pixels. */
    float pixel;       /* Its width, at 1 m or everywhere. */
    float near;
    float least_neon; /* Pixels wide. */
    float error;      /* Pixels by which a curve may fall short. */
    uint32_t mask;    /* It takes props whose flags have, of these... */
    uint32_t wanted;  /* ...just these. */
    uint32_t first_prop;
    uint32_t prop_count;
    uint32_t sizes;
    uint32_t first_chunk;
    uint32_t chunk_count;
    uint32_t first_sighting;
    uint32_t is_sorted; /* Its props are those of the sorted list. */
    uint32_t is_multisampled;
    uint32_t first_traveller; /* Props from this one on have an earlier pose. */
    uint32_t number;          /* Among those that share the list of triangles. */
    skl_vec2 padding;
} skl_prop_draw;

typedef struct skl_cull_params {
    uint32_t first_draw; /* Its triangles follow those of the draws before. */
    uint32_t draw_count;
    uint32_t prop_chunks;
    uint32_t batch_chunks;
    uint32_t batch_room;
    uint32_t triangle_room;
    uint32_t culls;
    uint32_t pyramid_columns; /* Of tiles. 0 if there is none. */
    uint32_t is_counted;
    uint32_t padding_0;
    skl_vec2 padding_1;
} skl_cull_params;

#endif
