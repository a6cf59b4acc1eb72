/* The clipmap: nested grids round the camera, of the distance to the nearest occluder.
 *
 * Voxels are cubes whose side is a power of two, in metres. A level wraps round along each axis, so
 * scrolling it moves no texel. A texel holds four voxels, one above another, and the last of them
 * is also the first of the texel above: one bilinear fetch has all that a trilinear one needs. The
 * texture's axes are x, z, and then the layers of each level in turn. */
#ifndef SKL_STAGE_TRACE_CLIPMAP_SHARED_H
#define SKL_STAGE_TRACE_CLIPMAP_SHARED_H

#include "base/vector.h"

#define SKL_CLIPMAP_MOST_LEVELS 8U

/* A brick is what scrolls in, and is filled, at once. */
#define SKL_BRICK_WIDTH 8U
#define SKL_BRICK_LAYERS 3U
#define SKL_LAYER_VOXELS 3U

/* All these are in voxels. The first two are the range of a texel's channel, in which 0 is the
 * most. */
#define SKL_GAP_LEAST (-1.375F)
#define SKL_GAP_MOST 3.725F
#define SKL_GAP_SOLID 0.05F /* A ray that comes this near is blocked... */
#define SKL_GAP_CLEAR 0.55F /* ...and one that stays this far is not. */

/* Occluders are thickened to this, so that none falls between two voxels. They also sink by what
 * they gain, which leaves a floor where it is and puts all of the error under a roof. */
#define SKL_THINNEST_HALF 0.5F

/* An occluder's shadow is as faint as it is slim, since it is about so many voxels wide at least.
 * The faintest are left out of a level. */
#define SKL_SLIMMEST_SHADOW 1.2F
#define SKL_FAINTEST_SHADOW 0.16F

#define SKL_CLUSTER_MEMBERS 32U /* Still occluders in a cluster, and clusters in a group. */
#define SKL_REFILL_GROUP 64U    /* Threads. */

/* After the colliders' forms. */
#define SKL_FORM_HULL 8U
#define SKL_FORM_MESH 9U

/* For reading it. */
typedef struct skl_clipmap {
    /* A point's offset from the camera, times one of these by its sign, is the least voxel of a
     * level that holds it. */
    skirl_vec3 per_metre_up;
    float finest; /* Metres: a voxel's side. */
    skirl_vec3 per_metre_down;
    float coarsest;
    skirl_vec3 phase;     /* The camera's place within a period of the coarsest level. */
    float slot_offset;    /* From a voxel's biased exponent to its level's slot, before wrapping. */
    skirl_vec3 per_voxel; /* The share of a level's side. */
    float layers;         /* Of a level. */
    float per_layer;      /* The share of the texture's depth. */
    float padding_0;
    float padding_1;
    float padding_2;
} skl_clipmap;

/* A box along the world's axes. */
typedef struct skl_bounds {
    skirl_vec3 centre;
    float coarsest; /* What it holds is in the levels whose voxels are smaller than this. */
    skirl_vec3 reach;
    uint32_t tag; /* Tells apart baked surfaces that are otherwise alike. */
} skl_bounds;

/* In the world; a rigid piece's template is in the frame of the piece's pose. */
typedef struct skl_occluder {
    skl_bounds bounds;
    skirl_quat rotation;
    skirl_vec3 half_size;
    float straight;
    uint32_t form;
    uint32_t first_row; /* Of a hull's planes, a baked solid, or a mesh's samples. */
    uint32_t row_count;
    float opacity;
    skirl_vec3 per_metre; /* A mesh's cells... */
    uint32_t counts;      /* ...and a byte for its samples along each axis. */
} skl_occluder;

typedef struct skl_level {
    skirl_vec3 corner; /* Its first brick, counted from the world's origin. */
    float voxel;       /* 0 if it holds nothing. */
    skl_uvec4 turn;    /* Where that brick lies in the texture. */
} skl_level;

/* For bringing it up to date. The occluders are the still ones, the movers, and then the pieces. */
typedef struct skl_refill {
    skl_level levels[SKL_CLIPMAP_MOST_LEVELS]; /* By slot. */
    skl_level levels_before[SKL_CLIPMAP_MOST_LEVELS];
    skl_uvec4 bricks; /* Along a level's axes, and then the count of levels. */
    uint32_t still_count;
    uint32_t first_piece;
    uint32_t count;
    uint32_t first_group; /* Among the clusters. */
    skirl_vec3 anchor;    /* Of the bodies' solver. */
    float fraction;
    uint32_t keeps_stills; /* A copy of the texels that the still ones alone give. */
    uint32_t padding_0;
    uint32_t padding_1;
    uint32_t padding_2;
} skl_refill;

typedef struct skl_brick_state {
    skl_atomic mark; /* The sum of the hashes of the movers that bear on it. */
    uint32_t mark_before;
    uint32_t has_stills; /* With neither those nor a mark, its texels are zeros. */
} skl_brick_state;

#endif
