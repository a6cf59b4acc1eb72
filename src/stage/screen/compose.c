#include "stage/screen/screen.h"

#include "stage/figures/figures.h"
#include "stage/lights/lights.h"

#include "stage/screen/compose.wgsl.h"

void skl_stage_compose(skirl_stage *stage, const skl_shot *shot) {
    bool reflects = stage->has_mirror && !shot->is_mirror;
    skl_pass pass = {{"stage compose", skl_stage_screen_compose_wgsl,
                      .constants = {{"HAS_BEAMS", skl_stage_has_beams(stage)},
                                    {"HAS_FABRIC", stage->cast->has_bodies[SKL_SOLID]},
                                    {"HAS_CARD", skl_stage_has_card(stage, shot)},
                                    {"HAS_CLOUDS", stage->set.sky.clouds > 0},
                                    {"HAS_STARS", stage->set.sky.stars > 0},
                                    {"MIRROR_TAPS", reflects ? 4 : 0}}},
                     {[5] = SKL_UNIFORM(stage->sky_binding),
                      SKL_TEXELS(shot->direct),
                      SKL_TEXELS(shot->openness),
                      SKL_TEXELS(shot->air),
                      SKL_FILTERED(reflects ? stage->mirror.picture.whole : stage->white),
                      SKL_TEXELS(reflects ? stage->mirror.depth : stage->white),
                      SKL_LINEAR(stage),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->lit)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}
