/* What `@terrain` says of its heights. */
#ifndef SKL_SCENE_LAND_KEYS_H
#define SKL_SCENE_LAND_KEYS_H

#include "scene/land.h"
#include "scene/reader.h"

typedef struct skl_earthwork_keys {
    skirl_earthwork work;
    skirl_vec3 position;
    const skl_node *points;
} skl_earthwork_keys;

typedef struct skl_relief_keys {
    skirl_hills hills;
    uint32_t resolution; /* 0 if it is unsaid. */
    const skl_node *heights;
    const char *heightmap;
    float heightmap_height;
    skl_earthwork_keys works[SKIRL_MAX_EARTHWORKS];
    uint32_t work_count;
} skl_relief_keys;

void skl_start_relief_keys(skl_relief_keys *keys);

extern const skl_row skl_relief_module, skl_ground_module, skl_grass_module;

#endif
