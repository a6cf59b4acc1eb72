/* A scene's colliders, for a renderer that has to know what each stands for. */
#ifndef SKL_SCENE_SOLIDS_H
#define SKL_SCENE_SOLIDS_H

#include "scene/setting.h"

typedef struct skl_scene_solid {
    skirl_collider collider;          /* None until the scene has started. */
    const skirl_scene_object *object; /* For its look and its mesh; its pose is not the world's. */
    const skl_finish *finish;
    bool is_primitive; /* Its object has the same shape, and is not a mesh or a part of one. */
} skl_scene_solid;

/* False past the last index. An object may have several. */
bool skl_scene_get_solid(const skirl_scene *scene, uint32_t index, skl_scene_solid *solid);

#endif
