/* The lights of the set, and their direct light. */
#ifndef SKL_STAGE_LIGHTS_LIGHTS_H
#define SKL_STAGE_LIGHTS_LIGHTS_H

#include "stage/pass.h"

struct skl_lighting {
    skl_stage_lights lights;
    skl_binding binding;
    WGPUBuffer tiles;
};

skirl_result skl_lighting_create(skirl_stage *stage);
void skl_lighting_release(skirl_stage *stage);

/* Once a frame, after skl_shadows_choose. */
void skl_stage_gather_lights(skirl_stage *stage);
void skl_stage_light_particles(const skirl_stage *stage, skirl_frame_desc *frame);

/* For each sample, once the shot has its depth. */
void skl_stage_cluster_lights(skirl_stage *stage, skl_shot *shot);

/* Binds what lights.wgsl needs. */
void skl_stage_add_lights(const skirl_stage *stage, const skl_shot *shot, skl_pass *pass);

/* Sets the shot's `direct` and `air`. */
void skl_stage_light_directly(skirl_stage *stage, skl_shot *shot);

/* Whether beams.wgsl has anything to read. */
bool skl_stage_has_beams(const skirl_stage *stage);

#endif
