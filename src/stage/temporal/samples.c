#include "stage/temporal/temporal.h"

#include "base/alloc.h"
#include "base/error.h"
#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"
#include "world/world.h"

#include "stage/temporal/accumulate.wgsl.h"
#include "stage/temporal/edges.wgsl.h"

#define FULL_SAMPLES 8U

struct skl_history {
    uint32_t frames;
};

/* Direct3D's standard sample patterns, in sixteenths of a pixel. That for n starts at n - 1. */
static const skl_vec2 sample_places[] = {{0, 0},   {4, 4}, {-4, -4}, {-2, -6}, {6, -2},
                                         {-6, 2},  {2, 6}, {5, 1},   {-3, -5}, {-5, 5},
                                         {-7, -1}, {3, 7}, {7, -7},  {1, -3},  {-1, 3}};

skirl_result skl_history_create(skirl_stage *stage) {
    stage->history = skl_alloc(&stage->world->allocator, 1, sizeof *stage->history);
    if (!stage->history) {
        return SKL_OUT_OF_MEMORY(&stage->world->error, "a stage");
    }
    return SKIRL_OK;
}

void skl_history_release(skirl_stage *stage) {
    skl_free(&stage->world->allocator, stage->history);
}

void skl_history_begin(skirl_stage *stage) {
    stage->main.samples = stage->quality == SKIRL_STAGE_FULL ? FULL_SAMPLES : 1;
}

float skl_stage_place_sample(const skirl_stage *stage, skl_shot *shot) {
    (void)stage;
    skl_vec2 place = sample_places[shot->samples - 1 + shot->sample];
    shot->eye.jitter = (skl_vec2){place.x / 16, place.y / 16};
    return ((float)shot->sample + 0.5F) / (float)shot->samples;
}

bool skl_stage_has_coverage(const skirl_stage *stage, const skl_shot *shot) {
    return stage->quality == SKIRL_STAGE_QUICK && !shot->is_mirror;
}

void skl_stage_smooth_edges(skirl_stage *stage, const skl_shot *shot) {
    skl_texture_desc desc = {"coverage",          shot->eye.width, shot->eye.height,
                             SKL_COVERAGE_FORMAT, SKL_RENDERED,    SKL_COVERAGE_SAMPLES};
    skl_texture coverage = skl_stage_texture(stage, shot, &desc, NULL);
    desc.label = "coverage depth";
    desc.format = SKL_DEPTH_FORMAT;
    skl_texture depth = skl_stage_texture(stage, shot, &desc, NULL);
    skl_layer_pass layer = {NULL, SKL_LAYER_COVERAGE, &shot->eye, shot->view, shot};
    skl_geometry_cull(stage, &layer);
    skl_land_cull(stage, &layer);
    layer.encoder =
        skl_stage_begin_render(stage, "stage coverage", (skl_attachments){{&coverage}, &depth});
    if (layer.encoder) {
        skl_stage_draw_bodies(stage, &layer);
        skl_geometry_draw(stage, &layer);
        skl_land_draw(stage, &layer);
        skl_gpu_end_render(stage->gpu, layer.encoder);
    }
    skl_pass pass = {{"stage edges", skl_stage_temporal_edges_wgsl,
                      .constants = {{"IS_EVEN", skl_stage_has_card(stage, shot)}}},
                     {SKL_TEXELS(shot->lit), SKL_TEXTURE(SKL_SLOT_TEXELS_MULTISAMPLED, coverage),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->picture.levels[0]),
                      SKL_TEXELS(shot->glow)}};
    skl_stage_compute(stage, &pass, shot->lit.width, shot->lit.height);
}

/* The mean goes back and forth between the picture and another texture. */
void skl_stage_accumulate(skirl_stage *stage, const skl_shot *shot) {
    skl_texture means[2] = {shot->picture.levels[0],
                            skl_shot_image(stage, shot, "earlier samples", SKL_LIGHT_FORMAT, 1)};
    uint32_t left = shot->samples - 1 - shot->sample;
    skl_pass pass = {{"stage accumulate", skl_stage_temporal_accumulate_wgsl,
                      .constants = {{"IS_FIRST", shot->sample == 0},
                                    {"IS_EVEN", skl_stage_has_card(stage, shot)}}},
                     {SKL_TEXELS(shot->lit), SKL_TEXELS(means[1 - left % 2]),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, means[left % 2])}};
    skl_stage_compute(stage, &pass, shot->lit.width, shot->lit.height);
}
