/* The sketch of a shot, from which its bounce and its reflections are made. */
#ifndef SKL_STAGE_SCREEN_SKETCH_H
#define SKL_STAGE_SCREEN_SKETCH_H

#include "stage/screen/screen.h"
#include "stage/screen/screen_shared.h"

#define SKL_OUTLINE_FORMAT WGPUTextureFormat_RG32Uint

typedef struct skl_sketch {
    const skl_shot *shot;
    skl_screen_plan plan;
    skl_binding plan_binding;
    skl_texture outlines; /* See outline.wgsl. */
    skl_texture spans;    /* The depths that things fill. */
    skl_texture shine;    /* The light that they send out diffusely. */
} skl_sketch;

/* What a shot may spend. Its counts are 0 for what is off. */
skl_screen_plan skl_screen_plan_of(const skirl_stage *stage, const skl_shot *shot);

/* If nothing needs one, it can be bound but has nothing in it. */
skl_sketch skl_sketch_draw(skirl_stage *stage, const skl_shot *shot);

/* Fills slot 0, and those of sketch.wgsl. */
void skl_sketch_add(const skl_sketch *sketch, skl_pass *pass);

/* Light at its size. */
skl_texture skl_sketch_image(skirl_stage *stage, const skl_sketch *sketch, const char *label);

/* Puts such an image in the debug view, if that is the one being shown. */
void skl_sketch_show(skirl_stage *stage, const skl_sketch *sketch, skirl_debug_view view,
                     skl_texture image);

/* bounce.c */
skl_texture skl_sketch_bounce(skirl_stage *stage, const skl_sketch *sketch);

/* reflections.c */

bool skl_shot_reflects(const skirl_stage *stage, const skl_shot *shot);

/* Fills the shot's `lit` from a picture that mirrors only the sky. */
void skl_sketch_reflect(skirl_stage *stage, const skl_sketch *sketch, skl_texture picture,
                        skl_texture bounce);

#endif
