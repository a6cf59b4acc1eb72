/* The models and images that a scene names, and what an object's keys do to their looks. */
#ifndef SKL_SCENE_ASSETS_H
#define SKL_SCENE_ASSETS_H

#include "scene/reader.h"

typedef struct skl_scene_model {
    skl_scene_mesh whole;
    skl_scene_part *parts;
    uint32_t part_count;
} skl_scene_model;

/* NaN or NULL where an object does not say. */
typedef struct skl_look_keys {
    const char *material;
    skirl_color color;
    skirl_color emissive;
    float emissive_intensity;
    float opacity;
    float roughness;
    float metallic;
    bool glows;
    skl_finish finish;

    float transmission, refractive_index, thickness;
    const char *maps[SKIRL_MAX_MAPS];
    const char *metal_rough_map;
    float cutout, normal_strength;
    float blends, two_sided; /* 1 or 0. */
    skirl_vec3 tiling, offset;
    float rotation;
    int wrap; /* -1 if it is unsaid. */
} skl_look_keys;

/* assets.c. Each loads a path once. After a note, a colour map gets a
 * stand-in, and the rest are NULL. */
const skl_image *skl_load_map(skl_reader *reader, const char *path, uint32_t place, skirl_map map);
const skl_scene_model *skl_load_model(skl_reader *reader, const char *path, uint32_t place);

/* What this gives lasts until it is called again. */
const skirl_grey_image *skl_load_heights(skl_reader *reader, const char *path, uint32_t place);

/* parts.c: gives the object parts of its own if its `shown` look does not say all. */
void skl_dress_object(skl_reader *reader, const skl_block *block, const skl_look_keys *keys,
                      skl_object *object);

#endif
