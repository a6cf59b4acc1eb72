/* One frame, from its shadows to its pixels. */
#include "stage/figures/figures.h"
#include "stage/film/film.h"
#include "stage/geometry/geometry.h"
#include "stage/geometry/props.h"
#include "stage/land/land.h"
#include "stage/lights/lights.h"
#include "stage/materials/materials.h"
#include "stage/screen/screen.h"
#include "stage/shadows/shadows.h"
#include "stage/temporal/temporal.h"
#include "stage/trace/trace.h"
#include "world/world.h"

#define NEAR_SHARE 0.005F /* Of the distance to what the camera looks at. */
#define NEAREST_METRES 0.001F
#define FARTHEST_NEAR_METRES 0.1F

skl_eye skl_stage_camera_eye(const skirl_stage *stage) {
    const skirl_camera *camera =
        stage->own_camera.size != 0 ? &stage->own_camera : &stage->set.camera;
    uint32_t width = stage->width;
    uint32_t height = stage->height;
    skirl_vec3 gaze = skl_sub(camera->look_at, camera->position);
    float half_height = tanf(0.5F * camera->fov);
    skl_eye eye = {
        .position = camera->position,
        .half_span = {half_height * (float)width / (float)height, half_height},
        .near = skl_clamp(NEAR_SHARE * skl_length(gaze), NEAREST_METRES, FARTHEST_NEAR_METRES),
        .width = width,
        .height = height};
    skl_eye_aim(&eye, gaze);
    return eye;
}

/* What lets light through shows a white card behind it and not a black one, so the difference of
 * two such pictures is the transparency of anything: smoke, glass, water or an edge (Smith and
 * Blinn, 1996). */
static void shoot_over_card(skirl_stage *stage, const char *label, float card) {
    skl_shot *main = &stage->main;
    skl_texture_desc desc = {label, stage->width, stage->height, SKL_LIGHT_FORMAT,
                             SKL_RENDERED | WGPUTextureUsage_StorageBinding};
    main->picture = skl_stage_pyramid(stage, main, &desc, NULL);
    main->card = card;
    skl_stage_shoot(stage, main);
}

static skl_grade grade_of(const skirl_stage *stage) {
    skl_grade grade = (skl_grade)(SKL_GRADE_LOW + stage->world->tier - SKIRL_TIER_LOW);
    if (stage->quality == SKIRL_STAGE_QUICK && grade > SKL_GRADE_MEDIUM) {
        return SKL_GRADE_MEDIUM;
    }
    return stage->quality == SKIRL_STAGE_DRAFT ? SKL_GRADE_DRAFT : grade;
}

static void fit_shared(skirl_stage *stage) {
    bool is_new = false;
    skl_texture_desc white = {"white", 1, 1, SKL_SHARE_FORMAT,
                              WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst};
    stage->white = skl_stage_texture(stage, stage, &white, &is_new);
    if (is_new && stage->white.view) {
        skl_gpu_fill_texture(stage->gpu, &stage->white, 0, &(uint32_t){UINT32_MAX},
                             sizeof(uint32_t));
    }
    stage->pixels = skl_stage_buffer(
        stage, stage, "pixels",
        sizeof(uint16_t[4]) * skl_max_u32(stage->width, SKL_COPY_ROW_PIXELS) * stage->height, NULL);
    stage->counters =
        skl_stage_buffer(stage, stage, "counters", sizeof(uint32_t[SKL_COUNTERS]), NULL);
    if (stage->counters) {
        skl_gpu_clear(stage->gpu, stage->counters, 0, sizeof(uint32_t[SKL_COUNTERS]));
    }
    if (stage->debug_view != SKIRL_DEBUG_NONE) {
        /* A pass with nothing in it clears it, for a view whose feature is off. */
        skl_texture_desc debug = {"debug view", stage->width, stage->height, SKL_LIGHT_FORMAT,
                                  SKL_RENDERED | WGPUTextureUsage_StorageBinding};
        stage->debug = skl_stage_texture(stage, stage, &debug, NULL);
        skl_gpu_end_render(stage->gpu, skl_stage_begin_render(stage, debug.label,
                                                              (skl_attachments){{&stage->debug}}));
    }
    stage->sky_binding = skl_gpu_upload(stage->gpu, &stage->set.sky, sizeof stage->set.sky);
}

void skl_stage_record_frame(skirl_stage *stage, skl_packing packing) {
    if (stage->own_camera.size != 0) {
        stage->set.camera = stage->own_camera;
    }
    stage->grade = grade_of(stage);
    stage->main.eye = skl_stage_camera_eye(stage);
    skl_stage_settle_lamps(stage);
    skl_props_settle(stage);
    skl_stage_settle_environment(stage);
    skl_floors_choose(stage);
    fit_shared(stage);
    skl_history_begin(stage);
    if (stage->set.has_no_scene) {
        stage->set.time = stage->history->shown.seconds;
    }
    skl_materials_update(stage);
    skl_stage_dress_bodies(stage);
    skl_geometry_update(stage);
    skl_land_update(stage);
    skl_trace_update(stage);
    skl_shadows_choose(stage);
    skl_stage_gather_lights(stage);
    skl_shadows_cast(stage);

    skl_stage_shoot_mirror(stage);
    if (stage->backdrop != SKIRL_BACKDROP_SCENE) {
        shoot_over_card(stage, "over white", 1);
        stage->over_white = stage->main.picture.whole;
    }
    shoot_over_card(stage, "picture", 0);
    skl_shadows_debug(stage, &stage->main);
    skl_stage_develop(stage, packing);
    skl_pool_sweep(&stage->pool);
    if (stage->failure != SKIRL_OK) {
        stage->main.eye.width = 0; /* There is no picture to pick from. */
        stage->history->is_cut = true;
    }
}
