/* Skirl: terrain and grass. Lengths are in metres, and y is up. All but the relief is in the
 * library skirl_stage. */
#ifndef SKIRL_LAND_H
#define SKIRL_LAND_H

#include "skirl/fields.h"
#include "skirl/stage.h"

#define SKIRL_MAX_TERRAINS 64              /* In a stage, with its lawns... */
#define SKIRL_MAX_HILLY_TERRAINS 8         /* ...and of those, the ones that have heights. */
#define SKIRL_MAX_TERRAIN_SAMPLES 16793604 /* In all of them: four of the largest. */
#define SKIRL_MAX_TERRAIN_METRES 32768
#define SKIRL_MAX_EARTHWORKS 64
#define SKIRL_MAX_EARTHWORK_POINTS 256

/* Brings the ground to the height of a rectangle, or of a smooth line: a site, a road or a river
 * bed. Places are from the terrain's centre. */
typedef struct skirl_earthwork {
    const skirl_vec3 *points; /* One is the rectangle's centre. More are the line. */
    uint32_t point_count;
    skirl_vec3 size; /* Of the rectangle, along x and z. */
    float radius;    /* It reaches so much farther on every side... */
    float blend;     /* ...and then fades out over this. */
    float strength;  /* 1 levels the ground, and 0 leaves its heights alone. */
    bool is_bare;    /* Soil, where no grass grows. */
} skirl_earthwork;

/* Seeded fractal noise. */
typedef struct skirl_hills {
    float height;    /* They rise from 0 to about this. 0 */
    float size;      /* From one to the next. 400 */
    float ridges;    /* From 0, rounded, to 1, sharp. 0.3 */
    float roughness; /* Each finer octave is this share as high. 0.45 */
    float erosion;   /* From 0 to 1: gullies that run down the slopes. 0 */
    uint32_t seed;   /* 1 */
} skirl_hills;

/* Heights: the sum of a table and hills, and then each earthwork in turn. */
typedef struct skirl_relief_desc {
    size_t size;
    uint32_t columns, rows; /* Samples along x and z. 2 to SKIRL_MAX_HEIGHT_RESOLUTION. 257, 257 */
    float width, depth;     /* Along x and z. 1000, 1000 */
    const float *table;     /* It is stretched smoothly over the whole. NULL */
    uint32_t table_columns, table_rows;
    skirl_hills hills;
    const skirl_earthwork *earthworks; /* NULL */
    uint32_t earthwork_count;
} skirl_relief_desc;
SKIRL_DEFAULTS(skirl_relief)

/* Fills columns * rows heights, which suit both skirl_terrain_create and skirl_height_field_create,
 * and as many bytes of `bareness`. That and `error` may be NULL. The bits are the same everywhere.
 */
SKIRL_API skirl_result skirl_relief_shape(const skirl_relief_desc *desc, float *heights,
                                          uint8_t *bareness, skirl_error *error);

typedef struct skirl_grass_desc {
    size_t size;
    float density;            /* Blades on a square metre, near the camera. 500 */
    float height;             /* 0.35 */
    float width;              /* 0.01 */
    skirl_color color;        /* A deep green */
    skirl_color tip_color;    /* A yellower one */
    float clumping;           /* From 0, an even lawn, to 1, tussocks. 0.5 */
    float stiffness;          /* Against the wind, from 0 to 1. 0.5 */
    float stalks;             /* The share that are tall, with a head of seeds. 0 */
    float flowers;            /* The share that are flowers. They grow in drifts. 0 */
    skirl_color flower_color; /* White */
} skirl_grass_desc;
SKIRL_DEFAULTS(skirl_grass)

typedef struct skirl_terrain_desc {
    size_t size;
    /* As skirl_height_field_desc has them, and copied. With none it is a level lawn. NULL */
    const float *heights;
    uint32_t columns, rows;  /* 257, 257 */
    const uint8_t *bareness; /* For each height: 0 is turf and 255 is soil. Copied. NULL */
    skirl_vec3 scale; /* Its width, a factor of its heights, and its depth. {1000, 1, 1000} */

    skirl_vec3 position;           /* Of its centre, at height 0. {0, 0, 0} */
    float turn;                    /* About y. 0 */
    const skirl_grass_desc *grass; /* Copied. NULL */
    skirl_color grass_color;       /* Of its turf, if it has no `grass`. Green */
    skirl_color soil_color;        /* Brown */
    skirl_color rock_color;        /* Grey */
    float rock_slope;              /* What is steeper is rock. 38° */
    float rock_height;             /* So is what is higher over its position. 1e6 */
    float water_level;             /* Likewise. Below it is mud, and above it a wet shore. -1e6 */
    float wetness;                 /* From 0 to 1: darker, glossier, and puddles on soil. 0 */
} skirl_terrain_desc;
SKIRL_DEFAULTS(skirl_terrain)

typedef struct skirl_terrain {
    uint64_t id;
} skirl_terrain;

/* It is only drawn. For a collider, give skirl_height_field_create the same heights. */
SKIRL_API skirl_result skirl_terrain_create(skirl_stage *stage, const skirl_terrain_desc *desc,
                                            skirl_terrain *terrain);

/* Takes the fields from `position` on, and is cheap enough for every frame. */
SKIRL_API skirl_result skirl_terrain_set(skirl_stage *stage, skirl_terrain terrain,
                                         const skirl_terrain_desc *desc);
SKIRL_API skirl_result skirl_terrain_destroy(skirl_stage *stage, skirl_terrain terrain);

#endif
