/* A liquid's surface, made from its particles. */
#ifndef APPS_EXPORT_LIQUID_H
#define APPS_EXPORT_LIQUID_H

#include "mesh.h"
#include "skirl/skirl.h"

/* Fills an empty mesh, from the world's capture. */
bool mesh_add_liquid(triangle_mesh *mesh, skirl_world *world, skirl_fluid fluid);

#endif
