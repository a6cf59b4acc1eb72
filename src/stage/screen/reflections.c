/* Images in glossy surfaces: found sharp, on the screen or in the mirror, and then blurred. */
#include "stage/screen/sketch.h"

#include "base/alloc.h"

#include "stage/screen/add_reflections.wgsl.h"
#include "stage/screen/blur.wgsl.h"
#include "stage/screen/reflect.wgsl.h"

/* The dithered passes come first, so that the fine ones smooth their noise. */
static const skl_screen_stroke strokes[] = {{.stride = 16, .reach = 20},
                                            {.is_across = 1, .stride = 4, .reach = 5},
                                            {.stride = 4, .reach = 20},
                                            {.is_across = 1, .stride = 1, .reach = 5},
                                            {.stride = 1, .reach = 20}};

static bool shows_mirror(const skirl_stage *stage, const skl_shot *shot) {
    return stage->has_mirror && !shot->is_mirror;
}

static bool marches(const skirl_stage *stage, const skl_shot *shot) {
    return skl_screen_plan_of(stage, shot).march_steps > 0;
}

bool skl_shot_reflects(const skirl_stage *stage, const skl_shot *shot) {
    return shows_mirror(stage, shot) || marches(stage, shot);
}

void skl_stage_add_imaged(const skirl_stage *stage, const skl_shot *shot, skl_pass *pass) {
    skl_pass_set(pass, "HAS_MIRROR", shows_mirror(stage, shot));
    skl_pass_set(pass, "HAS_REFLECTIONS", marches(stage, shot));
}

static skl_texture find_images(skirl_stage *stage, const skl_sketch *sketch, skl_texture picture,
                               skl_texture bounce) {
    const skl_shot *shot = sketch->shot;
    skl_texture images[2] = {skl_sketch_image(stage, sketch, "sketched light"),
                             skl_sketch_image(stage, sketch, "sketched light again")};
    skl_sketch blurs = *sketch;
    blurs.outlines = skl_shot_image(stage, shot, "blurs", SKL_OUTLINE_FORMAT, sketch->plan.shrink);
    skl_pass reflect = {{"stage reflections", skl_stage_screen_reflect_wgsl},
                        {[7] = SKL_TEXELS(sketch->spans),
                         SKL_FILTERED(picture),
                         SKL_TEXELS(shot->openness),
                         SKL_FILTERED(stage->has_mirror ? stage->mirror.picture.whole : picture),
                         SKL_TEXELS(stage->has_mirror ? stage->mirror.depth : picture),
                         SKL_LINEAR(stage),
                         SKL_IMAGE(SKL_LIGHT_FORMAT, images[0]),
                         SKL_IMAGE(SKL_OUTLINE_FORMAT, blurs.outlines),
                         SKL_TEXELS(bounce)}};
    skl_stage_add_gbuffer(shot, &reflect);
    skl_stage_add_imaged(stage, shot, &reflect);
    skl_sketch_add(sketch, &reflect);
    skl_stage_compute(stage, &reflect, images[0].width, images[0].height);

    for (size_t i = 0; i < SKL_COUNT(strokes); i++) {
        skl_pass blur = {
            {"stage reflection blur", skl_stage_screen_blur_wgsl},
            {[1] = SKL_UNIFORM(skl_gpu_upload(stage->gpu, &strokes[i], sizeof strokes[i])),
             SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, sketch->outlines),
             SKL_TEXELS(images[i % 2]),
             SKL_IMAGE(SKL_LIGHT_FORMAT, images[1 - i % 2])}};
        skl_sketch_add(&blurs, &blur);
        skl_stage_compute(stage, &blur, images[0].width, images[0].height);
    }
    return images[SKL_COUNT(strokes) % 2];
}

void skl_sketch_reflect(skirl_stage *stage, const skl_sketch *sketch, skl_texture picture,
                        skl_texture bounce) {
    const skl_shot *shot = sketch->shot;
    skl_texture images = find_images(stage, sketch, picture, bounce);
    skl_sketch_show(stage, sketch, SKIRL_DEBUG_REFLECTIONS, images);
    skl_pass pass = {{"stage compose", skl_stage_screen_add_reflections_wgsl,
                      .constants = {{"HAS_CARD", skl_stage_has_card(stage, shot)}}},
                     {[7] = SKL_UNIFORM(stage->sky_binding),
                      SKL_TEXELS(picture),
                      SKL_TEXELS(shot->openness),
                      SKL_TEXELS(images),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->lit)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_sketch_add(sketch, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}
