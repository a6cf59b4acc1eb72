/* Particles as a point cloud. */
#ifndef APPS_PLY_H
#define APPS_PLY_H

#include "session.h"

/* A frame's files have this name, with its number. */
#define FRAME_NAME "frame_%04u"

/* Writes every particle of the world's capture as binary PLY. */
bool ply_write(const char *folder, uint32_t frame, const scene_session *session);

#endif
