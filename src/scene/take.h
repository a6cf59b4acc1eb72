/* Where a scene cuts, for a renderer that blends each frame with those before. */
#ifndef SKL_SCENE_TAKE_H
#define SKL_SCENE_TAKE_H

#include "skirl/scene.h"

/* A number that differs from scene to scene and, `with_camera`, at each cut of the camera. */
uint64_t skl_scene_take(const skirl_scene *scene, bool with_camera);

#endif
