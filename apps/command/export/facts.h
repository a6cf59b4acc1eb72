/* The JSON of an export: what OBJ and PLY files have no place for. */
#ifndef APPS_EXPORT_FACTS_H
#define APPS_EXPORT_FACTS_H

#include "command/session.h"

#include <jansson.h>

/* What holds for all frames. Its objects are those that a particle's `object` counts. */
json_t *facts_of_sequence(const scene_session *session, double frame_rate);

/* The camera, at the scene's current time. */
json_t *facts_of_frame(const scene_session *session);

#endif
