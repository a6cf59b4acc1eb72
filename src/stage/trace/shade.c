/* Occlusion and lamp shadows for one shot: found at the sites, smoothed, and enlarged. */
#include "stage/trace/clipmap.h"

#include "stage/lights/lights.h"
#include "stage/trace/sites_shared.h"

#include "stage/trace/enlarge.wgsl.h"
#include "stage/trace/lamp_shadows.wgsl.h"
#include "stage/trace/occlusion.wgsl.h"
#include "stage/trace/show_clipmap.wgsl.h"
#include "stage/trace/show_share.wgsl.h"
#include "stage/trace/smooth.wgsl.h"
#include "stage/trace/survey.wgsl.h"

#define SITE_FORMAT WGPUTextureFormat_RG32Uint
#define ONE_TEXEL 65536U /* As a shrink. */
#define STILL_SLICES 2U  /* With no earlier frames to blend in, there are this many times more. */

enum { FOUND_SLOT = 3, FILTERED_SLOT = 5, PIXELS_SLOT = 7 };
enum { OCCLUSION, LAMPS, SIGNALS };

static const struct {
    skl_siting siting;
    bool traces_occlusion;
    bool shades_mirror; /* From lamps. */
} costs[SKL_GRADES] = {[SKL_GRADE_LOW] = {{.spacing = 3,
                                           .slices = 1,
                                           .horizon_taps = 3,
                                           .lamp_steps = 20,
                                           .lamp_spread = 0.05F,
                                           .lamp_rays = 2}},
                       [SKL_GRADE_MEDIUM] = {{.spacing = 2,
                                              .slices = 1,
                                              .horizon_taps = 4,
                                              .occlusion_steps = 12,
                                              .lamp_steps = 32,
                                              .lamp_spread = 0.035F,
                                              .lamp_rays = 3},
                                             true},
                       [SKL_GRADE_HIGH] = {{.spacing = 2,
                                            .slices = 1,
                                            .horizon_taps = 5,
                                            .occlusion_steps = 14,
                                            .lamp_steps = 40,
                                            .lamp_spread = 0.025F,
                                            .lamp_rays = 3},
                                           true,
                                           true},
                       [SKL_GRADE_ULTRA] = {{.spacing = 2,
                                             .slices = 1,
                                             .horizon_taps = 6,
                                             .occlusion_steps = 16,
                                             .lamp_steps = 48,
                                             .lamp_spread = 0.02F,
                                             .lamp_rays = 4},
                                            true,
                                            true}};

typedef struct survey {
    skirl_stage *stage;
    skl_shot *shot;
    uint32_t spacing;
    skl_binding siting;
    skl_texture sites;
    bool has[SIGNALS];
} survey;

static survey plan_survey(skirl_stage *stage, skl_shot *shot) {
    skl_siting siting = costs[stage->grade].siting;
    siting.scale = skl_scene_scale(stage);
    siting.slices *= stage->quality == SKIRL_STAGE_LIVE ? 1 : STILL_SLICES;
    if (stage->quality == SKIRL_STAGE_FULL && stage->grade >= SKL_GRADE_HIGH && !shot->is_mirror) {
        siting.spacing = 1;
    }
    return (survey){stage, shot, (uint32_t)siting.spacing,
                    skl_gpu_upload(stage->gpu, &siting, sizeof siting)};
}

/* A signal that is off has one texel, which nothing reads. */
static skl_texture signal_image(const survey *work, uint32_t signal, const char *label,
                                WGPUTextureFormat format, uint32_t shrink) {
    return skl_shot_image(work->stage, work->shot, label, format,
                          work->has[signal] ? shrink : ONE_TEXEL);
}

static void add_sites(const survey *work, skl_pass *pass) {
    pass->inputs[0] = SKL_UNIFORM(work->shot->view);
    pass->inputs[1] = SKL_UNIFORM(work->siting);
    pass->inputs[2] = SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, work->sites);
}

static void find_sites(const survey *work) {
    const skl_shot *shot = work->shot;
    skl_pass pass = {{"stage sites", skl_stage_trace_survey_wgsl},
                     {SKL_UNIFORM(shot->view), SKL_UNIFORM(work->siting),
                      SKL_IMAGE(SITE_FORMAT, work->sites), SKL_TEXELS(shot->depth),
                      SKL_TEXELS(shot->normal)}};
    skl_stage_compute(work->stage, &pass, work->sites.width, work->sites.height);
}

static void trace_signal(const survey *work, skl_pass *pass, skl_texture found) {
    const uint32_t span = SKL_SITE_BLOCK * SKL_STAGE_GROUP;
    add_sites(work, pass);
    pass->inputs[FOUND_SLOT] = SKL_IMAGE(SKL_LIGHT_FORMAT, found);
    skl_stage_compute(work->stage, pass, skl_divide_up(found.width, span) * span,
                      skl_divide_up(found.height, span) * span);
}

static skl_pass filter_of(const survey *work, const unsigned char *source,
                          const skl_texture signals[SIGNALS]) {
    skl_pass pass = {
        {"stage sites", source,
         .constants = {{"HAS_OCCLUSION", work->has[OCCLUSION]}, {"HAS_LAMPS", work->has[LAMPS]}}},
        {[FOUND_SLOT] = SKL_TEXELS(signals[OCCLUSION]), SKL_TEXELS(signals[LAMPS])}};
    add_sites(work, &pass);
    return pass;
}

static void trace_and_smooth(const survey *work, skl_pass tracers[SIGNALS],
                             const skl_texture smoothed[SIGNALS]) {
    static const char *const labels[SIGNALS] = {"occlusion", "lamp shadows"};
    skl_texture found[SIGNALS];
    find_sites(work);
    for (uint32_t i = 0; i < SIGNALS; i++) {
        found[i] = signal_image(work, i, labels[i], SKL_LIGHT_FORMAT, work->spacing);
        if (work->has[i]) {
            trace_signal(work, &tracers[i], found[i]);
        }
    }
    skl_pass smooth = filter_of(work, skl_stage_trace_smooth_wgsl, found);
    smooth.inputs[FILTERED_SLOT] = SKL_IMAGE(SKL_LIGHT_FORMAT, smoothed[OCCLUSION]);
    smooth.inputs[FILTERED_SLOT + 1] = SKL_IMAGE(SKL_LIGHT_FORMAT, smoothed[LAMPS]);
    skl_stage_compute(work->stage, &smooth, work->sites.width, work->sites.height);
}

/* Later samples have other surfaces at the edges, so each enlarges what the first one found. */
static void shade_pixels(survey *work, skl_pass tracers[SIGNALS]) {
    skl_shot *shot = work->shot;
    work->sites = skl_shot_image(work->stage, shot, "sites", SITE_FORMAT, work->spacing);
    skl_texture smoothed[SIGNALS] = {
        signal_image(work, OCCLUSION, "smooth occlusion", SKL_LIGHT_FORMAT, work->spacing),
        signal_image(work, LAMPS, "smooth lamp shadows", SKL_LIGHT_FORMAT, work->spacing)};
    if (shot->sample == 0) {
        trace_and_smooth(work, tracers, smoothed);
    }
    skl_texture openness = signal_image(work, OCCLUSION, "openness", SKL_SHARE_FORMAT, 1);
    skl_texture lamp_share = signal_image(work, LAMPS, "lamps' share", SKL_LIGHT_FORMAT, 1);
    skl_pass enlarge = filter_of(work, skl_stage_trace_enlarge_wgsl, smoothed);
    enlarge.inputs[FILTERED_SLOT] = SKL_IMAGE(SKL_SHARE_FORMAT, openness);
    enlarge.inputs[FILTERED_SLOT + 1] = SKL_IMAGE(SKL_LIGHT_FORMAT, lamp_share);
    enlarge.inputs[PIXELS_SLOT] = SKL_TEXELS(shot->depth);
    enlarge.inputs[PIXELS_SLOT + 1] = SKL_TEXELS(shot->normal);
    skl_stage_compute(work->stage, &enlarge, shot->eye.width, shot->eye.height);
    shot->openness = work->has[OCCLUSION] ? openness : shot->openness;
    shot->lamp_share = work->has[LAMPS] ? lamp_share : shot->lamp_share;
}

static bool prepare_occlusion(skirl_stage *stage, const skl_shot *shot, skl_pass *pass) {
    if (shot->is_mirror) {
        return false;
    }
    *pass = (skl_pass){{"stage occlusion", skl_stage_trace_occlusion_wgsl}};
    bool has_screen = skl_stage_has(stage, SKIRL_FEATURE_SCREEN_OCCLUSION);
    bool has_traced = costs[stage->grade].traces_occlusion &&
                      skl_stage_has(stage, SKIRL_FEATURE_TRACED_OCCLUSION) &&
                      skl_stage_add_clipmap(stage, pass);
    if (has_screen && !has_traced) {
        skl_stage_add_no_clipmap(stage, pass);
    }
    skl_pass_set(pass, "HAS_SCREEN", has_screen);
    skl_pass_set(pass, "HAS_TRACED", has_traced);
    return has_screen || has_traced;
}

static bool prepare_lamps(skirl_stage *stage, const skl_shot *shot, skl_pass *pass) {
    *pass = (skl_pass){{"stage lamp shadows", skl_stage_trace_lamp_shadows_wgsl}};
    if (!skl_stage_has(stage, SKIRL_FEATURE_LAMP_SHADOWS) || !skl_stage_has_lamps(stage) ||
        (shot->is_mirror && !costs[stage->grade].shades_mirror) ||
        !skl_stage_add_clipmap(stage, pass)) {
        return false;
    }
    skl_stage_add_lights(stage, shot, pass);
    return true;
}

static void show_share(skirl_stage *stage, const skl_shot *shot, skirl_debug_view view,
                       skl_texture shares, uint32_t channel) {
    if (skl_stage_debugs(stage, shot, view)) {
        skl_pass pass = {{"stage debug view", skl_stage_trace_show_share_wgsl,
                          .constants = {{"CHANNEL", channel}}},
                         {SKL_UNIFORM(shot->view), SKL_TEXELS(shares),
                          SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
        skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
    }
}

static void show_debug_views(skirl_stage *stage, const skl_shot *shot) {
    show_share(stage, shot, SKIRL_DEBUG_OCCLUSION, shot->openness, 0);
    show_share(stage, shot, SKIRL_DEBUG_SPECULAR_OCCLUSION, shot->openness, 1);
    show_share(stage, shot, SKIRL_DEBUG_LAMP_SHADOWS, shot->lamp_share, 3);
    if (skl_stage_debugs(stage, shot, SKIRL_DEBUG_CLIPMAP)) {
        skl_pass pass = {{"stage debug view", skl_stage_trace_show_clipmap_wgsl},
                         {SKL_UNIFORM(shot->view), SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
        if (skl_stage_add_clipmap(stage, &pass)) {
            skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
        }
    }
}

void skl_trace_shade(skirl_stage *stage, skl_shot *shot) {
    shot->openness = stage->white;
    shot->lamp_share = stage->white;
    if (stage->grade != SKL_GRADE_DRAFT) {
        skl_pass tracers[SIGNALS];
        survey work = plan_survey(stage, shot);
        work.has[OCCLUSION] = prepare_occlusion(stage, shot, &tracers[OCCLUSION]);
        work.has[LAMPS] = prepare_lamps(stage, shot, &tracers[LAMPS]);
        if (work.has[OCCLUSION] || work.has[LAMPS]) {
            shade_pixels(&work, tracers);
        }
    }
    if (shot->sample == 0) {
        show_debug_views(stage, shot);
    }
}
