#include "stage/trace/trace.h"

#include "base/alloc.h"
#include "base/error.h"
#include "world/world.h"

#include "stage/trace/occlusion.wgsl.h"
#include "stage/trace/openness.wgsl.h"

struct skl_trace {
    uint32_t count;
};

static const uint32_t taps[SKL_GRADES] = {0, 0, 4, 8, 16};

skirl_result skl_trace_create(skirl_stage *stage) {
    stage->trace = skl_alloc(&stage->world->allocator, 1, sizeof *stage->trace);
    if (!stage->trace) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_trace_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->trace);
}

void skl_trace_update(skirl_stage *stage) {
    (void)stage;
}

void skl_trace_shade(skirl_stage *stage, skl_shot *shot) {
    shot->lamp_share = stage->white;
    if (taps[stage->grade] == 0 || shot->is_mirror ||
        !skl_stage_has(stage, SKIRL_FEATURE_SCREEN_OCCLUSION)) {
        shot->openness = stage->white;
        return;
    }
    if (shot->sample > 0) {
        return;
    }
    skl_texture coarse = skl_shot_image(stage, shot, "occlusion", WGPUTextureFormat_RG32Float, 2);
    shot->openness = skl_shot_image(stage, shot, "openness", SKL_SHARE_FORMAT, 1);
    skl_pass occlusion = {{"stage occlusion", skl_stage_trace_occlusion_wgsl,
                           .constants = {{"TAPS", taps[stage->grade]}}},
                          {SKL_UNIFORM(shot->view), SKL_TEXELS(shot->depth),
                           SKL_TEXELS(shot->normal),
                           SKL_IMAGE(WGPUTextureFormat_RG32Float, coarse)}};
    skl_stage_compute(stage, &occlusion, coarse.width, coarse.height);
    skl_pass openness = {{"stage occlusion", skl_stage_trace_openness_wgsl},
                         {SKL_UNIFORM(shot->view), SKL_TEXELS(shot->depth), SKL_TEXELS(coarse),
                          SKL_IMAGE(SKL_SHARE_FORMAT, shot->openness)}};
    skl_stage_compute(stage, &openness, shot->eye.width, shot->eye.height);
}
