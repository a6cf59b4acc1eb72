/* One level floor mirrors the whole scene. */
#include "stage/screen/sketch.h"

#define ROUGHEST_MIRROR 0.55F
#define LEVEL_COSINE 0.9999F

static const skirl_vec3 up = {0, 1, 0};

/* The area of a prop's top, if that is level, flat and glossy. */
static float mirror_area(const skl_prop *prop) {
    const skl_stage_instance *look = &prop->instance;
    skirl_vec3 upness = skl_along_axes(look->rotation, up);
    bool is_disc = prop->shape == SKIRL_PRIMITIVE_PLANE || prop->shape == SKIRL_PRIMITIVE_CYLINDER;
    bool is_level = prop->shape == SKIRL_PRIMITIVE_BOX ? skl_peak(upness) > LEVEL_COSINE
                                                       : is_disc && upness.y > LEVEL_COSINE;
    bool is_glossy = look->roughness < ROUGHEST_MIRROR || look->wetness > 0;
    return is_level && is_glossy && look->color.a >= 1 ? skl_silhouette(prop->size, upness) : 0;
}

/* The mirror is the glossy top that looks largest from the camera. Each is judged by the solid
 * angle of a disc of its area, with the camera over its centre. */
void skl_stage_find_mirror(skirl_stage *stage) {
    static const float least_share = 0.01F; /* Of a hemisphere. */
    float best = least_share;
    stage->has_mirror = false;
    bool may_mirror = stage->grade > SKL_GRADE_LOW && skl_stage_has(stage, SKIRL_FEATURE_MIRROR) &&
                      stage->backdrop != SKIRL_BACKDROP_HOLDOUT;
    for (uint32_t i = 0; may_mirror && i < stage->set.prop_count; i++) {
        const skl_prop *prop = &stage->set.props[i];
        skirl_vec3 top = skl_add_scaled(prop->instance.position, up, skl_prop_half_height(prop));
        skirl_vec3 offset = skl_sub(stage->set.camera.position, top);
        float area = offset.y > 0 ? mirror_area(prop) : 0;
        float share = 1 - 1 / sqrtf(1 + area / ((float)SKL_PI * skl_dot(offset, offset)));
        if (share > best) {
            best = share;
            stage->has_mirror = true;
            stage->floor_height = top.y;
        }
    }
}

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
                             SKL_RENDERED | SKL_COMPUTED};
    mirror->picture = skl_stage_pyramid(stage, mirror, &desc, NULL);
    skl_stage_shoot(stage, mirror);
}
