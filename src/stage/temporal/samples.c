#include "stage/temporal/temporal.h"

#include "stage/figures/figures.h"
#include "stage/geometry/geometry.h"
#include "stage/land/land.h"

#include "stage/temporal/accumulate.wgsl.h"
#include "stage/temporal/edges.wgsl.h"

#define LIVE_PHASES 16U
#define GOLDEN_TURN 0x9E3779B9U /* Of 2^32. */

/* Direct3D's standard sample patterns, in sixteenths of a pixel. That for n starts at n - 1. */
static const skl_vec2 sample_places[] = {{0, 0},   {4, 4}, {-4, -4}, {-2, -6}, {6, -2},
                                         {-6, 2},  {2, 6}, {5, 1},   {-3, -5}, {-5, 5},
                                         {-7, -1}, {3, 7}, {7, -7},  {1, -3},  {-1, 3}};

/* Sobol's first 16 points, shifted to start in the middle. Each has a row and a column to itself,
 * and any 4 or 8 in step are evenly spread too. */
static const uint8_t live_places[LIVE_PHASES][2] = {
    {8, 8}, {0, 0},  {12, 4},  {4, 12}, {10, 2},  {2, 10}, {14, 14}, {6, 6},
    {9, 7}, {1, 15}, {13, 11}, {5, 3},  {11, 13}, {3, 5},  {15, 1},  {7, 9}};

static skl_vec2 place_of(const skirl_stage *stage, const skl_shot *shot) {
    if (stage->quality != SKIRL_STAGE_LIVE) {
        return sample_places[shot->samples - 1 + shot->sample];
    }
    const uint8_t *cell = live_places[stage->history->frame % LIVE_PHASES];
    float middle = 0.5F * (LIVE_PHASES - 1);
    return (skl_vec2){(float)cell[0] - middle, (float)cell[1] - middle};
}

float skl_stage_place_sample(const skirl_stage *stage, skl_shot *shot) {
    skl_vec2 place = stage->debug_view == SKIRL_DEBUG_NONE ? place_of(stage, shot) : (skl_vec2){0};
    shot->eye.jitter = (skl_vec2){place.x / 16, place.y / 16};
    if (stage->quality == SKIRL_STAGE_LIVE) {
        uint32_t turn = 0x80000000U + stage->history->frame * GOLDEN_TURN;
        return ldexpf((float)(turn >> 8U), -24);
    }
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
