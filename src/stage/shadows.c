/* One shadow map for each light that casts shadows, side by side in an atlas. */
#include "stage/pass.h"

#define SUN_SPAN_SHARE 1.5F /* The sun's shadows reach this many viewing distances. */
#define SUN_DEPTH_SPANS 16.0F
#define WIDEST_ANGLE 1.1F /* Radians, to either side. */
#define CONE_MARGIN 1.08F
#define LAMP_NEAR_METRES 0.1F

static float snap(float value, float step) {
    return roundf(value / step) * step;
}

/* Its size and place change in whole steps, so that edges hold still while the camera moves. */
static void fit_sun(const skirl_camera *camera, skl_eye *eye) {
    float wanted = SUN_SPAN_SHARE * skl_length(skl_sub(camera->look_at, camera->position));
    float half_span = exp2f(snap(log2f(skl_max(wanted, LAMP_NEAR_METRES)), 0.25F));
    float texel = 2 * half_span / (float)eye->width;
    skirl_vec3 focus = camera->look_at;
    skirl_vec3 place = skl_scale(eye->forward, skl_dot(focus, eye->forward));
    place = skl_add_scaled(place, eye->right, snap(skl_dot(focus, eye->right), texel));
    eye->position = skl_add_scaled(place, eye->up, snap(skl_dot(focus, eye->up), texel));
    eye->half_span = (skl_vec2){half_span, half_span};
    eye->is_orthographic = true;
    eye->near = SUN_DEPTH_SPANS * half_span;
}

/* A lamp that shines every way casts shadows toward what the camera looks at. */
static skl_eye lamp_eye(const skirl_stage *stage, const skl_lamp *lamp) {
    const skirl_camera *camera = &stage->set.camera;
    bool is_spot = lamp->angle > 0;
    float half_span =
        tanf(is_spot ? skl_min(lamp->angle * CONE_MARGIN, WIDEST_ANGLE) : WIDEST_ANGLE);
    bool takes_all = stage->budget.shares_atlas && stage->lights.shadow_count == 1;
    uint32_t texels = stage->budget.shadow_texels * (takes_all ? SKL_SHADOW_COLUMNS : 1);
    skl_eye eye = {.position = lamp->position,
                   .half_span = {half_span, half_span},
                   .near = skl_max(LAMP_NEAR_METRES, lamp->radius),
                   .width = texels,
                   .height = texels};
    skl_eye_aim(&eye, is_spot || lamp->is_sun ? lamp->direction
                                              : skl_sub(camera->look_at, lamp->position));
    if (lamp->is_sun) {
        fit_sun(camera, &eye);
    }
    return eye;
}

static void cast_shadow(skirl_stage *stage, WGPURenderPassEncoder encoder, skl_layer layer,
                        uint32_t index) {
    skl_eye eye = lamp_eye(stage, stage->shadow_lamps[index]);
    skl_stage_view view = skl_eye_view(&eye, stage->set.camera.position);
    uint32_t column = index % SKL_SHADOW_COLUMNS;
    uint32_t row = index / SKL_SHADOW_COLUMNS;
    float size = (float)eye.width;
    skl_vec2 corner = {(float)column * size, (float)row * size};
    stage->lights.shadows[index] =
        (skl_stage_shadow){view.to_clip, corner, size, 2 * eye.half_span.x / size};

    wgpuRenderPassEncoderSetViewport(encoder, corner.x, corner.y, size, size, 0, 1);
    skl_props_pass pass = {encoder, layer, &eye, skl_gpu_upload(stage->gpu, &view, sizeof view)};
    skl_stage_draw_layer(stage, &pass);
}

static void fill_atlas(skirl_stage *stage, skl_layer layer, skl_attachments attachments) {
    WGPURenderPassEncoder encoder = skl_stage_begin_render(stage, "stage shadows", attachments);
    if (encoder) {
        for (uint32_t i = 0; i < stage->lights.shadow_count; i++) {
            cast_shadow(stage, encoder, layer, i);
        }
        skl_gpu_end_render(stage->gpu, encoder);
    }
}

void skl_stage_cast_shadows(skirl_stage *stage) {
    if (stage->lights.shadow_count == 0) {
        return;
    }
    fill_atlas(stage, SKL_LAYER_SHADOW, (skl_attachments){.depth = &stage->shadow_atlas});
    if (stage->has_stains) {
        fill_atlas(
            stage, SKL_LAYER_STAINS,
            (skl_attachments){{&stage->stains}, &stage->shadow_atlas, SKL_ACCESS_KEEP_DEPTH});
    }
}
