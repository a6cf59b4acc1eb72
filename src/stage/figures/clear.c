/* Bodies that refract. */
#include "stage/figures/figures.h"

#include "stage/figures/backdrop.wgsl.h"
#include "stage/figures/join_drops.wgsl.h"

#define BACKDROP_FORMAT WGPUTextureFormat_RGBA32Float

/* It borrows the G-buffer's normals, which have been lit, and the far sides' depth. */
static void join_drops(skirl_stage *stage, const skl_shot *shot) {
    struct skl_cast *cast = stage->cast;
    const char *label = "stage drops";
    skl_stage_draw_body_layer(stage, shot, label, SKL_LAYER_DROPS,
                              (skl_attachments){{&shot->normal}, &cast->backs});
    cast->joined = shot->normal;
    for (uint32_t i = 0; i < 2; i++) {
        skl_texture joined =
            skl_shot_image(stage, shot, i == 0 ? "drops" : "joined drops", SKL_LIGHT_FORMAT, 1);
        skl_pass pass = {
            {label, skl_stage_figures_join_drops_wgsl, .constants = {{"IS_COARSE", i == 0}}},
            {SKL_UNIFORM(shot->view), SKL_TEXELS(shot->normal), SKL_TEXELS(cast->backs),
             SKL_TEXELS(cast->joined), SKL_IMAGE(SKL_LIGHT_FORMAT, joined)}};
        skl_stage_compute(stage, &pass, joined.width, joined.height);
        cast->joined = joined;
    }
}

skl_texture skl_stage_backdrop(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit,
                               skl_texture backs) {
    skl_texture backdrop = skl_shot_image(stage, shot, "backdrop", BACKDROP_FORMAT, 1);
    skl_pass copy = {{"stage backdrop", skl_stage_figures_backdrop_wgsl},
                     {SKL_UNIFORM(shot->view), SKL_TEXELS(*lit), SKL_TEXELS(shot->depth),
                      SKL_TEXELS(backs), SKL_IMAGE(BACKDROP_FORMAT, backdrop)}};
    skl_stage_compute(stage, &copy, lit->width, lit->height);
    return backdrop;
}

/* The nearest at each pixel refracts a copy of the picture, with those behind it blended in. */
void skl_stage_draw_clear_bodies(skirl_stage *stage, const skl_shot *shot) {
    struct skl_cast *cast = stage->cast;
    if (!cast->has_bodies[SKL_CLEAR]) {
        return;
    }
    const skl_texture *lit = &shot->lit;
    skl_texture_desc backs = {"far sides", lit->width, lit->height, SKL_DEPTH_FORMAT, SKL_RENDERED};
    cast->backs = skl_stage_texture(stage, shot, &backs, NULL);
    if (cast->has_drops) {
        join_drops(stage, shot);
    }
    const char *label = "stage clear bodies";
    skl_stage_draw_body_layer(stage, shot, label, SKL_LAYER_BACKS,
                              (skl_attachments){.depth = &cast->backs});
    skl_stage_draw_body_layer(stage, shot, label, SKL_LAYER_BEHIND,
                              (skl_attachments){{lit}, &shot->depth, SKL_ACCESS_KEEP});
    cast->backdrop = skl_stage_backdrop(stage, shot, lit, cast->backs);
    skl_stage_draw_body_layer(
        stage, shot, label, SKL_LAYER_JELLY,
        (skl_attachments){{lit, &shot->glow, &shot->travel}, &shot->depth, SKL_ACCESS_KEEP});
}
