/* One frame, from its shadows to its pixels. */
#include "stage/pass.h"

#define NEAR_SHARE 0.005F /* Of the distance to what the camera looks at. */
#define NEAREST_METRES 0.001F
#define ROUGHEST_MIRROR 0.55F
#define LEVEL_COSINE 0.9999F

static const skirl_vec3 up = {0, 1, 0};

static skl_eye camera_eye(const skirl_camera *camera, uint32_t width, uint32_t height) {
    skirl_vec3 gaze = skl_sub(camera->look_at, camera->position);
    float half_height = tanf(0.5F * camera->fov);
    skl_eye eye = {.position = camera->position,
                   .half_span = {half_height * (float)width / (float)height, half_height},
                   .near = skl_max(NEAR_SHARE * skl_length(gaze), NEAREST_METRES),
                   .width = width,
                   .height = height};
    skl_eye_aim(&eye, gaze);
    return eye;
}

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
static void find_mirror(skirl_stage *stage) {
    static const float least_share = 0.01F; /* Of a hemisphere. */
    float best = least_share;
    stage->has_mirror = false;
    bool may_mirror = stage->budget.mirror_samples > 0 && stage->backdrop != SKIRL_BACKDROP_HOLDOUT;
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

/* What lets light through shows a white card behind it and not a black one, so the difference of
 * two such pictures is the transparency of anything: smoke, glass, water or an edge (Smith and
 * Blinn, 1996). */
static void shoot_over_cards(skirl_stage *stage) {
    skl_shot *main = &stage->main;
    skl_pyramid over_black = main->picture;
    main->picture = stage->over_white;
    main->card = 1;
    skl_stage_shoot(stage, main);
    main->picture = over_black;
    main->card = 0;
    skl_stage_shoot(stage, main);
}

void skl_stage_record_frame(skirl_stage *stage, bool is_linear) {
    if (stage->own_camera.size != 0) {
        stage->set.camera = stage->own_camera;
    }
    skl_shot *main = &stage->main;
    main->eye = camera_eye(&stage->set.camera, main->depth.width, main->depth.height);
    skl_figures_flush(stage->world);
    skl_stage_check(stage, skl_stage_fit_bodies(stage));
    skl_stage_dress_bodies(stage);
    find_mirror(stage);
    skl_stage_gather_lights(stage);
    skl_stage_cast_shadows(stage);
    stage->lights_binding = skl_gpu_upload(stage->gpu, &stage->lights, sizeof stage->lights);
    stage->sky_binding = skl_gpu_upload(stage->gpu, &stage->set.sky, sizeof stage->set.sky);

    if (stage->has_mirror) {
        skl_shot *mirror = &stage->mirror;
        mirror->eye = skl_eye_mirrored(&main->eye, stage->floor_height);
        mirror->eye.width = mirror->depth.width;
        mirror->eye.height = mirror->depth.height;
        skl_stage_shoot(stage, mirror);
        skl_stage_fill_pyramid(stage, &mirror->picture);
    }
    if (stage->backdrop == SKIRL_BACKDROP_SCENE) {
        skl_stage_shoot(stage, main);
    } else {
        shoot_over_cards(stage);
    }
    skl_stage_develop(stage, is_linear);
}
