/* The clipmap of the scene, and the occlusion and lamp shadows that are traced. */
#ifndef SKL_STAGE_TRACE_TRACE_H
#define SKL_STAGE_TRACE_TRACE_H

#include "stage/pass.h"

skirl_result skl_trace_create(skirl_stage *stage);
void skl_trace_release(skirl_stage *stage);

/* Notes which of the world's colliders are the scene's own, and are not to occlude as colliders. */
skirl_result skl_trace_take_scene(skirl_stage *stage, const skirl_scene *scene);

/* Once a frame. */
void skl_trace_update(skirl_stage *stage);

/* Fills the slots of clipmap.wgsl, 13 to 15. False if the grade has no clipmap, or nothing is in
 * it. A frame's first call brings it up to date, and so must be outside any render pass. */
bool skl_stage_add_clipmap(skirl_stage *stage, skl_pass *pass);

/* The props that were left out of the last frame's clipmap. */
uint32_t skl_trace_dropped(const skirl_stage *stage);

/* Sets the shot's `openness` and `lamp_share`, once its lights are clustered. */
void skl_trace_shade(skirl_stage *stage, skl_shot *shot);

#endif
