/* The world's bodies, in each of the stage's layers. */
#ifndef SKL_STAGE_FIGURES_FIGURES_H
#define SKL_STAGE_FIGURES_FIGURES_H

#include "draw/figures.h"
#include "stage/pass.h"

/* Of the frame being recorded. */
struct skl_cast {
    bool has_bodies[SKL_CLARITIES];
    bool has_drops; /* Clear grains. */
    bool has_stains;
    bool has_materials;
    uint32_t patterns; /* A bit for each. */
    skl_binding dressings;
    skl_texture travels;     /* See travel_shared.h. */
    uint64_t marked_version; /* The bodies', when their places were last marked. */
    /* Of the shot whose clear bodies are being drawn. */
    skl_texture backs, backdrop, joined;
};

skirl_result skl_cast_create(skirl_stage *stage);
void skl_cast_release(skirl_stage *stage);

/* Once a frame, before anything is drawn. */
void skl_stage_dress_bodies(skirl_stage *stage);

/* travel.c: the part of that which fills `travels`. */
void skl_stage_follow_bodies(skirl_stage *stage);

void skl_stage_draw_bodies(skirl_stage *stage, const skl_layer_pass *pass);

/* In a render pass of their own. */
void skl_stage_draw_body_layer(skirl_stage *stage, const skl_shot *shot, const char *label,
                               skl_layer layer, skl_attachments attachments);

/* A copy of `lit` for what refracts: see backdrop.wgsl. */
skl_texture skl_stage_backdrop(skirl_stage *stage, const skl_shot *shot, const skl_texture *lit,
                               skl_texture backs);

/* Over the shot's `lit`. */
void skl_stage_draw_clear_bodies(skirl_stage *stage, const skl_shot *shot);

#endif
