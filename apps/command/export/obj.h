/* Wavefront OBJ files, and the MTL file that a sequence of them shares. */
#ifndef APPS_EXPORT_OBJ_H
#define APPS_EXPORT_OBJ_H

#include "parts.h"

#define OBJ_MATERIALS "materials.mtl"

bool obj_write_materials(const char *path, const part_list *parts);

/* Writes the parts as they are in the world's capture. */
bool obj_write(const char *path, const scene_session *session, const part_list *parts);

#endif
