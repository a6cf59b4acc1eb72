/* The passes of temporal anti-aliasing. docs/anti-aliasing.md has the method. */
#include "stage/temporal/temporal.h"

#include "stage/temporal/temporal_shared.h"

#include "stage/temporal/motion.wgsl.h"
#include "stage/temporal/resolve.wgsl.h"
#include "stage/temporal/sift.wgsl.h"

#define NOTES_FORMAT WGPUTextureFormat_RG32Uint
#define STILL_SAMPLES 64.0F

#define FINE_SHARE (1.0F / 180) /* Of the picture's height. Rain and sparks are narrower. */
#define LEAST_FINE_PIXELS 4U

static const struct {
    bool is_bicubic; /* The filter that reads the history. */
    float resting_samples, moving_samples;
} costs[SKL_GRADES] = {[SKL_GRADE_LOW] = {false, 11, 4},
                       [SKL_GRADE_MEDIUM] = {true, 15, 7},
                       [SKL_GRADE_HIGH] = {true, 15, 7},
                       [SKL_GRADE_ULTRA] = {true, 15, 7}};

skl_texture skl_stage_find_motion(skirl_stage *stage, const skl_shot *shot,
                                  const skl_texture *blank) {
    const struct skl_history *history = stage->history;
    const skl_eye *before = stage->elapsed > 0 ? &history->before : &history->eye;
    skl_stage_reprojection back = {skl_eye_view(before, stage->set.camera.position).to_clip,
                                   shot->eye.jitter};
    skl_texture motion = skl_shot_image(stage, shot, "motion", SKL_LIGHT_FORMAT, 1);
    skl_texture_desc spare = {"no layer", 1, 1, SKL_LIGHT_FORMAT, SKL_COMPUTED};
    skl_texture cleared = blank ? *blank : skl_stage_texture(stage, shot, &spare, NULL);
    skl_pass pass = {{"stage motion", skl_stage_temporal_motion_wgsl},
                     {SKL_UNIFORM(shot->view),
                      SKL_UNIFORM(skl_gpu_upload(stage->gpu, &back, sizeof back)),
                      SKL_TEXELS(shot->depth), SKL_TEXELS(shot->travel),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, motion), SKL_IMAGE(SKL_LIGHT_FORMAT, cleared)}};
    skl_stage_compute(stage, &pass, motion.width, motion.height);
    return motion;
}

/* While nothing moves, all of the layer is left to converge. */
void skl_stage_sift_particles(skirl_stage *stage, const skl_shot *shot, skl_texture layer,
                              skl_texture front, skl_live_sample *sample) {
    uint32_t fine = skl_max_u32((uint32_t)(FINE_SHARE * (float)layer.height), LEAST_FINE_PIXELS);
    skl_stage_sieve sieve = {stage->history->still_frames > 0 ? 0 : fine, stage->elapsed > 0};
    skl_relay traces = skl_history_relay(stage, shot, "reactive mask", SKL_LIGHT_FORMAT);
    skl_texture_desc desc = {"lit with particles", layer.width, layer.height, SKL_LIGHT_FORMAT,
                             SKL_COMPUTED | WGPUTextureUsage_RenderAttachment};
    skl_texture color = skl_stage_texture(stage, shot, &desc, NULL);
    sample->overlay = skl_shot_image(stage, shot, "fine particles", SKL_LIGHT_FORMAT, 1);
    skl_pass pass = {{"stage reactive mask", skl_stage_temporal_sift_wgsl,
                      .constants = {{"HAS_CARD", skl_stage_has_card(stage, shot)},
                                    {"HAS_FRONT", front.view != NULL}}},
                     {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &sieve, sizeof sieve)),
                      SKL_TEXELS(sample->color), SKL_TEXELS(sample->depth),
                      SKL_TEXELS(sample->motion), SKL_TEXELS(layer), SKL_TEXELS(traces.before),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, traces.now), SKL_IMAGE(SKL_LIGHT_FORMAT, color),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, sample->overlay),
                      SKL_TEXELS(front.view ? front : layer)}};
    skl_stage_compute(stage, &pass, layer.width, layer.height);
    sample->color = color;
    sample->mask = traces.now;
}

/* After an edit the mean starts again, or a settled picture would keep some of the old light. */
static float resting_samples(const skirl_stage *stage) {
    const struct skl_history *history = stage->history;
    if (history->still_frames == 0) {
        return costs[stage->grade].resting_samples;
    }
    return history->was_edited && history->still_frames == 1 ? 1 : STILL_SAMPLES;
}

void skl_stage_resolve(skirl_stage *stage, const skl_shot *shot, const skl_live_sample *sample) {
    skl_stage_blend blend = {shot->eye.jitter, shot->eye.near};
    if (stage->elapsed > 0) {
        blend.resting_samples = resting_samples(stage);
        blend.moving_samples = costs[stage->grade].moving_samples;
    }
    skl_relay history = skl_history_relay(stage, shot, "history", SKL_LIGHT_FORMAT);
    skl_relay notes = skl_history_relay(stage, shot, "history's notes", NOTES_FORMAT);
    skl_texture_desc zeros = {"nothing", 1, 1, SKL_LIGHT_FORMAT, SKL_COMPUTED};
    skl_texture nothing = skl_stage_texture(stage, shot, &zeros, NULL);
    skl_pass pass = {
        {"stage anti-aliasing", skl_stage_temporal_resolve_wgsl,
         .constants = {{"IS_EVEN", skl_stage_has_card(stage, shot)},
                       {"IS_BICUBIC", costs[stage->grade].is_bicubic}}},
        {SKL_UNIFORM(skl_gpu_upload(stage->gpu, &blend, sizeof blend)), SKL_TEXELS(sample->color),
         SKL_TEXELS(sample->depth), SKL_TEXELS(sample->motion),
         SKL_TEXELS(sample->mask.view ? sample->mask : nothing),
         SKL_TEXELS(sample->overlay.view ? sample->overlay : nothing), SKL_TEXELS(history.before),
         SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, notes.before), SKL_IMAGE(SKL_LIGHT_FORMAT, history.now),
         SKL_IMAGE(NOTES_FORMAT, notes.now), SKL_IMAGE(SKL_LIGHT_FORMAT, shot->picture.levels[0])}};
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}
