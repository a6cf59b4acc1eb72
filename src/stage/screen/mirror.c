/* One level floor mirrors the whole scene. */
#include "stage/screen/sketch.h"

void skl_stage_shoot_mirror(skirl_stage *stage) {
    if (!stage->has_mirror) {
        return;
    }
    uint32_t shrink = skl_screen_plan_of(stage, &stage->main).shrink;
    skl_shot *mirror = &stage->mirror;
    mirror->samples = stage->quality == SKIRL_STAGE_FULL ? 2 : 1;
    mirror->eye = skl_eye_mirrored(&stage->main.eye, stage->floor_height);
    mirror->eye.width = skl_divide_up(stage->width, shrink);
    mirror->eye.height = skl_divide_up(stage->height, shrink);
    skl_texture_desc desc = {"picture", mirror->eye.width, mirror->eye.height, SKL_LIGHT_FORMAT,
                             SKL_RENDERED | WGPUTextureUsage_StorageBinding};
    mirror->picture = skl_stage_pyramid(stage, mirror, &desc, NULL);
    skl_stage_shoot(stage, mirror);
}
