/* The passes that take light straight from the lamps. */
#include "stage/lights/lights.h"

#include "stage/figures/figures.h"
#include "stage/shadows/shadows.h"

#include "stage/lights/air.wgsl.h"
#include "stage/lights/direct.wgsl.h"
#include "stage/lights/light_tiles.wgsl.h"

void skl_stage_cluster_lights(skirl_stage *stage, skl_shot *shot) {
    uint32_t across = skl_divide_up(shot->eye.width, SKL_STAGE_TILE);
    uint32_t down = skl_divide_up(shot->eye.height, SKL_STAGE_TILE);
    stage->lighting->tiles = skl_stage_buffer(
        stage, shot, "tile lights", sizeof(uint32_t[SKL_STAGE_LIGHT_WORDS]) * across * down, NULL);
    skl_pass pass = {{"stage light tiles", skl_stage_lights_light_tiles_wgsl},
                     {SKL_UNIFORM(shot->view), SKL_UNIFORM(stage->lighting->binding),
                      SKL_TEXELS(shot->depth), SKL_BUFFER(SKL_SLOT_WRITE, stage->lighting->tiles)}};
    skl_stage_compute(stage, &pass, across, down);
}

void skl_stage_add_lights(const skirl_stage *stage, const skl_shot *shot, skl_pass *pass) {
    (void)shot;
    pass->inputs[20] = SKL_UNIFORM(stage->lighting->binding);
}

bool skl_stage_has_beams(const skirl_stage *stage) {
    return stage->set.sky.beams > 0 && stage->grade > SKL_GRADE_DRAFT &&
           skl_stage_has(stage, SKIRL_FEATURE_BEAMS);
}

static void fill_air(skirl_stage *stage, skl_shot *shot) {
    shot->air = skl_shot_image(stage, shot, "air", SKL_LIGHT_FORMAT, 2);
    skl_pass pass = {{"stage air", skl_stage_lights_air_wgsl},
                     {SKL_UNIFORM(shot->view), SKL_UNIFORM(stage->sky_binding),
                      SKL_TEXELS(shot->depth), SKL_IMAGE(SKL_LIGHT_FORMAT, shot->air)}};
    skl_stage_add_lights(stage, shot, &pass);
    skl_stage_compute(stage, &pass, shot->air.width, shot->air.height);
}

void skl_stage_light_directly(skirl_stage *stage, skl_shot *shot) {
    if (!skl_stage_has_beams(stage)) {
        shot->air = stage->white;
    } else if (shot->sample == 0) {
        fill_air(stage, shot);
    }
    shot->direct = skl_shot_image(stage, shot, "direct light", SKL_LIGHT_FORMAT, 1);
    skl_pass pass = {{"stage direct light", skl_stage_lights_direct_wgsl,
                      .constants = {{"HAS_MIRROR", stage->has_mirror && !shot->is_mirror},
                                    {"HAS_FABRIC", stage->cast->has_bodies[SKL_SOLID]}}},
                     {[5] = SKL_BUFFER(SKL_SLOT_READ, stage->lighting->tiles),
                      SKL_TEXELS(shot->lamp_share),
                      SKL_TEXELS(shot->sun_share),
                      SKL_TEXELS(shot->openness),
                      SKL_IMAGE(SKL_LIGHT_FORMAT, shot->direct)}};
    skl_stage_add_gbuffer(shot, &pass);
    skl_stage_add_lights(stage, shot, &pass);
    skl_stage_add_shadows(stage, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}
