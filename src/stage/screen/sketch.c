#include "stage/screen/sketch.h"

#include "stage/screen/coarsen.wgsl.h"
#include "stage/screen/draw_sketch.wgsl.h"
#include "stage/screen/show.wgsl.h"

#define SPAN_FORMAT WGPUTextureFormat_RG32Float
#define TOP_TEXEL_SIDE (1U << SKL_SCREEN_TOP_MIP)

static const skl_screen_plan plans[SKL_GRADES] = {
    [SKL_GRADE_DRAFT] = {.shrink = 2},
    [SKL_GRADE_LOW] = {.shrink = 2},
    [SKL_GRADE_MEDIUM] = {.shrink = 2, .march_steps = 56, .bounce_slices = 1, .bounce_steps = 6},
    [SKL_GRADE_HIGH] = {.shrink = 2, .march_steps = 72, .bounce_slices = 1, .bounce_steps = 8},
    [SKL_GRADE_ULTRA] = {.shrink = 2, .march_steps = 96, .bounce_slices = 1, .bounce_steps = 10}};

skl_screen_plan skl_screen_plan_of(const skirl_stage *stage, const skl_shot *shot) {
    skl_screen_plan plan = plans[shot->is_mirror ? SKL_GRADE_DRAFT : stage->grade];
    if (stage->quality == SKIRL_STAGE_FULL && stage->grade >= SKL_GRADE_HIGH) {
        plan.shrink = 1;
        plan.march_steps *= 2;
    }
    plan.march_steps = skl_stage_has(stage, SKIRL_FEATURE_REFLECTIONS) ? plan.march_steps : 0;
    plan.bounce_slices = skl_stage_has(stage, SKIRL_FEATURE_BOUNCE) ? plan.bounce_slices : 0;
    return plan;
}

/* It is padded with emptiness to whole texels of its top. */
static skl_pyramid pyramid_over(skirl_stage *stage, const skl_sketch *sketch, const char *label,
                                WGPUTextureFormat format) {
    skl_texture_desc desc = {label,
                             skl_divide_up(sketch->outlines.width, TOP_TEXEL_SIDE) * TOP_TEXEL_SIDE,
                             skl_divide_up(sketch->outlines.height, TOP_TEXEL_SIDE) *
                                 TOP_TEXEL_SIDE,
                             format,
                             SKL_COMPUTED,
                             .mips = SKL_SCREEN_TOP_MIP + 1};
    return skl_stage_pyramid(stage, sketch->shot, &desc, NULL);
}

static void fill(skirl_stage *stage, skl_sketch *sketch) {
    const skl_shot *shot = sketch->shot;
    sketch->outlines =
        skl_shot_image(stage, shot, "sketch", SKL_OUTLINE_FORMAT, sketch->plan.shrink);
    skl_pyramid spans = pyramid_over(stage, sketch, "spans", SPAN_FORMAT);
    skl_pyramid shine = pyramid_over(stage, sketch, "shine", SKL_LIGHT_FORMAT);
    sketch->spans = spans.whole;
    sketch->shine = shine.whole;
    skl_pass pass = {{"stage sketch", skl_stage_screen_draw_sketch_wgsl},
                     {[5] = SKL_UNIFORM(sketch->plan_binding),
                      SKL_FILTERED(shot->direct),
                      SKL_LINEAR(stage),
                      SKL_IMAGE(SKL_OUTLINE_FORMAT, sketch->outlines),
                      SKL_IMAGE(SPAN_FORMAT, spans.levels[0]),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shine.levels[0])}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_stage_compute(stage, &pass, spans.whole.width, spans.whole.height);

    for (uint32_t mip = 2; mip <= SKL_SCREEN_TOP_MIP; mip += 2) {
        skl_pass coarsen = {{"stage sketch", skl_stage_screen_coarsen_wgsl},
                            {SKL_TEXELS(spans.levels[mip - 2]), SKL_TEXELS(shine.levels[mip - 2]),
                             SKL_IMAGE(SPAN_FORMAT, spans.levels[mip]),
                             SKL_IMAGE(SKL_LIGHT_FORMAT, shine.levels[mip])}};
        skl_stage_compute(stage, &coarsen, spans.levels[mip].width, spans.levels[mip].height);
    }
}

skl_sketch skl_sketch_draw(skirl_stage *stage, const skl_shot *shot) {
    skl_sketch sketch = {shot, skl_screen_plan_of(stage, shot), .outlines = shot->seen};
    sketch.plan_binding = skl_gpu_upload(stage->gpu, &sketch.plan, sizeof sketch.plan);
    if (sketch.plan.bounce_slices > 0 || skl_shot_reflects(stage, shot)) {
        fill(stage, &sketch);
    }
    return sketch;
}

void skl_sketch_add(const skl_sketch *sketch, skl_pass *pass) {
    pass->inputs[0] = SKL_UNIFORM(sketch->shot->view);
    pass->inputs[5] = SKL_UNIFORM(sketch->plan_binding);
    pass->inputs[6] = SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, sketch->outlines);
}

skl_texture skl_sketch_image(skirl_stage *stage, const skl_sketch *sketch, const char *label) {
    return skl_shot_image(stage, sketch->shot, label, SKL_LIGHT_FORMAT, sketch->plan.shrink);
}

void skl_sketch_show(skirl_stage *stage, const skl_sketch *sketch, skirl_debug_view view,
                     skl_texture image) {
    if (!skl_stage_debugs(stage, sketch->shot, view)) {
        return;
    }
    skl_pass pass = {{"stage debug view", skl_stage_screen_show_wgsl},
                     {[7] = SKL_TEXELS(image), SKL_IMAGE(SKL_LIGHT_FORMAT, stage->debug)}};
    skl_stage_add_gbuffer(sketch->shot, &pass);
    skl_sketch_add(sketch, &pass);
    skl_stage_compute(stage, &pass, stage->debug.width, stage->debug.height);
}
