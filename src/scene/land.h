/* A scene's terrains and lawns, for a renderer. */
#ifndef SKL_SCENE_LAND_H
#define SKL_SCENE_LAND_H

#include "base/vector.h"
#include "schema/rows.h"
#include "skirl/land.h"

typedef struct skl_scene_land {
    skirl_terrain_desc desc; /* Its pointers last as the scene does. */
    uint64_t hash;           /* Of its heights and bareness. */
    bool is_hidden;
} skl_scene_land;

/* Where it is at the scene's current time. False past the last index. */
bool skl_scene_get_land(const skirl_scene *scene, uint32_t index, skl_scene_land *land);

/* Of a skirl_hills, of a skirl_grass_desc, and of the looks in a skirl_terrain_desc. */
extern const skl_row skl_hills_rows[], skl_grass_rows[], skl_ground_rows[];

/* hills.c: how many octaves samples so far apart can hold, and their sum at a place. */
uint32_t skl_hill_octaves(const skirl_hills *hills, float cell);
float skl_hill_height(const skirl_hills *hills, skl_vec2 place, uint32_t octaves);

/* relief.c: a table's height at a place from (0, 0) to (1, 1), on a Catmull-Rom surface. */
float skl_smooth_height(const float *table, uint32_t columns, uint32_t rows, float u, float v);

#endif
