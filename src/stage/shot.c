/* The picture from one eye: jittered samples of the set, averaged, and the world's particles. */
#include "stage/pass.h"

#include "world/world.h"

#include "stage/accumulate.wgsl.h"
#include "stage/air.wgsl.h"
#include "stage/backdrop.wgsl.h"
#include "stage/edges.wgsl.h"
#include "stage/join_drops.wgsl.h"
#include "stage/light_tiles.wgsl.h"
#include "stage/lighting.wgsl.h"
#include "stage/occlusion.wgsl.h"

#include <string.h>

#define TIME_WRAP_SECONDS 3600.0

/* Direct3D's standard sample patterns, in sixteenths of a pixel. That for n starts at n - 1. */
static const skl_vec2 sample_places[] = {{0, 0},   {4, 4}, {-4, -4}, {-2, -6}, {6, -2},
                                         {-6, 2},  {2, 6}, {5, 1},   {-3, -5}, {-5, 5},
                                         {-7, -1}, {3, 7}, {7, -7},  {1, -3},  {-1, 3}};

static bool has_air(const skirl_stage *stage, const skl_shot *shot) {
    return stage->budget.occlusion_taps > 0 && (!shot->is_mirror || stage->set.sky.beams > 0);
}

static bool has_card(const skirl_stage *stage, const skl_shot *shot) {
    return stage->backdrop != SKIRL_BACKDROP_SCENE && !shot->is_mirror;
}

static void aim_sample(skirl_stage *stage, skl_shot *shot, uint32_t sample,
                       const skl_texture *lit) {
    skl_vec2 place = sample_places[shot->samples - 1 + sample];
    shot->eye.jitter = (skl_vec2){place.x / 16, place.y / 16};
    skl_stage_view view = skl_eye_view(&shot->eye, stage->set.camera.position);
    view.time = (float)fmod(stage->set.time, TIME_WRAP_SECONDS);
    view.floor_height = stage->floor_height - stage->set.camera.position.y;
    view.sample_share = ((float)sample + 0.5F) / (float)shot->samples;
    view.card = shot->card;
    shot->view = skl_gpu_upload(stage->gpu, &view, sizeof view);

    skirl_frame_desc frame = skirl_frame_defaults();
    skl_mat4 to_eye = skl_eye_view_matrix(&shot->eye, (skirl_vec3){0});
    skl_mat4 projection = skl_eye_projection(&shot->eye);
    memcpy(frame.view, &to_eye, sizeof frame.view);
    memcpy(frame.projection, &projection, sizeof frame.projection);
    frame.width = shot->eye.width;
    frame.height = shot->eye.height;
    frame.depth = shot->depth.view;
    frame.color = lit->view;
    skl_stage_light_particles(stage, &frame);
    skl_stage_check(stage, skirl_view_set_frame(stage->world, shot->particles, &frame));
}

static void draw_props(skirl_stage *stage, const skl_shot *shot, WGPURenderPassEncoder encoder,
                       skl_layer layer) {
    skl_props_pass pass = {encoder, layer, &shot->eye, shot->view, shot};
    skl_stage_draw_layer(stage, &pass);
}

static void draw_layer(skirl_stage *stage, const skl_shot *shot, const char *label, skl_layer layer,
                       skl_attachments attachments) {
    WGPURenderPassEncoder encoder = skl_stage_begin_render(stage, label, attachments);
    if (encoder) {
        draw_props(stage, shot, encoder, layer);
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

static void find_tile_lights(skirl_stage *stage, const skl_shot *shot) {
    skl_pass pass = {{"stage light tiles", skl_stage_light_tiles_wgsl},
                     {SKL_UNIFORM(shot->view), SKL_UNIFORM(stage->lights_binding),
                      SKL_TEXELS(shot->depth), SKL_BUFFER(SKL_SLOT_WRITE, shot->tile_lights)}};
    skl_stage_compute(stage, &pass, skl_divide_up(shot->eye.width, SKL_STAGE_TILE),
                      skl_divide_up(shot->eye.height, SKL_STAGE_TILE));
}

static void fill_air(skirl_stage *stage, const skl_shot *shot) {
    skl_pass occlusion = {{"stage occlusion", skl_stage_occlusion_wgsl,
                           .constants = {{"TAPS", stage->budget.occlusion_taps}}},
                          {SKL_UNIFORM(shot->view), SKL_TEXELS(shot->depth),
                           SKL_TEXELS(shot->normal),
                           SKL_IMAGE(SKL_OCCLUSION_FORMAT, shot->occlusion)}};
    skl_stage_compute(stage, &occlusion, shot->air.width, shot->air.height);
    skl_pass air = {{"stage air", skl_stage_air_wgsl},
                    {SKL_UNIFORM(shot->view), SKL_UNIFORM(stage->sky_binding),
                     SKL_UNIFORM(stage->lights_binding), SKL_TEXELS(shot->occlusion),
                     SKL_IMAGE(SKL_AIR_FORMAT, shot->air)}};
    skl_stage_compute(stage, &air, shot->air.width, shot->air.height);
}

static void light_gbuffer(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit) {
    bool reflects = stage->has_mirror && !shot->is_mirror;
    const skl_texture *mirror = reflects ? &stage->mirror.picture.whole : &shot->glow;
    const skl_texture *mirror_depth = reflects ? &stage->mirror.depth : &shot->depth;
    skl_pass pass = {{"stage lighting", skl_stage_lighting_wgsl,
                      .constants = {{"HAS_AIR", has_air(stage, shot)},
                                    {"HAS_FABRIC", stage->has_bodies[SKL_SOLID]},
                                    {"HAS_STAINS", stage->has_stains},
                                    {"HAS_CARD", has_card(stage, shot)},
                                    {"HAS_CLOUDS", stage->set.sky.clouds > 0},
                                    {"HAS_STARS", stage->set.sky.stars > 0},
                                    {"MIRROR_TAPS", reflects ? stage->budget.mirror_taps : 0},
                                    {"PENUMBRA_TEXELS", stage->budget.penumbra_texels}}},
                     {SKL_UNIFORM(shot->view), SKL_UNIFORM(stage->sky_binding),
                      SKL_UNIFORM(stage->lights_binding),
                      SKL_BUFFER(SKL_SLOT_READ, shot->tile_lights), SKL_TEXELS(shot->albedo),
                      SKL_TEXELS(shot->normal), SKL_TEXELS(shot->glow), SKL_TEXELS(shot->depth),
                      SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, shot->air), SKL_TEXELS(stage->shadow_atlas),
                      SKL_FILTERED(*mirror), SKL_TEXELS(*mirror_depth), SKL_LINEAR(stage),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, *lit),
                      SKL_FILTERED(stage->has_stains ? stage->stains : shot->glow)}};
    skl_stage_compute(stage, &pass, lit->width, lit->height);
}

/* It borrows the G-buffer's normals, which have been lit, and the far sides' depth. */
static void join_drops(skirl_stage *stage, const skl_shot *shot) {
    const char *label = "stage drops";
    draw_layer(stage, shot, label, SKL_LAYER_DROPS,
               (skl_attachments){{&shot->normal}, &shot->backs});
    for (uint32_t i = 0; i < 2; i++) {
        skl_pass pass = {{label, skl_stage_join_drops_wgsl, .constants = {{"IS_COARSE", i == 0}}},
                         {SKL_UNIFORM(shot->view), SKL_TEXELS(shot->normal),
                          SKL_TEXELS(shot->backs),
                          SKL_TEXELS(i == 0 ? shot->normal : shot->drops[0]),
                          SKL_IMAGE(SKL_LIGHT_FORMAT, shot->drops[i])}};
        skl_stage_compute(stage, &pass, shot->normal.width, shot->normal.height);
    }
}

/* The nearest at each pixel refracts a copy of the picture, which has those behind it blended in.
 */
static void draw_clear_bodies(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit) {
    if (!stage->has_bodies[SKL_CLEAR]) {
        return;
    }
    if (stage->has_drops) {
        join_drops(stage, shot);
    }
    const char *label = "stage clear bodies";
    draw_layer(stage, shot, label, SKL_LAYER_BACKS, (skl_attachments){.depth = &shot->backs});
    draw_layer(stage, shot, label, SKL_LAYER_BEHIND,
               (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_KEEP});
    skl_pass copy = {{label, skl_stage_backdrop_wgsl},
                     {SKL_UNIFORM(shot->view), SKL_TEXELS(*lit), SKL_TEXELS(shot->depth),
                      SKL_TEXELS(shot->backs), SKL_IMAGE(SKL_BACKDROP_FORMAT, shot->backdrop)}};
    skl_stage_compute(stage, &copy, lit->width, lit->height);
    draw_layer(stage, shot, label, SKL_LAYER_JELLY,
               (skl_attachments){{lit, &shot->glow}, &shot->depth, SKL_ACCESS_KEEP});
}

static void smooth_edges(skirl_stage *stage, const skl_shot *shot) {
    draw_layer(stage, shot, "stage coverage", SKL_LAYER_COVERAGE,
               (skl_attachments){{&shot->coverage}, &shot->coverage_depth});
    skl_pass pass = {
        {"stage edges", skl_stage_edges_wgsl, .constants = {{"IS_EVEN", has_card(stage, shot)}}},
        {SKL_TEXELS(shot->lit), SKL_TEXTURE(SKL_SLOT_TEXELS_MULTISAMPLED, shot->coverage),
         SKL_IMAGE(SKL_LIGHT_FORMAT, shot->picture.levels[0]), SKL_TEXELS(shot->glow)}};
    skl_stage_compute(stage, &pass, shot->lit.width, shot->lit.height);
}

/* What is lit as it is drawn: mesh particles, and transparent props. */
static void draw_forward(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit,
                         bool has_glass) {
    WGPURenderPassEncoder encoder = skl_stage_begin_render(
        stage, "stage forward", (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_KEEP});
    if (encoder) {
        skl_stage_check(stage, skirl_view_draw_opaque(stage->world, shot->particles, encoder));
        if (has_glass) {
            draw_props(stage, shot, encoder, SKL_LAYER_GLASS);
        }
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

static void accumulate(skirl_stage *stage, const skl_shot *shot, uint32_t sample) {
    const skl_texture *means[2] = {&shot->picture.levels[0], &shot->earlier};
    uint32_t left = shot->samples - 1 - sample;
    skl_pass pass = {{"stage accumulate", skl_stage_accumulate_wgsl,
                      .constants = {{"IS_FIRST", sample == 0}, {"IS_EVEN", has_card(stage, shot)}}},
                     {SKL_TEXELS(shot->lit), SKL_TEXELS(*means[1 - left % 2]),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, *means[left % 2])}};
    skl_stage_compute(stage, &pass, shot->lit.width, shot->lit.height);
}

static void draw_sprites(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit) {
    if (stage->failure != SKIRL_OK ||
        !skl_stage_check(stage, skirl_view_prepare(stage->world, shot->particles))) {
        return;
    }
    WGPURenderPassEncoder encoder = skl_stage_begin_render(
        stage, "stage sprites", (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_READ_DEPTH});
    if (encoder) {
        skl_stage_check(stage, skirl_view_draw(stage->world, shot->particles, encoder));
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

/* A fluid has hard edges against the set, so it is drawn before those are smoothed. Glass comes
 * last, since a fluid replaces all that it covers. */
static void draw_among_fluids(skirl_stage *stage, skl_shot *shot, const skl_texture *lit) {
    draw_forward(stage, shot, lit, false);
    draw_sprites(stage, shot, lit);
    shot->veil = skl_view_veil(stage->world, shot->particles);
    draw_clear_bodies(stage, shot, lit);
    draw_layer(stage, shot, "stage forward", SKL_LAYER_GLASS,
               (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_KEEP});
    shot->veil = (skl_veil){0};
}

static void shoot_sample(skirl_stage *stage, skl_shot *shot, uint32_t sample, bool has_fluids) {
    const skl_texture *finished = shot->samples > 1 ? &shot->lit : &shot->picture.levels[0];
    const skl_texture *lit = shot->has_coverage ? &shot->lit : finished;
    aim_sample(stage, shot, sample, lit);
    draw_layer(stage, shot, "stage G-buffer", SKL_LAYER_OPAQUE,
               (skl_attachments){{&shot->albedo, &shot->normal, &shot->glow}, &shot->depth});
    find_tile_lights(stage, shot);
    if (sample == 0 && has_air(stage, shot)) {
        fill_air(stage, shot);
    }
    light_gbuffer(stage, shot, lit);
    if (has_fluids) {
        draw_among_fluids(stage, shot, lit);
    } else {
        draw_clear_bodies(stage, shot, lit);
    }
    if (shot->has_coverage) {
        smooth_edges(stage, shot);
    }
    if (!has_fluids) {
        draw_forward(stage, shot, finished, true);
    }
}

void skl_stage_shoot(skirl_stage *stage, skl_shot *shot) {
    bool has_fluids = skl_fluids_outline(stage->world->fluids, 0) != NULL;
    for (uint32_t sample = 0; sample < shot->samples; sample++) {
        shoot_sample(stage, shot, sample, has_fluids);
        if (shot->samples > 1) {
            accumulate(stage, shot, sample);
        }
    }
    if (!has_fluids) {
        draw_sprites(stage, shot, &shot->picture.levels[0]);
    }
}
