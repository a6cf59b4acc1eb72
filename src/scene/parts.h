/* What a renderer draws of a scene's object: one part for each of its looks. */
#ifndef SKL_SCENE_PARTS_H
#define SKL_SCENE_PARTS_H

#include "scene/image.h"
#include "skirl/scene.h"

/* Its pointers last as the scene does. */
typedef struct skl_scene_part {
    const skirl_mesh *mesh;    /* Before the object's scale. NULL: its primitive. */
    const skirl_vec3 *normals; /* A model's own, with which its winding counts too; or NULL. */
    uint64_t mesh_hash;        /* Of those two, for a part of a model; else 0. */
    skirl_mesh_look_desc look; /* Its size is 0 in a model that leaves it to the object. */
    const skl_image *maps[SKIRL_MAX_MAPS];
} skl_scene_part;

/* Of skirl_scene_get_object's object at that index. It is 1 for all but a model. */
uint32_t skl_scene_part_count(const skirl_scene *scene, uint32_t object);
skl_scene_part skl_scene_part_of(const skirl_scene *scene, uint32_t object, uint32_t part);

#endif
