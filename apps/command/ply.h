/* Particles as a point cloud. */
#ifndef APPS_PLY_H
#define APPS_PLY_H

#include "session.h"

/* Writes every particle of the world's capture as binary PLY. */
bool ply_write(const char *path, const scene_session *session);

#endif
