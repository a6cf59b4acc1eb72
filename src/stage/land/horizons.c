/* The shadows of terrain. A march toward the sun from each texel of a map finds the horizon there,
 * and is done again only when the sun or a terrain has moved. */
#include "stage/land/state.h"

#include "stage/land/march.wgsl.h"
#include "stage/land/sun_share.wgsl.h"

static const uint32_t sides[SKL_GRADES] = {0, 256, 384, 768, 1024};

void skl_horizons_update(skirl_stage *stage, const skl_lamp *sun) {
    struct skl_land *land = stage->land;
    uint32_t side = sides[stage->grade];
    if (!sun || !sun->casts_shadows || side == 0 || land->frame.hilly_count == 0 ||
        !skl_stage_has(stage, SKIRL_FEATURE_TERRAIN_SHADOWS)) {
        return;
    }
    bool is_new = false;
    skl_texture_desc desc = {"horizons", side * land->frame.hilly_count, side, SKL_LIGHT_FORMAT,
                             SKL_COMPUTED};
    land->horizons = skl_stage_texture(stage, land, &desc, &is_new);
    bool has_turned = skl_length(skl_sub(land->frame.to_sun, land->horizon_sun)) > 0;
    if (is_new || has_turned || land->horizon_version != land->version) {
        skl_pass pass = {{"stage terrain march", skl_stage_land_march_wgsl},
                         {SKL_IMAGE(SKL_LIGHT_FORMAT, land->horizons)}};
        skl_stage_add_land(stage, &pass);
        skl_stage_compute(stage, &pass, desc.width, desc.height);
        land->horizon_sun = land->frame.to_sun;
        land->horizon_version = land->version;
    }
}

static void look_up(skirl_stage *stage, skl_shot *shot) {
    const struct skl_land *land = stage->land;
    shot->sun_share = skl_shot_image(stage, shot, "sun share", SKL_SHARE_FORMAT, 1);
    skl_pass pass = {{"stage terrain shadows", skl_stage_land_sun_share_wgsl},
                     {SKL_UNIFORM(shot->view),
                      SKL_TEXELS(shot->depth),
                      SKL_TEXTURE(SKL_SLOT_TEXELS_UINT, shot->seen),
                      SKL_TEXELS(shot->glow),
                      {{SKL_SLOT_TABLE}, skl_land_sight(stage, shot)->patches},
                      SKL_FILTERED(land->horizons),
                      SKL_LINEAR(stage),
                      SKL_IMAGE(SKL_SHARE_FORMAT, shot->sun_share)}};
    skl_stage_add_land(stage, &pass);
    skl_stage_compute(stage, &pass, shot->eye.width, shot->eye.height);
}

void skl_land_shade_sun(skirl_stage *stage, skl_shot *shot) {
    shot->sun_share = stage->white;
    if (stage->land->horizons.view) {
        look_up(stage, shot);
    }
    skl_land_debug(stage, shot);
}
