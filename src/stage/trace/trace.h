/* The clipmap of the scene, and the occlusion and lamp shadows that are traced. */
#ifndef SKL_STAGE_TRACE_TRACE_H
#define SKL_STAGE_TRACE_TRACE_H

#include "stage/pass.h"

skirl_result skl_trace_create(skirl_stage *stage);
void skl_trace_release(skirl_stage *stage);

/* Once a frame. */
void skl_trace_update(skirl_stage *stage);

/* Sets the shot's `openness` and `lamp_share`, once its lights are clustered. */
void skl_trace_shade(skirl_stage *stage, skl_shot *shot);

#endif
