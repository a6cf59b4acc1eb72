/* The inside of the stage's tracing. */
#ifndef SKL_STAGE_TRACE_CLIPMAP_H
#define SKL_STAGE_TRACE_CLIPMAP_H

#include "stage/trace/occluders.h"
#include "stage/trace/trace.h"

struct skl_trace {
    skl_occluders occluders;
    skl_level levels[SKL_CLIPMAP_MOST_LEVELS]; /* That the texture holds... */
    bool is_spoilt;                            /* ...unless their frame failed. */
    bool keeps_stills;                         /* Apart, since there have been movers. */

    /* Of the frame being recorded. */
    bool is_current;
    skl_texture texture; /* None if there is no clipmap. */
    skl_binding reading;
};

/* In metres: how far off the camera looks. Voxels and the reach of occlusion follow it. */
static inline float skl_scene_scale(const skirl_stage *stage) {
    return skl_length(skl_sub(stage->set.camera.look_at, stage->set.camera.position));
}

/* For a shader that may read the clipmap, and in this variant does not. */
void skl_stage_add_no_clipmap(skirl_stage *stage, skl_pass *pass);

#endif
