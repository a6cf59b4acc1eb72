/* What a renderer needs in order to keep a scene's objects from one picture to the next. */
#ifndef SKL_SCENE_CHANGES_H
#define SKL_SCENE_CHANGES_H

#include "skirl/scene.h"

/* Scenes that have the same one have the same objects. */
uint64_t skl_scene_identity(const skirl_scene *scene);

/* Whether anything that skirl_scene_get_object gives of it may change. */
bool skl_scene_object_changes(const skirl_scene *scene, uint32_t index);

/* It changes whenever the object jumps. */
uint64_t skl_scene_object_leg(const skirl_scene *scene, uint32_t index);

#endif
