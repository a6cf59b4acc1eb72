/* What shaders are told of terrain and grass. A ground is a terrain or a lawn, and a place on it is
 * in metres from its centre, along its own axes. */
#ifndef SKL_STAGE_LAND_LAND_SHARED_H
#define SKL_STAGE_LAND_LAND_SHARED_H

#include "base/vector.h"
#include "fields/wind_shared.h"

/* A ground's words are its samples, with a border of one. Each is a float whose lowest bits say how
 * bare it is. Then come where each level of spans starts, and the spans. A span is the lowest and
 * the highest sample in a block of cells and the eight blocks round it. */
#define SKL_LAND_BARENESS 31U
#define SKL_LAND_BLOCK_SHIFT 2U /* The first level's blocks are 2 to this power cells across. */
#define SKL_LAND_LEVELS 11U

/* A patch is a square of quads, drawn as one strip: each row repeats its first and last vertex. */
#define SKL_PATCH_QUADS 8U
#define SKL_PATCH_ROW_VERTICES 20U
#define SKL_PATCH_VERTICES 160U

/* Under its kind, `seen` has a patch or a blade, and then how far along and across that is. */
#define SKL_LAND_ITEM_SHIFT 11U
#define SKL_LAND_ALONG_SHIFT 4U
#define SKL_LAND_ALONG 127U
#define SKL_LAND_ACROSS 15U

#define SKL_GRASS_TILE 8U       /* Cells a side. Each has one blade, and one thread. */
#define SKL_GRASS_TILE_ROW 256U /* Tiles in a row of a dispatch. */
#define SKL_CURVED_VERTICES 9U  /* A strip of five triangles, with its ends repeated. */
#define SKL_STRAIGHT_VERTICES 3U
#define SKL_CURVED_REACH 1.2F    /* Times a grass's dense reach. */
#define SKL_TURF_TIP_SHARE 0.45F /* Of the colour of grass from afar. */
#define SKL_MOST_TREADERS 128U

typedef struct skl_stage_grass {
    skirl_vec3 color;
    float height;
    skirl_vec3 tip_color;
    float width;
    skirl_vec3 flower_color;
    float flowers;
    float clumping;
    float stiffness;
    float stalks;
    float spacing;     /* Of the first layer's cells. */
    float dense_reach; /* Farther from the camera than this, it thins out... */
    float reach;       /* ...and here it has gone. 0 if there are no blades. */
    float padding_0;
    float padding_1;
} skl_stage_grass;

typedef struct skl_stage_ground {
    skirl_vec3 camera; /* As a place on it. */
    float highest;
    skl_vec2 half_size;
    skl_vec2 turn; /* Its cosine and sine. */
    uint32_t columns;
    uint32_t rows;
    uint32_t first_word;
    uint32_t first_level;
    skirl_vec3 soil_color;
    float rock_slope;
    skirl_vec3 rock_color;
    float rock_height;
    float water_level;
    float wetness;
    float finest_quad;
    float hover; /* Of the camera, as levels of detail take it. */
    skl_stage_grass grass;
} skl_stage_ground;

/* Of the frame. */
typedef struct skl_stage_land {
    skl_air air;
    skirl_vec3 camera;    /* In the world. */
    uint32_t hilly_count; /* Grounds that are not level. They come first. */
    skirl_vec3 to_sun;    /* Zero if there is none. */
    float padding;
} skl_stage_land;

typedef struct skl_stage_patch {
    skl_vec2 corner; /* In its own quads, from its ground's corner. */
    uint32_t level;
    uint32_t ground;
    skl_vec2 morph; /* Over these distances it turns into the next level. */
    float padding_0;
    float padding_1;
} skl_stage_patch;

typedef struct skl_land_vertex {
    skirl_vec3 position;
    uint32_t seen;
} skl_land_vertex;

/* A rectangle of tiles in one layer of one ground's grass. Its lines lie across the view, the
 * nearest first, so that most of what is hidden fails the depth test. */
typedef struct skl_stage_plot {
    uint32_t first_tile;
    uint32_t ground;
    uint32_t layer;
    uint32_t line_tiles;
    skl_vec2 corner; /* Its first tile. */
    skl_vec2 onward; /* From one line to the next. */
} skl_stage_plot;

typedef struct skl_stage_tile {
    skl_uvec4 cells;       /* A bit for each that has a curved blade, and then a straight one. */
    uint32_t first_curved; /* How many the tiles before it have. */
    uint32_t first_straight;
    uint32_t padding_0;
    uint32_t padding_1;
} skl_stage_tile;

/* A rigid body, as a rounded box. */
typedef struct skl_stage_treader {
    skirl_vec3 half_size;
    uint32_t piece;
    float rounding;
    float radius;
    float padding_0;
    float padding_1;
} skl_stage_treader;

typedef struct skl_stage_sowing {
    uint32_t plot_count;
    uint32_t tile_count;
    uint32_t most_curved; /* They come first, among both blades and vertices. */
    uint32_t most_straight;
    skirl_vec3 body_origin; /* Of the bodies' frame. */
    float fraction;         /* How far through the last tick the drawn moment is. */
    float least_pixels;     /* That a blade is wide. */
    uint32_t treader_count;
    float padding_0;
    float padding_1;
    skl_stage_treader treaders[SKL_MOST_TREADERS];
} skl_stage_sowing;

/* What shading needs of a blade. Its curve runs from its root, toward a knee, to its tip. */
typedef struct skl_stage_blade {
    skirl_vec3 tip;
    float knee; /* Its height. */
    skirl_vec3 side;
    float blending; /* From 0, when it is lit as itself, to 1, when it is lit as the turf is. */
    skirl_vec3 turf_normal;
    float shade;       /* At its root. */
    skirl_vec3 travel; /* Of its tip. */
    uint32_t layer;
    uint32_t root_color; /* These three are square roots, packed.  */
    uint32_t tip_color;  /* With how clearly its head shows petals. */
    uint32_t head_color; /* With where that starts. */
    float roughness;
} skl_stage_blade;

#endif
