#include "stage/screen/sketch.h"

#include "stage/lights/lights.h"

#include "stage/screen/compose.wgsl.h"

/* Reflections are of the finished picture, so they have its bounce, sky and air, and no history. */
void skl_stage_compose(skirl_stage *stage, const skl_shot *shot) {
    skl_sketch sketch = skl_sketch_draw(stage, shot);
    skl_texture bounce = skl_sketch_bounce(stage, &sketch);
    const skl_stage_sky *sky = &stage->set.sky;
    bool reflects = skl_shot_reflects(stage, shot);
    skl_texture picture =
        reflects ? skl_shot_image(stage, shot, "before reflections", SKL_LIGHT_FORMAT, 1)
                 : shot->lit;
    skl_pass pass = {{"stage compose", skl_stage_screen_compose_wgsl,
                      .constants = {{"HAS_BEAMS", skl_stage_has_beams(stage)},
                                    {"HAS_CARD", skl_stage_has_card(stage, shot) && !reflects},
                                    {"HAS_CLOUDS", sky->clouds > 0},
                                    {"HAS_MOON", sky->moon_radius > 0 && skl_peak(sky->moon) > 0},
                                    {"HAS_STARS", sky->stars > 0}}},
                     {[7] = SKL_UNIFORM(stage->sky_binding),
                      SKL_TEXELS(shot->direct),
                      SKL_TEXELS(shot->openness),
                      SKL_TEXELS(shot->air),
                      SKL_TEXELS(bounce),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, picture)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_sketch_add(&sketch, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
    if (reflects) {
        skl_sketch_reflect(stage, &sketch, picture, bounce);
    }
}
