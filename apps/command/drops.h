/* What a stage had no room for, over all the frames of a render. */
#ifndef APPS_DROPS_H
#define APPS_DROPS_H

#include "skirl/stage.h"

#include <jansson.h>

enum { DROPPED_TRIANGLES, DROPPED_LIGHTS, DROPPED_BLADES, DROPPED_OCCLUDERS, DROPPED_KINDS };

typedef struct stage_drops {
    uint32_t most[DROPPED_KINDS]; /* In any one frame. */
} stage_drops;

/* Counts the stage's last picture, and prints a note for each kind that is new. */
skirl_result drops_count(stage_drops *drops, skirl_stage *stage);

json_t *drops_as_json(const stage_drops *drops);

#endif
