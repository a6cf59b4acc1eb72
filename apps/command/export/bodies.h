/* Bodies as triangles. */
#ifndef APPS_EXPORT_BODIES_H
#define APPS_EXPORT_BODIES_H

#include "mesh.h"
#include "skirl/skirl.h"

/* Adds an object's cloth, rope, soft body, or rigid body and debris, from the world's capture. */
bool mesh_add_body(triangle_mesh *mesh, skirl_world *world, const skirl_scene_object *object);

#endif
