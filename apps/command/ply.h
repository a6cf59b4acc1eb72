/* Particles as a point cloud. */
#ifndef APPS_PLY_H
#define APPS_PLY_H

#include "skirl/skirl.h"

/* Writes every particle of the world's capture as binary PLY. */
bool ply_write(const char *path, skirl_world *world);

#endif
