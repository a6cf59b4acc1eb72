/* The debug views of the G-buffer and of a live sample. */
#include "stage/temporal/temporal.h"

#include "stage/temporal/inspect_gbuffer.wgsl.h"
#include "stage/temporal/inspect_sample.wgsl.h"

void skl_stage_inspect_gbuffer(skirl_stage *stage, const skl_shot *shot) {
    skirl_debug_view view = stage->debug_view;
    if (view < SKIRL_DEBUG_ALBEDO || view > SKIRL_DEBUG_DEPTH || shot->is_mirror) {
        return;
    }
    skl_pass pass = {{"stage debug view", skl_stage_temporal_inspect_gbuffer_wgsl,
                      .constants = {{"SHOWN", view - SKIRL_DEBUG_ALBEDO}}},
                     {[5] = SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}

void skl_stage_inspect_sample(skirl_stage *stage, const skl_shot *shot,
                              const skl_live_sample *sample) {
    bool shows_motion = skl_stage_debugs(stage, shot, SKIRL_DEBUG_MOTION);
    bool shows_mask = skl_stage_debugs(stage, shot, SKIRL_DEBUG_REACTIVE) && sample->mask.view;
    if (!shows_motion && !shows_mask) {
        return;
    }
    skl_pass pass = {{"stage debug view", skl_stage_temporal_inspect_sample_wgsl,
                      .constants = {{"SHOWS_MOTION", shows_motion}}},
                     {SKL_TEXELS(shows_motion ? sample->motion : sample->mask),
                      SKL_TEXELS(shows_motion ? sample->motion : sample->overlay),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}
