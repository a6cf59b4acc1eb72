/* What a renderer needs in order to keep a scene's objects from one picture to the next. */
#ifndef SKL_SCENE_CHANGES_H
#define SKL_SCENE_CHANGES_H

#include "skirl/scene.h"

/* Scenes that have the same one have the same objects. */
uint64_t skl_scene_identity(const skirl_scene *scene);

/* Only then have its objects their bodies. */
bool skl_scene_has_started(const skirl_scene *scene);

/* Whether its pose, or whether it is visible, can change with time. */
bool skl_scene_object_moves(const skirl_scene *scene, uint32_t index);

/* Whether it may be visible at some time. */
bool skl_scene_object_may_show(const skirl_scene *scene, uint32_t index);

/* It changes whenever the object jumps. */
uint64_t skl_scene_object_leg(const skirl_scene *scene, uint32_t index);

#endif
